// What a game sees of collisions: events, filters, sensors, sleep and gravity.
#include <set>

#include "support/worlds.h"

namespace keel {
namespace {

struct Yard : testing::Test {
  World world;
  BodyId ground =
      add(world, Box{{100, 2, 100}}, {.type = BodyType::fixed, .position = {0, -1, 0}, .tag = 1});
  Events seen;

  void watch(double seconds) {
    seen = {};
    run(world, seconds, 60, [&] {
      for (const auto list : {&Events::begins, &Events::ends, &Events::hits}) {
        (seen.*list)
            .insert((seen.*list).end(), (world.events().*list).begin(),
                    (world.events().*list).end());
      }
    });
  }
};

TEST_F(Yard, ALandingBeginsAndHitsOnceAndNamesThePart) {
  const ShapeId ball = world.add_shape(Sphere{0.5f});
  const BodyId body = world.add_body(
      {.parts = {{.shape = ball, .position = {0, 1, 0}, .tag = 20}, {.shape = ball, .tag = 21}},
       .mass = 10.0f,
       .position = {3, 2.5, 0},
       .tag = 2});
  watch(1.5);
  ASSERT_EQ(seen.begins.size(), 1u);
  ASSERT_EQ(seen.hits.size(), 1u);
  EXPECT_TRUE(seen.ends.empty());
  const ContactEvent& hit = seen.hits[0];
  EXPECT_EQ(hit.a.body, ground);
  EXPECT_EQ(hit.b.body_tag, 2u);
  EXPECT_EQ(hit.b.part_tag, 21u);
  EXPECT_THAT(hit.point, IsNear(DVec3{3, 0, 0}, 0.01));
  EXPECT_THAT(hit.normal, IsNear(Vec3{0, 1, 0}, 1e-3));
  EXPECT_NEAR(hit.speed, std::sqrt(2 * g * 2), 0.2);
  EXPECT_NEAR(hit.impulse, 10 * std::sqrt(2 * g * 2), 2);

  world.remove_body(body);
  add(world, Box{}, {.position = {3, 50, 0}});  // Takes the same indices.
  watch(0.1);
  ASSERT_EQ(seen.ends.size(), 1u);
  EXPECT_EQ(seen.ends[0].b.body, body);
  EXPECT_EQ(seen.ends[0].b.part_tag, 21u);
}

TEST_F(Yard, ASensorSeesABulletPassAndDoesNotSlowIt) {
  add(world, Box{{0.1f, 5, 5}}, {.type = BodyType::fixed, .position = {0, 2, 0}, .sensor = true});
  const BodyId bullet =
      add(world, Sphere{0.01f}, {.position = {-40, 3, 0}, .velocity = {900, 0, 0}});
  watch(0.2);
  ASSERT_EQ(seen.begins.size(), 1u);
  EXPECT_TRUE(seen.begins[0].sensor);
  EXPECT_EQ(seen.ends.size(), 1u);
  EXPECT_EQ(world.velocity(bullet).x, 900);
}

TEST_F(Yard, MasksAndAnOwnerLetBodiesThrough) {
  const BodyId owner = add(world, Box{}, {.position = {0, 0.5, 0}});
  const BodyId shot =
      add(world, Sphere{0.1f}, {.position = {0, 0.5, 0}, .filter = {.ignore = owner}});
  const BodyId ghost = add(world, Box{}, {.position = {5, 0.5, 0}});
  watch(2);
  EXPECT_THAT(world.pose(shot).position, IsNear(DVec3{0, 0.1, 0}, 0.002));
  world.set_filter(ghost, {.mask = 2});
  watch(1);
  EXPECT_LT(world.pose(ghost).position.y, -4);
  EXPECT_EQ(seen.ends.size(), 1u);
}

TEST_F(Yard, AStackSleepsAndWakesAsOne) {
  const BodyId low = add(world, Box{}, {.position = {0, 0.5, 0}}),
               high = add(world, Box{}, {.position = {0, 1.5, 0}});
  const auto settle = [&] {
    watch(3);
    EXPECT_TRUE(world.is_asleep(low) && world.is_asleep(high));
  };
  settle();
  world.apply_world_force(low, {1, 0, 0});
  EXPECT_FALSE(world.is_asleep(high));
  settle();
  EXPECT_TRUE(seen.begins.empty() && seen.ends.empty());

  const BodyId ball = add(world, Sphere{0.1f}, {.position = {0, 2.5, 0}});
  watch(0.4);
  EXPECT_FALSE(world.is_asleep(low));
  world.remove_body(ball);
  settle();
  world.remove_body(ground);
  watch(1);
  EXPECT_LT(world.pose(high).position.y, -3);
}

TEST(Sleep, WavesWakeAShipAndKeepItAwake) {
  World world;
  world.set_sea({});
  const BodyId raft = add(world, Box{{2, 1, 4}});
  run(world, 60);
  EXPECT_TRUE(world.is_asleep(raft));
  EXPECT_NEAR(world.pose(raft).position.y, 0.5 - 500.0 / 1025, 1e-4);
  world.blend_sea({.wave_height = 1}, from_seconds(600));
  run(world, 10, 60, [&] { ASSERT_FALSE(world.is_asleep(raft)); });
}

TEST(Sleep, NeverTakesADriftAThrustOrAFaintFall) {
  World world({.gravity = {}});
  const BodyId drifter = add(world, Box{}, {.velocity = {0.001, 0, 0}});
  const BodyId probe =
      add(world, Box{}, {.mass = 1e6f, .position = {0, 10, 0}, .force = {1, 0, 0}});
  const BodyId dust = add(world, Box{}, {.position = {0, 20, 0}, .gravity = DVec3{1e-6, 0, 0}});
  run(world, 10);
  EXPECT_NEAR(world.pose(drifter).position.x, 0.01, 1e-9);
  EXPECT_NEAR(world.pose(probe).position.x, 5e-5, 1e-9);
  EXPECT_NEAR(world.pose(dust).position.x, 5e-5, 1e-9);
}

TEST(Gravity, AnOrbitClosesAfterKeplersPeriod) {
  World world({.gravity = {}});
  const PointGravity earth{.center = {1e11, 0, 0}, .strength = 3.986e14, .radius = 6.4e6};
  world.set_point_gravity({&earth, 1});
  const double radius = std::cbrt(earth.strength * std::pow(6000 / (2 * pi), 2));
  const DVec3 start = earth.center + DVec3{0, radius, 0};
  const BodyId ship =
      add(world, Box{}, {.position = start, .velocity = {2 * pi * radius / 6000, 0, 0}});
  run(world, 6000, 2);
  EXPECT_THAT(world.pose(ship).position, IsNear(start, 10));
}

TEST(BroadPhase, FindsEveryTouchAmongBodiesOfAllSizesInFarClusters) {
  Random random(6);
  World world({.gravity = {}});
  std::vector<float> radii;
  std::vector<BodyId> bodies;
  for (int i = 0; i < 600; ++i) {
    radii.push_back(i % 100 == 0 ? 30 : std::pow(10.0f, random.uniform(-1, 0.6f)));
    const double far = i % 3 * 1e10;
    bodies.push_back(add(world, Sphere{radii.back()},
                         {.position = DVec3{far, 0, -far} + to_double(random.vector(25)),
                          .velocity = {0, i % 3 * 4000.0, 0},
                          .sensor = i % 2 == 0}));
  }
  std::set<std::pair<std::uint32_t, std::uint32_t>> expected, found;
  for (std::uint32_t a = 0; a < 600; a += 2) {
    for (std::uint32_t b = 1; b < 600; b += 2) {
      const double distance =
          length(world.pose(bodies[a]).position - world.pose(bodies[b]).position);
      if (distance < radii[a] + radii[b]) expected.insert(std::minmax(a, b));
    }
  }
  world.step(step_length(60));
  for (const ContactEvent& event : world.events().begins) {
    if (event.sensor) found.insert(std::minmax(event.a.body.index, event.b.body.index));
  }
  EXPECT_GT(expected.size(), 100u);
  EXPECT_EQ(found, expected);
}

}  // namespace
}  // namespace keel
