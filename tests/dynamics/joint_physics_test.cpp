// Joints against closed forms.
#include "dynamics/joint_fixture.h"

namespace keel {
namespace {

TEST(Joints, APendulumKeepsThePeriodOfItsEllipticIntegralAndItsEnergy) {
  constexpr double arm = 2, swing = 60 * degree, elliptic_k = 1.685750355;  // K(sin 30°).
  for (const JointType type : {JointType::hinge, JointType::ball}) {
    World world;
    const BodyId bob =
        add_cube(world, {.position = {arm * std::sin(swing), -arm * std::cos(swing), 0}});
    world.add_joint({.type = type, .body = bob, .pivot = DVec3{}, .axis = {0, 0, 1}});
    const auto energy = [&] {
      return kinetic_energy(world, bob) + 6 * g * (world.pose(bob).position.y + arm);
    };
    const double first = energy();
    double most = 0;
    const double period = period_of(world, 60, [&] {
      most = std::max(most, energy());
      return world.pose(bob).position.x;
    });
    const double expected = 4 * elliptic_k * std::sqrt((1 + 6 * arm * arm) / (6 * g * arm));
    EXPECT_NEAR(report("period / theory", period / expected), 1, 0.002);
    EXPECT_LT(report("most energy", most / first), 1.01);
    EXPECT_NEAR(report("energy after a minute", energy() / first), 0.99, 0.02);
  }
}

TEST(Joints, ASmallBobOnALongArmSwingsAsASimplePendulum) {
  for (const JointType type : {JointType::hinge, JointType::ball, JointType::rope}) {
    World world;
    const BodyId bob =
        add(world, Sphere{0.05f}, {.position = {0, -10, 0}, .velocity = {0.5, 0, 0}});
    JointDef def{.type = type, .body = bob, .axis = {0, 0, 1}};
    (type == JointType::rope ? def.base_pivot : def.pivot) = DVec3{};
    world.add_joint(def);
    const double period = period_of(world, 30, [&] { return world.pose(bob).position.x; });
    EXPECT_NEAR(period / (2 * pi * std::sqrt(10 / g)), 1, 0.002);
  }
}

TEST(Joints, ASpringRingsAtTheFrequencyOfTheReducedMassAndKeepsItsAmplitude) {
  World world = weightless();
  const BodyId a = add_cube(world, {.mass = 3, .position = {5.5, 0, 0}}), b = add_cube(world);
  const JointId spring = world.add_joint(
      {.type = JointType::spring, .body = a, .base = b, .length = 5, .stiffness = 80});
  const double period = period_of(world, 20, [&] { return world.joint(spring).position - 5; });
  EXPECT_NEAR(report("period / theory", period / (2 * pi * std::sqrt(2.0 / 80))), 1, 0.001);
  const JointState end = world.joint(spring);
  EXPECT_NEAR(std::hypot(end.position - 5, end.speed / std::sqrt(40.0)), 0.5, 0.01);
}

TEST(Joints, ADampedSpringDecaysAtItsRate) {
  World world = weightless();
  const JointId spring = world.add_joint({.type = JointType::spring,
                                          .body = add_cube(world),
                                          .base_pivot = DVec3{0, 0, 4},
                                          .length = 3,
                                          .stiffness = 60,
                                          .damping = 3});
  const double decay = 3.0 / 12, omega = std::sqrt(10 - decay * decay);
  run(world, 6, 60, [&] {
    const double t = to_seconds(world.time());
    EXPECT_NEAR(world.joint(spring).position - 3,
                std::exp(-decay * t) * (std::cos(omega * t) + decay / omega * std::sin(omega * t)),
                0.01);
  });
}

TEST(Joints, ASpringSagsByWeightOverStiffnessHoweverStiff) {
  for (const float stiffness : {1e3f, 1e6f, 1e12f}) {
    World world;
    const JointId spring = world.add_joint({.type = JointType::spring,
                                            .body = add_cube(world),
                                            .base_pivot = DVec3{0, 1, 0},
                                            .stiffness = stiffness,
                                            .damping = 150});
    run(world, 3);
    EXPECT_NEAR(world.joint(spring).position - 1, 6 * g / stiffness,
                0.01 * 6 * g / stiffness + 2e-7);
  }
}

TEST(Joints, ARopeIsSlackUntilItsLengthAndThenBearsTheWeight) {
  World world;
  const BodyId load = add_cube(world);
  const JointId rope = world.add_joint({.type = JointType::rope, .body = load, .length = 3});
  run(world, 0.5);
  EXPECT_NEAR(world.velocity(load).y, -g / 2, 1e-4);
  run(world, 2, 60, [&] { EXPECT_LT(world.joint(rope).position, 3.001); });
  EXPECT_THAT(world.joint(rope).force, IsNear(DVec3{0, 6 * g, 0}, 0.05));

  world.set_length(rope, 1);
  run(world, 2);
  EXPECT_NEAR(world.pose(load).position.y, -1, 1e-3);
}

TEST(Joints, AnElasticRopeStretchesAndNeverPushes) {
  World world;
  const BodyId load = add_cube(world, {.velocity = {0, 3, 0}});
  const JointId rope = world.add_joint({.type = JointType::rope,
                                        .body = load,
                                        .base_pivot = DVec3{0, 5, 0},
                                        .stiffness = 600,
                                        .damping = 60});
  run(world, 0.5);
  EXPECT_NEAR(world.velocity(load).y, 3 - g / 2, 1e-4);
  run(world, 4);
  EXPECT_NEAR(world.joint(rope).position, 5 + 6 * g / 600, 1e-3);
}

TEST(Joints, AMotorSpinsUpAtItsTorqueOverTheInertiaAboutThePivotAndCountsTurns) {
  World world = weightless();
  const BodyId arm = add_cube(world, {.position = {1, 0, 0}});
  const JointId hinge = world.add_joint({.type = JointType::hinge,
                                         .body = arm,
                                         .pivot = DVec3{},
                                         .motor = Motor{.speed = 4, .max_force = 14}});
  run(world, 1);
  EXPECT_NEAR(world.joint(hinge).speed, 14.0 / 7, 0.005);
  EXPECT_NEAR(world.joint(hinge).torque.y, 14, 1e-3);
  run(world, 9);
  EXPECT_NEAR(world.spin(arm).y, 4, 1e-3);
  EXPECT_NEAR(world.joint(hinge).position, 4 + 8 * 4, 0.03);
  EXPECT_NEAR(length(world.joint(hinge).force), 6 * 4 * 4, 0.5);
}

TEST(Joints, ASlidersMotorLiftsOnlyWhatItsForceAllows) {
  World world;
  const JointId lift = world.add_joint({.type = JointType::slider,
                                        .body = add_cube(world),
                                        .motor = Motor{.speed = 1, .max_force = 30}});
  run(world, 1);
  EXPECT_NEAR(world.joint(lift).speed, 30.0 / 6 - g, 1e-3);
  world.set_motor(lift, {.speed = 1, .max_force = 100});
  run(world, 2);
  EXPECT_NEAR(world.joint(lift).speed, 1, 1e-4);
  world.set_motor(lift, {.max_force = 0});
  run(world, 1);
  EXPECT_NEAR(world.joint(lift).speed, 1 - g, 1e-3);
}

TEST(Joints, AServoReachesItsTargetWithoutOvershoot) {
  World world = weightless();
  const JointId hinge = world.add_joint({.type = JointType::hinge,
                                         .body = add_cube(world),
                                         .motor = Motor{.speed = 2, .max_force = 3, .target = -4}});
  run(world, 5, 60, [&] {
    EXPECT_GT(world.joint(hinge).position, -4.001);
    EXPECT_GT(world.joint(hinge).speed, -2.001);
  });
  EXPECT_NEAR(world.joint(hinge).position, -4, 1e-3);
}

TEST(Joints, LimitsStopABlowAndTheStrongestMotorOnAnyAxis) {
  Random random(1);
  for (int i = 0; i < 8; ++i) {
    World world = weightless();
    const Vec3 axis = normalized(random.vector(1));
    const BodyId body = add_cube(
        world,
        {.rotation = random.rotation(), .velocity = to_double(axis * 30), .spin = axis * 30});
    const JointId joint =
        world.add_joint({.type = i % 2 == 0 ? JointType::hinge : JointType::slider,
                         .body = body,
                         .axis = axis,
                         .lower = -4,
                         .upper = 0.7f});
    run(world, 1, 60, [&] { EXPECT_LT(world.joint(joint).position, 0.701); });
    EXPECT_NEAR(world.joint(joint).position, 0.7, 0.01);
    world.set_motor(joint, {.speed = -10});
    run(world, 2);
    EXPECT_NEAR(world.joint(joint).position, -4, 1e-3);
  }
}

TEST(Joints, AWeldBearsTheMomentOfACantilever) {
  World world;
  const BodyId beam = add_cube(world, {.position = {2, 0, 0}});
  const JointId weld = world.add_joint({.body = beam, .pivot = DVec3{}});
  run(world, 2);
  EXPECT_THAT(world.pose(beam).position, IsNear(DVec3{2, 0, 0}, 1e-3));
  EXPECT_THAT(world.joint(weld).force, IsNear(DVec3{0, 6 * g, 0}, 0.01));
  EXPECT_THAT(world.joint(weld).torque, IsNear(DVec3{0, 0, 2 * 6 * g}, 0.05));
}

TEST(Joints, EachTypeKeepsTheMomentumOfAFreePairAndGainsNoEnergy) {
  Random random(2);
  for (const JointType type :
       {JointType::weld, JointType::hinge, JointType::ball, JointType::slider, JointType::rope}) {
    World world = weightless();
    const auto add_tumbling = [&](const Vec3& size, const DVec3& position) {
      return add(world, Box{size},
                 {.position = position,
                  .rotation = random.rotation(),
                  .velocity = to_double(random.vector(2)),
                  .spin = random.vector(2),
                  .filter = {.mask = 0}});
    };
    const BodyId a = add_tumbling({1, 2, 0.5f}, {-1, 0, 0}), b = add_tumbling({1, 1, 3}, {1, 0, 0});
    world.add_joint(
        {.type = type, .body = a, .base = b, .pivot = DVec3{0, 0.3, 0}, .axis = random.vector(1)});
    const auto linear = [&](BodyId body) { return world.velocity(body) * world.mass(body); };
    const auto angular = [&](BodyId body) {
      return own_angular_momentum(world, body) +
             cross(world.world_center_of_mass(body), linear(body));
    };
    const DVec3 momentum = linear(a) + linear(b), moment = angular(a) + angular(b);
    const double energy = kinetic_energy(world, a) + kinetic_energy(world, b);
    run(world, 5);
    EXPECT_THAT(linear(a) + linear(b), IsNear(momentum, 1e-5 * length(momentum)));
    EXPECT_LT(report("drift of angular momentum",
                     length(angular(a) + angular(b) - moment) / length(moment)),
              0.005);
    EXPECT_LE(kinetic_energy(world, a) + kinetic_energy(world, b), energy);
  }
}

TEST(Joints, AChainOfTwentyLinksHoldsAsItFallsAndWhips) {
  for (const JointType type : {JointType::hinge, JointType::ball}) {
    World world;
    const Chain chain(world, type, 20, 1, 90 * degree);
    double widest = 0;
    run(world, 20, 60, [&] {
      widest = std::max(widest, chain.widest_gap(world));
      ASSERT_LT(chain.energy(world), 1);
    });
    EXPECT_LT(report("widest gap", widest), Chain::pitch / 10);
  }
}

TEST(Joints, AChainSwingsAHundredTimesTheMassOfALink) {
  for (const JointType type : {JointType::hinge, JointType::ball}) {
    World world;
    const Chain chain(world, type, 20, 100, 90 * degree);
    double widest = 0;
    run(world, 20, 60, [&] {
      widest = std::max(widest, chain.widest_gap(world));
      ASSERT_LT(chain.energy(world), 1);
    });
    EXPECT_LT(report("widest gap", widest), Chain::pitch / 7);
  }
}

TEST(Joints, AChainUnderLoadStretchesAsItsSoftnessPredicts) {
  World world({.sleep = false});
  const Chain chain(world, JointType::ball, 20, 100, 0);
  run(world, 30);
  const double stiffness = 0.5 * std::pow(2 * pi * 60, 2);  // Of two links' reduced mass, at 60 Hz.
  EXPECT_NEAR(report("widest gap", chain.widest_gap(world)), 118 * g / stiffness, 1e-3);
}

TEST(Joints, AChainHoldsWhenItsLinksWouldQuiverFasterThanTheSubsteps) {
  World world;
  const Chain chain(world, JointType::ball, 20, 1000, 90 * degree);
  run(world, 10, 60, [&] {
    ASSERT_LT(chain.widest_gap(world), Chain::pitch);
    ASSERT_LT(chain.energy(world), 1);
  });
}

TEST(Joints, ALightHubOfManyJointsGainsNoEnergy) {
  for (const JointType type : {JointType::weld, JointType::hinge, JointType::ball}) {
    World world = weightless();
    Random random(4);
    const BodyId hub = add_cube(world, {.filter = {.mask = 0}});
    for (int i = 0; i < 30; ++i) {
      const DVec3 place = to_double(random.vector(2));
      const BodyId body =
          add_cube(world, {.position = place, .spin = random.vector(3), .filter = {.mask = 0}});
      world.add_joint(
          {.type = type, .body = body, .base = hub, .pivot = place / 2, .axis = random.vector(1)});
    }
    const auto energy = [&] {
      double sum = 0;
      for (const BodyId body : world.bodies()) sum += kinetic_energy(world, body);
      return sum;
    };
    const double first = energy();
    run(world, 10, 60, [&] { ASSERT_LT(energy(), first); });
  }
}

// The arms have a thousand times the inertia of the base.
TEST(Joints, LimitsOnLongArmsFromALightBaseGainNoEnergy) {
  Random random(5);
  for (int trial = 0; trial < 20; ++trial) {
    World world;
    std::vector<BodyId> bodies{add_cube(world, {.filter = {.mask = 0}})};
    world.add_joint({.type = JointType::ball, .body = bodies[0], .pivot = DVec3{0, 1, 0}});
    for (int i = 0; i < 3; ++i) {
      bodies.push_back(add_cube(
          world, {.mass = 60, .position = to_double(random.vector(3)), .filter = {.mask = 0}}));
      world.add_joint({.type = JointType::slider,
                       .body = bodies.back(),
                       .base = bodies[0],
                       .axis = random.vector(1),
                       .lower = -0.5f,
                       .upper = 0.5f});
    }
    const auto energy = [&] { return energy_of(world, bodies); };
    const double first = energy();
    const double lift_by_a_centimetre = (6 + 3 * 60) * g / 100;
    run(world, 5, 60, [&] { ASSERT_LT(energy(), first + lift_by_a_centimetre); });
  }
}

TEST(Joints, RandomRigsGainNoEnergy) {
  constexpr JointType types[] = {JointType::weld, JointType::hinge, JointType::ball,
                                 JointType::slider, JointType::rope};
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    World world({.threads = 1});
    std::vector<BodyId> bodies;
    double mass = 0;
    for (std::size_t count = 2 + random.below(7); bodies.size() < count;) {
      const BodyId base = bodies.empty() ? BodyId{} : bodies[random.below(bodies.size())];
      const DVec3 from = base ? world.pose(base).position : DVec3{};
      const DVec3 offset = to_double(random.vector(1.5f));
      bodies.push_back(add(world, Box{Vec3{0.85f, 0.85f, 0.85f} + random.vector(0.65f)},
                           {.mass = random.uniform(1, 10),
                            .position = from + offset,
                            .rotation = random.rotation(),
                            .filter = {.mask = 0}}));
      mass += world.mass(bodies.back());
      JointDef joint{.type = types[random.below(5)],
                     .body = bodies.back(),
                     .base = base,
                     .pivot = from + offset / 2,
                     .axis = random.vector(1)};
      if (joint.type == JointType::rope) joint.base_pivot = from;
      if (joint.type == JointType::slider) joint.lower = -(joint.upper = 0.5f);
      world.add_joint(joint);
    }
    const double most = energy_of(world, bodies) + mass * g * 0.02;
    run(world, 4, 60, [&] { ASSERT_LT(energy_of(world, bodies), most) << seed; });
  }
}

/// A mount of 2 kg that turns on a vertical hinge, with 200 kg welded 2 m out from it.
struct Turret {
  BodyId mount, gun;
  JointId ring;
  static constexpr double inertia = 2 * 0.09 / 6 + 200 * (4 + 1.0 / 6);

