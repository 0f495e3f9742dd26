#include "support/worlds.h"

namespace keel {
namespace {

/// A cube of 6 kg and unit inertia, turned so that its own z is the world's x.
struct Pushed : testing::Test {
  World world{{.gravity = {}}};
  BodyId cube =
      add(world, Box{},
          {.mass = 6.0f, .position = {10, 0, 0}, .rotation = rotation_about({0, 1, 0}, pi / 2)});

  void expect_motion(const Vec3& velocity, const Vec3& spin) const {
    EXPECT_THAT(world.velocity(cube), IsNear(velocity, 1e-5));
    EXPECT_THAT(world.spin(cube), IsNear(spin, 1e-5));
  }
};

TEST_F(Pushed, AWorldImpulseAtAPointMovesAndTurns) {
  world.apply_world_impulse_at(cube, {6, 0, 0}, {10, 0.5, 0});
  expect_motion({1, 0, 0}, {0, 0, -3});
  EXPECT_THAT(world.velocity_at(cube, {10, 1, 0}), IsNear(Vec3{4, 0, 0}, 1e-5));
}

TEST_F(Pushed, LocalImpulsesAreInTheBodysFrame) {
  world.apply_local_impulse_at(cube, {0, 0, 6}, {0, 0.5f, 0});
  world.apply_local_impulse(cube, {6, 0, 0});
  world.apply_local_angular_impulse(cube, {0, 0, 2});
  expect_motion({1, 0, -1}, {2, 0, -3});
}

TEST_F(Pushed, ForcesLastOneStep) {
  world.apply_world_force_at(cube, {360, 0, 0}, {10, 0.5, 0});
  world.apply_world_force(cube, {0, 360, 0});
  world.apply_local_force(cube, {360, 0, 0});
  world.apply_local_force_at(cube, {0, 0, 360}, {0, 0.5f, 0});
  world.apply_world_torque(cube, {0, 60, 0});
  world.apply_local_torque(cube, {0, 0, 60});
  run(world, 1);
  expect_motion({2, 1, -1}, {1, 1, -6});
}

TEST(Body, APositionIsTheShapesOriginAndAMovedCentreKeepsItsInertia) {
  World world({.gravity = {}});
  const BodyId body = add(world, Box{{1, 2, 3}},
                          {.mass = 12.0f,
                           .center_of_mass = Vec3{0, -1, 0},
                           .position = {5, 5, 5},
                           .spin = {0, 0, static_cast<float>(pi)}});
  EXPECT_THAT(world.world_center_of_mass(body), IsNear(DVec3{5, 4, 5}, 1e-9));
  EXPECT_FLOAT_EQ(world.inertia(body).xx, 4 + 9);
  run(world, 1);
  EXPECT_THAT(world.pose(body).position, IsNear(DVec3{5, 3, 5}, 1e-5));
}

TEST(Body, PartsAddUpByTheParallelAxisRuleAndKeepTheirMotion) {
  World world({.gravity = {}});
  const ShapeId cube = world.add_shape(Box{});
  const BodyId body = world.add_body({.shape = cube, .spin = {0, 1, 0}});
  const PartId added = world.add_part(body, {.shape = cube, .position = {0, 0, 1}, .tag = 7});
  EXPECT_FLOAT_EQ(world.mass(body), 1000);
  EXPECT_FLOAT_EQ(world.inertia(body).yy, 1000.0f * (1 + 4) / 12);
  EXPECT_THAT(world.velocity(body), IsNear(Vec3{0.5f, 0, 0}, 1e-6));
  EXPECT_THAT(world.pose(body).position, IsNear(DVec3{}, 1e-6));
  EXPECT_EQ(world.part(added).tag, 7u);

  world.remove_part(world.parts(body).front());
  EXPECT_THAT(world.world_center_of_mass(body), IsNear(Vec3{0, 0, 1}, 1e-6));
  EXPECT_THAT(world.velocity(body), IsNear(Vec3{1, 0, 0}, 1e-6));
  EXPECT_THAT([&] { world.remove_part(added); }, refuses("last part"));
  EXPECT_THAT([&] { world.remove_shape(cube); }, refuses("a body uses it"));
}

TEST(Body, KinematicAndStaticBodiesIgnoreForces) {
  World world;
  world.set_sea({});
  const BodyId lift = add(world, Box{{1, 2, 3}},
                          {.type = BodyType::kinematic, .velocity = {0, 1, 0}, .spin = {1, 2, 3}});
  const BodyId rock = add(world, Box{}, {.type = BodyType::fixed, .position = {50, 0, 0}});
  world.apply_world_impulse(lift, {100, 0, 0});
  world.apply_world_force(rock, {100, 0, 0});
  run(world, 2);
  EXPECT_THAT(world.pose(lift).position, IsNear(DVec3{0, 2, 0}, 1e-9));
  EXPECT_EQ(world.spin(lift), (Vec3{1, 2, 3}));
  EXPECT_EQ(world.pose(rock).position, (DVec3{50, 0, 0}));
}

TEST(Body, ADrawnPoseIsBetweenTheLastTwoButNotAcrossATeleport) {
  World world({.gravity = {}});
  const BodyId body = add(world, Box{}, {.velocity = {60, 0, 0}});
  world.step(step_length(60));
  EXPECT_NEAR(world.pose(body, 0.25f).position.x, 0.25, 1e-9);
  world.set_pose(body, {{100, 0, 0}});
  EXPECT_NEAR(world.pose(body, 0.25f).position.x, 100, 1e-9);
}

TEST(Body, AnIdGoesStaleEvenIfItsPlaceIsReused) {
  World world;
  const BodyId first = add(world, Box{});
  world.remove_body(first);
  const BodyId second = add(world, Box{}, {.tag = 42});
  EXPECT_EQ(second.index, first.index);
  EXPECT_FALSE(world.contains(first));
  EXPECT_EQ(world.bodies(), std::vector{second});
  EXPECT_EQ(world.tag(second), 42u);
  EXPECT_THAT([&] { world.pose(first); }, refuses("body id is stale"));
}

TEST(Body, BadInputIsRefusedByNameAndChangesNothing) {
  World world;
  world.set_sea({});
  const ShapeId shape = world.add_shape(Box{});
  const BodyId body = world.add_body({.shape = shape});
  const std::uint64_t before = world.hash();
  const auto adding = [&](const BodyDef& def) { return [&world, def] { world.add_body(def); }; };
  World other;
  EXPECT_THAT([&] { add(other, HeightField{.columns = 2, .rows = 2, .heights = {0, 0, 0, 0}}); },
              refuses("must be static or kinematic"));
  EXPECT_THAT(adding({}), refuses("needs a shape"));
  EXPECT_THAT(adding({.shape = shape, .mass = 0.0f}), refuses("mass must be above zero"));
  EXPECT_THAT(adding({.shape = shape, .position = {NAN, 0, 0}}),
              refuses("position must be finite"));
  EXPECT_THAT(adding({.shape = shape, .rotation = {0, 0, 0, 0}}),
              refuses("rotation must not be zero"));
  EXPECT_THAT(adding({.shape = shape, .spin = {INFINITY, 0, 0}}), refuses("spin must be finite"));
  EXPECT_THAT(adding({.shape = shape, .water = {.drag = -1}}), refuses("drag must be from"));
  EXPECT_THAT([&] { world.apply_world_force(body, {NAN, 0, 0}); }, refuses("must be finite"));
  EXPECT_THAT([&] { world.set_gravity({1, 0, 0}); }, refuses("straight down"));
  EXPECT_THAT([&] { world.set_sea({.density = 0}); }, refuses("density"));
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace keel
