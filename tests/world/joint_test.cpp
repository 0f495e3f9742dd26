// Joints as part of a world: their life, their ids and their state.
#include <limits>

#include "dynamics/joint_fixture.h"

namespace keel {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(WorldJoints, AJointBreaksJustAboveItsForceOrTorqueAndIsReportedOnce) {
  for (const bool by_torque : {false, true}) {
    World world = weightless();
    const BodyId body = add_cube(world);
    JointDef def{.body = body};
    (by_torque ? def.break_torque : def.break_force) = 1000;
    const JointId weld = world.add_joint(def);
    float load = 0;
    while (world.contains(weld) && load < 2000) {
      load += 2;
      by_torque ? world.apply_world_torque(body, {load, 0, 0})
                : world.apply_world_force(body, {load, 0, 0});
      world.step(step_length(60));
    }
    EXPECT_NEAR(load, 1000, 5);
    EXPECT_THAT(world.events().broken_joints, ElementsAre(weld));
    world.step(step_length(60));
    EXPECT_THAT(world.events().broken_joints, IsEmpty());
  }
}

TEST(WorldJoints, AWeakJointHardlySlowsWhatTearsIt) {
  World world = weightless();
  const BodyId shot = add_cube(world, {.velocity = {100, 0, 0}});
  const JointId rope =
      world.add_joint({.type = JointType::rope, .body = shot, .length = 5, .break_force = 600});
  run(world, 0.5);
  EXPECT_FALSE(world.contains(rope));
  EXPECT_NEAR(world.velocity(shot).x, 100, 600.0 / 6 / 60);
}

TEST(WorldJoints, APairBehavesTheSameAtOrbitalSpeedFarFromTheOrigin) {
  const auto separation = [](const DVec3& place, const DVec3& velocity) {
    World world = weightless();
    const BodyId a = add_cube(world, {.position = place, .velocity = velocity, .spin = {0, 1, 2}});
    const BodyId b = add_cube(world, {.position = place + DVec3{3, 0, 0}, .velocity = velocity});
    world.add_joint(
        {.type = JointType::hinge, .body = a, .base = b, .pivot = place + DVec3{1.5, 0, 0}});
    run(world, 3);
    return world.pose(b).position - world.pose(a).position;
  };
  EXPECT_THAT(separation({1e11, -1e11, 1e11}, {8000, 100, -300}), IsNear(separation({}, {}), 2e-3));
}

TEST(WorldJoints, RemovingAPartMovesNoPivot) {
  World world;
  const BodyId body = add_cube(world, {.damping = 2});
  const PartId part =
      world.add_part(body, {.shape = world.add_shape(Sphere{0.3f}), .position = {3, 0, 0}});
  const Vec3 pivot{0, 0.5f, 0};
  world.add_joint({.type = JointType::ball, .body = body, .pivot = to_double(pivot)});
  run(world, 1);
  world.remove_part(part);
  run(world, 2, 60, [&] { EXPECT_THAT(to_world(world.pose(body), pivot), IsNear(pivot, 1e-3)); });
}

TEST(WorldJoints, AKinematicBaseCarriesItsLoadAround) {
  World world;
  const BodyId table =
      add_cube(world, {.type = BodyType::kinematic, .velocity = {3, 0, 0}, .spin = {0, 1, 0}});
  const BodyId load = add_cube(world, {.position = {0, 0, 4}});
  world.add_joint({.body = load, .base = table});
  run(world, 5);
  EXPECT_THAT(world.pose(load).position, IsNear(to_world(world.pose(table), {0, 0, 4}), 1e-3));
}

TEST(WorldJoints, JoinedBodiesPassThroughEachOtherUnlessToldToCollide) {
  for (const bool collide : {false, true}) {
    World world;
    const BodyId floor = add_cube(world, {.type = BodyType::fixed});
    const BodyId body = add_cube(world, {.position = {0, 2, 0}});
    JointDef def{.type = JointType::slider, .body = body, .base = floor};
    if (collide) def.collide = true;
    world.add_joint(def);
    run(world, 1);
    EXPECT_EQ(world.pose(body).position.y > 0.9, collide);
  }
}

TEST(WorldJoints, AnyChangeToAJointWakesItsBodies) {
  World world;
  const BodyId body = add_cube(world);
  const JointId hinge = world.add_joint({.type = JointType::hinge, .body = body});
  const auto wakes = [&](const auto& change) {
    run(world, 3);
    EXPECT_TRUE(world.is_asleep(body));
    change();
    return !world.is_asleep(body);
  };
  JointId rope;
  EXPECT_TRUE(wakes([&] { world.set_motor(hinge, {}); }));
  EXPECT_FALSE(wakes([&] { world.set_motor(hinge, {}); }));
  EXPECT_TRUE(
      wakes([&] { rope = world.add_joint({.type = JointType::rope, .body = body, .length = 1}); }));
  EXPECT_TRUE(wakes([&] { world.set_length(rope, 2); }));
  EXPECT_TRUE(wakes([&] { world.remove_joint(rope); }));
}

TEST(WorldJoints, TheSlowestMotorKeepsItsBodyAwakeUntilItArrives) {
  World world;
  const BodyId body = add_cube(world);
  const JointId hinge = world.add_joint(
      {.type = JointType::hinge, .body = body, .motor = Motor{.speed = 1e-3f, .target = 5e-3f}});
  run(world, 8);
  EXPECT_NEAR(world.joint(hinge).position, 5e-3, 1e-5);
  EXPECT_TRUE(world.is_asleep(body));
}

TEST(WorldJoints, AJointGoesWithEitherBodyAndLeavesTheOthersAsTheyWere) {
  World world;
  const BodyId a = add_cube(world), b = add_cube(world, {.position = {2, 0, 0}}),
               c = add_cube(world, {.position = {5, 0, 0}});
  const JointId first = world.add_joint({.body = a, .base = b}),
                second = world.add_joint({.body = b, .base = c});
  const JointId rope = world.add_joint({.type = JointType::rope, .body = a, .base = c});
  world.remove_body(b);
  EXPECT_FALSE(world.contains(first));
  EXPECT_FALSE(world.contains(second));
  EXPECT_EQ(world.joint(rope).position, 5);
  EXPECT_THAT([&] { world.joint(first); }, refuses("stale"));
  EXPECT_THAT([&] { world.remove_joint(second); }, refuses("stale"));
  EXPECT_THAT([&] { world.add_joint({.body = a, .base = b}); }, refuses("stale"));
}

TEST(WorldJoints, BadInputIsRefusedAndChangesNothing) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  World world;
  const BodyId body = add_cube(world), rock = add_cube(world, {.type = BodyType::fixed});
  const JointId hinge = world.add_joint({.type = JointType::hinge, .body = body});
  const JointId rope = world.add_joint({.type = JointType::rope, .body = body});
  const std::uint64_t hash = world.hash();
  const std::pair<JointDef, const char*> cases[] = {
      {{}, "body id is empty"},
      {{.body = body, .base = body}, "base must not be"},
      {{.body = rock}, "needs a dynamic body"},
      {{.body = body, .pivot = DVec3{nan, 0, 0}}, "pivot"},
      {{.body = body, .pivot = DVec3{1e9, 0, 0}}, "pivot"},
      {{.body = body, .axis = {}}, "axis must not be zero"},
      {{.body = body, .upper = 1}, "upper is only for"},
      {{.body = body, .base_pivot = DVec3{}}, "base_pivot is only for"},
      {{.body = body, .break_force = -1}, "break_force"},
      {{.type = JointType::hinge, .body = body, .lower = nan}, "lower"},
      {{.type = JointType::hinge, .body = body, .lower = 1, .upper = 0}, "lower must not be above"},
      {{.type = JointType::rope, .body = body, .damping = 1}, "damping needs"},
      {{.type = JointType::spring, .body = body, .stiffness = -1}, "stiffness"}};
  for (const auto& bad : cases)
    EXPECT_THAT([&] { world.add_joint(bad.first); }, refuses(bad.second));
  EXPECT_THAT([&] { world.set_motor(hinge, {.speed = 1, .max_force = nan}); },
              refuses("max_force"));
  EXPECT_THAT([&] { world.set_motor(rope, {}); }, refuses("motor is only for"));
  EXPECT_THAT([&] { world.set_length(hinge, 1); }, refuses("length is only for"));
  EXPECT_THAT([&] { world.set_length(rope, -1); }, refuses("length"));
  EXPECT_EQ(world.hash(), hash);
}