  explicit Turret(World& world)
      : mount(add(world, Box{{0.3f, 0.3f, 0.3f}}, {.mass = 2.0f})),
        gun(add_cube(world, {.mass = 200.0f, .position = {2, 0, 0}})),
        ring(world.add_joint({.type = JointType::hinge, .body = mount, .axis = {0, 1, 0}})) {
    world.add_joint({.type = JointType::weld, .body = gun, .base = mount, .pivot = DVec3{}});
  }
};

TEST(Joints, ALightMountHoldsAHeavyArmLevel) {
  World world({.sleep = false});
  const Turret turret(world);
  run(world, 5);
  // Each joint gives as a spring of 60 Hz on the mount's mass, and on a 50th of the arm's inertia.
  const double sag =
      2 * 200 * g * (1 / 2.0 + 4 / (Turret::inertia / 50)) / std::pow(2 * pi * 60, 2);
  EXPECT_NEAR(report("sag", -world.pose(turret.gun).position.y), sag, 1e-3);
  EXPECT_LT(length(world.velocity(turret.gun)), 1e-3);
  EXPECT_NEAR(length(world.joint(turret.ring).torque), 200 * g * 2, 20);
}

TEST(Joints, ATorqueOrABlowOnALightMountTurnsTheWholeInertia) {
  for (const bool blow : {false, true}) {
    World world = weightless();
    const Turret turret(world);
    if (blow) world.apply_world_angular_impulse(turret.mount, {0, 10, 0});
    for (int step = 0; step < 60; ++step) {
      if (!blow) world.apply_world_torque(turret.mount, {0, 10, 0});
      world.step(step_length(60));
    }
    EXPECT_NEAR(report("spin / theory", world.spin(turret.gun).y * Turret::inertia / 10), 1, 0.025);
  }
}

TEST(Joints, ATowLineBearsTheTowsShareOfTheThrust) {
  World world;
  world.set_sea({});
  const Box hull{{4, 2, 12}};
  const BodyId tug = add(world, hull, {.position = {0, 0, 40}, .force = {0, 0, 8000}});
  const BodyId barge = add(world, hull);
  const JointId line = world.add_joint({.type = JointType::rope,
                                        .body = barge,
                                        .base = tug,
                                        .pivot = DVec3{0, 0, 6},
                                        .base_pivot = DVec3{0, 0, 34}});
  run(world, 30, 60, [&] { ASSERT_NEAR(world.joint(line).position, 28, 0.01); });
  EXPECT_GT(world.velocity(barge).z, 1);
  EXPECT_NEAR(report("tension", length(world.joint(line).force)), 4000, 80);
}

}  // namespace
}  // namespace keel
