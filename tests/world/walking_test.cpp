// Characters on ground that stays put.
#include "support/worlds.h"

namespace keel {
namespace {

/// A floor at y = 0, with a character at the origin.
class Walking : public testing::Test {
 protected:
  BodyId block(const Vec3& low, const Vec3& high) {
    return add(world, Box{high - low},
               {.type = BodyType::fixed, .position = to_double(low + high) / 2});
  }

  /// Rises from the floor at x = 1.
  void ramp(double angle) {
    const Quat tilt = rotation_about({0, 0, 1}, angle);
    add(world, Box{{40, 2, 40}},
        {.type = BodyType::fixed,
         .position = to_world({{1, 0, 0}, tilt}, {15, -1, 0}),
         .rotation = tilt});
  }

  CharacterState now() const { return world.character(walker); }

  /// Expects to stand throughout.
  DVec3 walk(const Vec3& velocity, double seconds) {
    world.set_input(walker, {.walk = velocity});
    int airborne = 0;
    run(world, seconds, 60, [&] { airborne += now().ground ? 0 : 1; });
    EXPECT_EQ(airborne, 0);
    return now().position;
  }

  /// Returns the greatest height in the next two seconds.
  double jump(float speed) {
    world.set_input(walker, {.jump = speed});
    double highest = 0;
    run(world, 2, 60, [&] { highest = std::max(highest, now().position.y); });
    return highest;
  }

  void SetUp() override { run(world, 0.1); }

