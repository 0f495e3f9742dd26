// Impacts, friction and rest.
#include "support/worlds.h"

namespace keel {
namespace {

BodyId add_ground(World& world, MaterialId material = {}) {
  return add(world, Box{{400, 2, 400}},
             {.material = material, .type = BodyType::fixed, .position = {0, -1, 0}});
}

Shape any_shape(Random& random, int kind) {
  if (kind % 4 == 0) return Box{Vec3{1, 1, 1} + random.vector(0.4f)};
  if (kind % 4 == 1) return Sphere{random.uniform(0.4f, 0.7f)};
  if (kind % 4 == 2) return Capsule{0.35f, random.uniform(0.3f, 1)};
  Convex hull;
  for (int i = 0; i < 16; ++i) hull.points.push_back(normalized(random.vector(1)) * 0.7f);
  return hull;
}

struct Totals {
  DVec3 momentum, angular_momentum;
  double energy = 0;

  explicit Totals(const World& world) {
    for (const BodyId body : world.bodies()) {
      const DVec3 own = world.velocity(body) * world.mass(body);
      momentum += own;
      angular_momentum +=
          cross(world.world_center_of_mass(body), own) + own_angular_momentum(world, body);
      energy += kinetic_energy(world, body);
    }
  }
};

TEST(Impact, OffCentreKeepsMomentumAndGainsNoEnergy) {
  Random random(1);
  double worst_linear = 0, worst_angular = 0, worst_gain = -1;
  int hits = 0;
  for (int trial = 0; trial < 200; ++trial) {
    World world({.gravity = {}});
    const MaterialId material =
        world.add_material({.restitution = static_cast<float>(trial % 3) / 2});
    add(world, any_shape(random, trial),
        {.material = material, .rotation = random.rotation(), .spin = random.vector(2)});
    add(world, any_shape(random, trial / 4),
        {.material = material,
         .position = {-3, random.uniform(0.4f, 0.7f), 0},
         .rotation = random.rotation(),
         .velocity = {random.uniform(3, 20), 0, 0},
         .spin = random.vector(2)});
    const Totals before(world);
    run(world, 1.5, 60, [&] { hits += static_cast<int>(world.events().hits.size()); });
    const Totals after(world);
    worst_linear =
        std::max(worst_linear, length(after.momentum - before.momentum) / length(before.momentum));
    worst_angular =
        std::max(worst_angular, length(after.angular_momentum - before.angular_momentum) /
                                    length(before.angular_momentum));
    worst_gain = std::max(worst_gain, after.energy / before.energy - 1);
  }
  EXPECT_GT(hits, 150);
  EXPECT_LT(report("linear", worst_linear), 0.005);
  EXPECT_LT(report("angular", worst_angular), 0.005);
  EXPECT_LT(report("gain", worst_gain), 1e-5);
}

TEST(Impact, ABallReboundsToItsRestitutionSquared) {
  for (const double rate : {30, 60, 240}) {
    for (const double height : {0.5, 1.0, 1.37, 10.0}) {
      World world;
      add_ground(world);
      const BodyId ball = add(world, Sphere{0.1f},
                              {.material = world.add_material({.restitution = 0.8f}),
                               .position = {0, height + 0.1, 0}});
      const double fall = std::sqrt(2 * height / g);
      run(world, 1.3 * fall, rate);
      double top = 0;
      run(world, fall, rate, [&] { top = std::max(top, world.pose(ball).position.y - 0.1); });
      EXPECT_NEAR(report("rebound", top / height), 0.64, 0.64 * 0.02) << rate << " Hz, " << height;
    }
  }
}

TEST(Impact, ABoxThatLandsFlatBouncesStraight) {
  World world;
  add_ground(world);
  const BodyId box =
      add(world, Box{},
          {.material = world.add_material({.restitution = 0.5f}), .position = {0, 2.5, 0}});
  run(world, 0.9);
  EXPECT_NEAR(world.pose(box).position.y, 0.5 + 0.25 * 2, 0.03);
  EXPECT_LT(report("spin", length(world.spin(box))), 0.05);
}

TEST(Impact, FastSpheresNeverPassThroughEachOtherAndNearMissesFeelNothing) {
  Random random(2);
  World world({.gravity = {}});
  const ShapeId sphere = world.add_shape(Sphere{0.5f});
  std::vector<BodyId> left;
  for (int pair = 0; pair < 200; ++pair) {
    const double z = pair * 100, aside = pair < 100 ? 0 : 1.05;
    left.push_back(world.add_body({.shape = sphere,
                                   .position = {random.uniform(-15, -10), aside, z},
                                   .velocity = {150, 0, 0}}));
    world.add_body({.shape = sphere, .position = {10, 0, z}, .velocity = {-150, 0, 0}});
  }
  run(world, 0.25);
  for (int pair = 0; pair < 200; ++pair) {
    EXPECT_THAT(world.velocity(left[pair]), IsNear(DVec3{pair < 100 ? 0.0 : 150.0, 0, 0}, 0.05))
        << pair;
  }
}

TEST(Impact, ABulletStaysBetweenThinPlates) {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    World world({.gravity = {}});
    for (const double x : {-2, 2}) {
      add(world, Box{{0.01f, 2000, 2000}}, {.type = BodyType::fixed, .position = {x, 0, 0}});
    }
    const Shape shapes[] = {Sphere{0.005f}, Box{{0.02f, 0.01f, 0.01f}}};
    const BodyId bullet =
        add(world, shapes[trial % 2],
            {.material = world.add_material({.restitution = trial % 4 < 2 ? 0 : 0.7f}),
             .position = to_double(random.vector(1)),
             .rotation = random.rotation(),
             .velocity = DVec3{2000, 0, 0} + to_double(random.vector(300))});
    run(world, 0.5, 60, [&] { ASSERT_LT(std::abs(world.pose(bullet).position.x), 2) << trial; });
  }
}

TEST(Impact, ABulletCarriesAFreePlateAway) {
  World world({.gravity = {}});
  const BodyId plate = add(world, Box{{0.01f, 1, 1}}, {.mass = 9.99f});
  const BodyId bullet = add(world, Sphere{0.005f},
                            {.mass = 0.01f, .position = {-50, 0, 0}, .velocity = {2000, 0, 0}});
  run(world, 0.2);
  EXPECT_NEAR(world.velocity(plate).x, 2, 0.01);
  EXPECT_LT(world.pose(bullet).position.x, world.pose(plate).position.x);
}

TEST(Impact, BodiesUnderWaterCollideWithTheirAddedMass) {
  World world({.gravity = {}});
  world.set_sea({.density = 1000});
  const WaterScales ideal{.drag = 0, .friction = 0};
  const auto ball = [&](float density, double x, double speed) {
    return add(world, Sphere{1},
               {.material = world.add_material({.density = density}),
                .position = {x, -20, 0},
                .velocity = {speed, 0, 0},
                .water = ideal});
  };
  ball(100, -2.5, 2);
  const BodyId heavy = ball(2000, 0, 0);
  run(world, 1);
  // Each carries half its volume of water. Without that the answer would be 0.095.
  EXPECT_NEAR(world.velocity(heavy).x, 2 * 600.0 / (600 + 2500), 0.01);
}

/// A block's acceleration on a slope that falls towards `heading`, once it has had time to start.
DVec3 slide(double slope, double heading, World& world, BodyId block) {
  world.set_gravity(DVec3{std::sin(slope) * std::sin(heading), -std::cos(slope),
                          std::sin(slope) * std::cos(heading)} *
                    g);
  run(world, 1);
  const DVec3 before = world.velocity(block);
  run(world, 1);
  return world.velocity(block) - before;
}

TEST(Friction, ABlockHoldsUpToTheStaticLimitAndThenSlidesByTheDynamicOne) {
  for (const double heading : {0.0, 0.4, pi / 4, 2.0, 4.1}) {
    for (const double tangent : {0.3, 0.58, 0.62, 1.0}) {
      World world({.sleep = false});
      const MaterialId oak =
          world.add_material({.static_friction = 0.6f, .dynamic_friction = 0.4f});
      add_ground(world, oak);
      const BodyId block =
          add(world, Box{{1, 0.5f, 2}}, {.material = oak, .position = {0, 0.25, 0}});
      const double slope = std::atan(tangent);
      const DVec3 acceleration = slide(slope, heading, world, block);
      if (tangent < 0.6) {
        EXPECT_THAT(world.pose(block).position, IsNear(DVec3{0, 0.25, 0}, 1e-3)) << tangent;
      } else {
        const double wanted = g * (std::sin(slope) - 0.4 * std::cos(slope));
        EXPECT_THAT(acceleration,
                    IsNear(DVec3{std::sin(heading), 0, std::cos(heading)} * wanted, 0.02 * wanted))
            << tangent;
      }
    }
  }
}

TEST(Friction, MixesByTheGeometricMeanUnlessThePairIsListed) {
  World world;
  const MaterialId ice = world.add_material({.static_friction = 0.1f, .dynamic_friction = 0.1f});
  const MaterialId rubber = world.add_material({.static_friction = 0.9f, .dynamic_friction = 0.9f});
  add_ground(world, ice);
  const BodyId block =
      add(world, Box{{1, 0.5f, 1}}, {.material = rubber, .position = {0, 0.25, 0}});
  EXPECT_NEAR(slide(0.5, 0, world, block).z, g * (std::sin(0.5) - 0.3 * std::cos(0.5)), 0.02);
  world.set_material_pair(rubber, ice, {0.05f, 0.05f});
  EXPECT_NEAR(slide(0.5, 0, world, block).z, g * (std::sin(0.5) - 0.05 * std::cos(0.5)), 0.02);
}

TEST(Friction, ASkiddingBallRollsOnAtFiveSeventhsOfItsSpeed) {
  for (const double speed : {0.07, 7.0}) {
    World world;
    add_ground(world);
    const BodyId ball =
        add(world, Sphere{0.5f}, {.position = {0, 0.5, 0}, .velocity = {speed, 0, 0}});
    run(world, 10);
    EXPECT_NEAR(world.velocity(ball).x / speed, 5.0 / 7, 0.005);
  }
}

TEST(Rest, ABodyRestsOnOneAHundredTimesLighter) {
  World world({.sleep = false});
  add_ground(world);
  add(world, Box{}, {.mass = 1.0f, .position = {0, 0.5, 0}});
  const BodyId heavy = add(world, Box{}, {.mass = 100.0f, .position = {0.1, 1.5, 0}});
  run(world, 30);
  report("sunk", 1.5 - world.pose(heavy).position.y);
  EXPECT_THAT(world.pose(heavy).position, IsNear(DVec3{0.1, 1.5, 0}, 0.02));
  EXPECT_LT(length(world.velocity(heavy)), 1e-3);
}

TEST(Rest, ATowerOfTenStands) {
  World world({.sleep = false});
  add_ground(world);
  BodyId top;
  for (int i = 0; i < 10; ++i) top = add(world, Box{}, {.position = {0, i + 0.5, 0}});
  run(world, 20);
  EXPECT_THAT(world.pose(top).position, IsNear(DVec3{0, 9.5, 0}, 0.01));
}

TEST(Rest, BodiesCreatedOverlappingPartCalmly) {
  Random random(4);
  for (int trial = 0; trial < 16; ++trial) {
    World world({.gravity = {}});
    const BodyId a = add(world, any_shape(random, trial));
    const BodyId b = add(world, any_shape(random, trial / 4),
                         {.position = to_double(random.vector(trial % 5 == 0 ? 0 : 0.2f))});
    run(world, 3);
    EXPECT_GT(length(world.world_center_of_mass(b) - world.world_center_of_mass(a)), 0.55) << trial;
    EXPECT_LT(length(world.velocity(b) - world.velocity(a)), 0.2) << trial;
  }
}

TEST(Rest, DockingAndAFaintThrustAreTheSameAtOrbitalSpeedFarOut) {
  const auto dock = [](const DVec3& place, const DVec3& velocity) {
    World world({.gravity = {}});
    const BodyId station =
        add(world, Box{{4, 4, 4}}, {.mass = 9000.0f, .position = place, .velocity = velocity});
    const BodyId ship = add(world, Box{},
                            {.mass = 1000.0f,
                             .position = place + DVec3{0, 0, -2.7},
                             .velocity = velocity + DVec3{0, 0, 0.1},
                             .force = {0, 0, 1}});
    run(world, 20);
    return std::pair(world.pose(ship).position - world.pose(station).position,
                     world.velocity(station) - velocity);
  };
  for (const auto& [gap, speed] : {dock({}, {}), dock({1e11, -1e11, 1e11}, {4000, 4000, 5657})}) {
    EXPECT_THAT(gap, IsNear(DVec3{0, 0, -2.5}, 1e-3));
    EXPECT_THAT(speed, IsNear(DVec3{0, 0, (100 + 20) / 10'000.0}, 1e-4));
  }
}

TEST(Rest, AKinematicDeckCarriesItsLoad) {
  World world;
  const BodyId deck =
      add(world, Box{{10, 1, 10}}, {.type = BodyType::kinematic, .position = {0, -0.5, 0}});
  const BodyId crate = add(world, Box{}, {.position = {2, 0.5, 0}});
  run(world, 2);
  EXPECT_TRUE(world.is_asleep(crate));
  world.set_velocity(deck, {0, 0.2, 0});
  world.set_spin(deck, {0, 0.1f, 0});
  run(world, 10);
  EXPECT_THAT(to_local(world.pose(deck), world.pose(crate).position), IsNear(Vec3{2, 1, 0}, 0.02));
}

}  // namespace
}  // namespace keel