/// Every type at random, with more joints on one hub than there are colours.
World tangle(Simd simd, int threads) {
  World world({.threads = threads, .simd = simd});
  Random random(3);
  std::vector<BodyId> bodies{add_cube(world, {.mass = 500})};
  world.add_joint({.type = JointType::ball, .body = bodies[0], .pivot = DVec3{0, 3, 0}});
  for (int i = 0; i < 200; ++i) {
    const BodyId base = i % 2 == 0 ? bodies[0] : bodies[random.below(bodies.size())];
    bodies.push_back(add_cube(world, {.position = to_double(random.vector(5)),
                                      .rotation = random.rotation(),
                                      .spin = random.vector(3),
                                      .filter = {.mask = 0}}));
    JointDef def{.type = static_cast<JointType>(random.below(6)),
                 .body = bodies.back(),
                 .base = base,
                 .axis = random.vector(1)};
    if (i % 5 == 0) def.break_force = random.uniform(1, 300);
    if (i % 3 == 0 && (def.type == JointType::hinge || def.type == JointType::slider)) {
      def.upper = 0.5f;
      def.motor = Motor{.speed = 1, .max_force = 50};
    }
    world.add_joint(def);
  }
  return world;
}

TEST(WorldJoints, TheBitsAreTheSameOnEveryTargetAndAfterARollback) {
  World reference = tangle(Simd::scalar, 1);
  run(reference, 0.1);
  const Snapshot early = reference.snapshot();
  run(reference, 1.9);
  for (const BodyId body : reference.bodies()) EXPECT_LT(length(reference.velocity(body)), 50);
  for (const Simd simd : supported_targets()) {
    World world = tangle(simd, 2);
    run(world, 2);
    EXPECT_EQ(world.hash(), reference.hash()) << name_of(simd);
    world.restore(early);
    run(world, 1.9);
    EXPECT_EQ(world.hash(), reference.hash()) << name_of(simd);
  }
}

}  // namespace
}  // namespace keel