  World world;
  BodyId floor = block({-50, -1, -50}, {50, 0, 50});
  CharacterId walker = world.add_character({});
};

TEST_F(Walking, GoesAtTheSpeedAskedFor) {
  EXPECT_THAT(walk({3, 9, -4}, 2), IsNear(DVec3{6, 0, -8}, millimetre));
  EXPECT_THAT(now().velocity, IsNear(DVec3{3, 0, -4}, millimetre));
  EXPECT_EQ(now().ground, floor);
  EXPECT_THAT(now().ground_normal, IsNear(Vec3{0, 1, 0}, 1e-4));
}

TEST_F(Walking, SlidesAlongAWallAndStopsInACorner) {
  block({1, 0, -9}, {2, 3, 9});
  block({-9, 0, 5}, {9, 3, 6});
  EXPECT_THAT(walk({2, 0, 1}, 3), IsNear(DVec3{0.7, 0, 3}, millimetre));
  EXPECT_THAT(now().velocity, IsNear(DVec3{0, 0, 1}, millimetre));
  EXPECT_THAT(walk({2, 0, 1}, 3), IsNear(DVec3{0.7, 0, 4.7}, millimetre));
}

TEST_F(Walking, StopsWhereANarrowingPassageIsAsWideAsItself) {
  const double half_angle = 10 * degree;
  for (const float side : {-1.0f, 1.0f}) {
    const Quat turn = rotation_about({0, 1, 0}, side * half_angle);
    add(world, Box{{20, 6, 1}},
        {.type = BodyType::fixed,
         .position = to_world({{5, 0, 0}, turn}, {0, 0, side / 2}),
         .rotation = turn});
  }
  EXPECT_THAT(walk({3, 0, 0}, 3), IsNear(DVec3{5 - 0.3 / std::sin(half_angle), 0, 0}, 0.01));
}

TEST_F(Walking, CrossesSeamsInTheFloorWithoutSlowing) {
  for (int x = 1; x < 9; ++x) block({x + 0.0f, -1, -1}, {x + 1.0f, 0, 1});
  EXPECT_THAT(walk({2, 0, 0}, 5), IsNear(DVec3{10, 0, 0}, millimetre));
}

TEST_F(Walking, ClimbsAStepAtAnyPaceAndAngle) {
  block({1, 0, -40}, {40, 0.34f, 40});
  for (const Vec3& pace : {Vec3{0.1f, 0, 0}, Vec3{1.5f, 0, 0}, Vec3{12, 0, 0}, Vec3{0.5f, 0, 2}}) {
    world.set_position(walker, {});
    EXPECT_NEAR(walk(pace, 2 / pace.x).y, 0.34, millimetre) << pace.x;
  }
}

TEST_F(Walking, IsStoppedByAStepThatIsTooHigh) {
  block({1, 0, -9}, {9, 0.36f, 9});
  for (const float pace : {0.5f, 3.0f, 30.0f}) {
    EXPECT_THAT(walk({pace, 0, 0}, 2), IsNear(DVec3{0.7, 0, 0}, millimetre)) << pace;
  }
}

TEST_F(Walking, KeepsItsFeetAndItsPaceUpAndDownStairs) {
  for (int stair = 0; stair < 10; ++stair) {
    block({1 + 0.25f * stair, 0, -1}, {9, 0.2f * (stair + 1), 1});
  }
  const DVec3 top = walk({2.5f, 0, 0}, 2);
  EXPECT_NEAR(top.y, 2, millimetre);
  EXPECT_NEAR(top.x, 5, 0.1);
  EXPECT_THAT(walk({-5, 0, 0}, 1), IsNear(DVec3{top.x - 5, 0, 0}, 0.01));
}

TEST_F(Walking, ClimbsStairsOfTrianglesAndStopsAtTheirWall) {
  TriangleMesh stairs;
  const auto extend = [&](float x, float y) {
    const auto last = static_cast<std::uint32_t>(stairs.vertices.size());
    stairs.vertices.insert(stairs.vertices.end(), {{x, y, -9}, {x, y, 9}});
    if (last == 0) return;
    stairs.triangles.insert(stairs.triangles.end(),
                            {{last - 2, last - 1, last}, {last - 1, last + 1, last}});
  };
  for (int stair = 0; stair < 5; ++stair) {
    extend(1 + 0.3f * stair, 0.25f * stair);
    extend(1 + 0.3f * stair, 0.25f * (stair + 1));
  }
  extend(4, 1.25f);
  extend(4, 5);
  add(world, stairs, {.type = BodyType::fixed});
  const DVec3 top = walk({2, 0, 1}, 3);
  EXPECT_THAT(top, IsNear(DVec3{3.7, 1.25, 3}, 0.01));
  EXPECT_THAT(walk({-2, 0, 0}, 2), IsNear(DVec3{-0.3, 0, 3}, 0.01));
}

TEST_F(Walking, CrossesHillsWithoutSlowingOrLeavingTheGround) {
  HeightField hills{.columns = 41, .rows = 41};
  for (int row = 0; row < 41; ++row) {
    for (int column = 0; column < 41; ++column) {
      hills.heights.push_back(5 + 2 * std::sin(column / 3.0f) * std::cos(row / 4.0f));
    }
  }
  add(world, hills, {.type = BodyType::fixed});
  world.set_position(walker, {-15, 8, -10});
  run(world, 2);
  const DVec3 from = now().position, moved = walk({6, 0, 4}, 5) - from;
  EXPECT_NEAR(moved.x, 30, 0.01);
  EXPECT_NEAR(moved.z, 20, 0.01);
}

TEST_F(Walking, ClimbsStandsOnAndDescendsASlopeWithinItsLimit) {
  ramp(48 * degree);
  const DVec3 up = walk({2, 0, 0}, 2);
  EXPECT_NEAR(up.x, 4, millimetre);
  // The capsule's round end holds the feet clear of a slope.
  EXPECT_NEAR(up.y, 3 * std::tan(48 * degree) + 0.3 * (1 / std::cos(48 * degree) - 1), millimetre);
  EXPECT_THAT(walk({}, 5), IsNear(up, 1e-6));
  EXPECT_THAT(walk({-8, 0, 0}, 0.5), IsNear(DVec3{}, millimetre));
}

TEST_F(Walking, CannotClimbASteeperSlope) {
  ramp(52 * degree);
  EXPECT_THAT(walk({3, 0, 0}, 3), IsNear(DVec3{1 - 0.3 * std::tan(26 * degree), 0, 0}, millimetre));
}

TEST_F(Walking, SlidesDownASteeperSlopeWithoutFriction) {
  const double angle = 60 * degree;
  ramp(angle);
  world.set_position(walker, {11, 10 * std::tan(angle) + 0.3 * (1 / std::cos(angle) - 1), 0});
  run(world, 1);
  EXPECT_FALSE(now().ground);
  EXPECT_NEAR(length(now().velocity), g * std::sin(angle), 0.01);
}

TEST_F(Walking, StandsInASteepGullyAndCanJumpFromIt) {
  for (const float side : {-1.0f, 1.0f}) {
    const Quat tilt = rotation_about({0, 0, 1}, side * 60 * degree);
    add(world, Box{{20, 2, 20}},
        {.type = BodyType::fixed,
         .position = to_world({{0, 1, 0}, tilt}, {0, -1, 0}),
         .rotation = tilt});
  }
  world.set_position(walker, {1, 5, 0});
  run(world, 3);
  const double rest = 1 + 0.3 * (1 / std::cos(60 * degree) - 1);
  EXPECT_THAT(walk({0, 0, 1}, 1), IsNear(DVec3{0, rest, 1}, 0.01));
  world.set_input(walker, {});
  EXPECT_NEAR(jump(5), rest + 25 / (2 * g), 0.01);
}

TEST_F(Walking, JumpsOnceToTheBallisticHeight) {
  EXPECT_NEAR(jump(5), 25 / (2 * g), millimetre);
  EXPECT_THAT(walk({}, 1), IsNear(DVec3{}, millimetre));
}

TEST_F(Walking, HitsItsHeadOnACeiling) {
  block({-2, 2.2f, -2}, {2, 2.21f, 2});
  EXPECT_NEAR(jump(50), 0.4, millimetre);
  EXPECT_EQ(now().ground, floor);
}

TEST_F(Walking, DoesNotFitUnderALowBeamOrOntoAStepBeneathOne) {
  block({1, 1.5f, -9}, {9, 3, 9});
  EXPECT_THAT(walk({3, 0, 0}, 1), IsNear(DVec3{0.7, 0, 0}, millimetre));
  block({-9, 0, -9}, {-1, 0.3f, 9});
  block({-9, 1.9f, -9}, {0, 3, 9});
  EXPECT_GT(walk({-3, 0, 0}, 2).x, -1);
}

TEST_F(Walking, FallsOffALedgeAndKeepsItsPace) {
  block({-1, 0, -1}, {1, 20, 1});
  world.set_position(walker, {0, 20, 0});
  world.set_input(walker, {.walk = {2, 0, 0}});
  run(world, 1);
  const DVec3 velocity = now().velocity;
  run(world, 1);
  EXPECT_FALSE(now().ground);
  EXPECT_THAT(now().velocity, IsNear(DVec3{2, velocity.y - g, 0}, millimetre));
  run(world, 1);
  EXPECT_EQ(now().ground, floor);
}

TEST_F(Walking, SteersInTheAirOnlyAsHardAsItIsAllowed) {
  walker = world.add_character({.position = {0, 100, 0}, .air_control = 2});
  world.set_input(walker, {.walk = {3, 0, 0}});
  run(world, 1);
  EXPECT_NEAR(now().velocity.x, 2, millimetre);
  run(world, 1);
  EXPECT_NEAR(now().velocity.x, 3, millimetre);
}

TEST_F(Walking, PassesThroughNoPlateAtAnySpeed) {
  block({5, 0, -9}, {5.01f, 3, 9});
  EXPECT_NEAR(walk({900, 0, 0}, 0.5).x, 4.7, millimetre);
  const BodyId plate = block({-9, 10, -9}, {9, 10.01f, 9});
  walker = world.add_character({.position = {0, 5000, 0}});
  run(world, 33);
  EXPECT_EQ(now().ground, plate);
}

TEST_F(Walking, IsPushedByAMovingWall) {
  add(world, Box{{0.02f, 4, 4}},
      {.type = BodyType::kinematic, .position = {-5, 2, 0}, .velocity = {40, 0, 0}});
  EXPECT_THAT(walk({}, 0.5), IsNear(DVec3{15.31, 0, 0}, millimetre));
}

TEST_F(Walking, PassesSensorsAndLayersOutsideItsMask) {
  add(world, Box{{1, 9, 9}}, {.type = BodyType::fixed, .position = {2, 0, 0}, .sensor = true});
  world.set_filter(block({4, 0, -9}, {5, 3, 9}), {.layers = 2});
  walker = world.add_character({.mask = 1});
  EXPECT_NEAR(walk({3, 0, 0}, 2).x, 6, millimetre);
}

TEST_F(Walking, ComesOutOfTheFloorThatItIsMadeIn) {
  walker = world.add_character({.position = {0, -0.2, 0}});
  EXPECT_THAT(walk({}, 0.5), IsNear(DVec3{}, millimetre));
}

TEST_F(Walking, RefusesBadInputAndStaleIds) {
  const std::uint64_t hash = world.hash();
  EXPECT_THAT([&] { world.add_character({.radius = 0}); }, refuses("radius"));
  EXPECT_THAT([&] { world.add_character({.height = 0.5f}); }, refuses("height"));
  EXPECT_THAT([&] { world.add_character({.max_slope = 50}); }, refuses("max_slope"));
  EXPECT_THAT([&] { world.set_aboard(walker, {.gravity = Vec3{}}); }, refuses("needs a vessel"));
  EXPECT_THAT([&] { world.set_aboard(walker, {.vessel = {9, 1}}); }, refuses("stale"));
  EXPECT_THAT([&] { world.set_input(walker, {.jump = -1}); }, refuses("jump"));
  EXPECT_THAT([&] { world.set_position(walker, {1e20, 0, 0}); }, refuses("position"));
  EXPECT_EQ(world.hash(), hash);
  world.remove_character(walker);
  run(world, 0.1);
  EXPECT_FALSE(world.contains(walker));
  EXPECT_THAT([&] { now(); }, refuses("stale"));
}

}  // namespace
}  // namespace keel
