#include <algorithm>
#include <cmath>
#include <limits>
#include <thread>

#include "support/worlds.h"

namespace keel {
namespace {

constexpr double tolerance = 1e-4;

BodyId add_fixed(World& world, const Shape& shape, const DVec3& position, BodyDef def = {}) {
  def.type = BodyType::fixed;
  def.position = position;
  return add(world, shape, def);
}

/// The same questions have the same answers wherever they are asked.
class QueryAt : public testing::TestWithParam<double> {
 protected:
  World world;
  const DVec3 here = DVec3{1, -0.3, 0.7} * GetParam();
};
INSTANTIATE_TEST_SUITE_P(Distances, QueryAt, testing::Values(0.0, 1e11));

TEST_P(QueryAt, ARayMeetsASphereWherePythagorasSays) {
  const BodyId ball = add_fixed(world, Sphere{5}, here + DVec3{0, 0, 20}, {.tag = 7});
  const auto hit = world.cast_ray({.origin = here + DVec3{3, 0, 0}, .direction = {0, 0, 9}});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->body, ball);
  EXPECT_EQ(hit->body_tag, 7u);
  EXPECT_NEAR(hit->distance, 16, tolerance);
  EXPECT_THAT(hit->point - here, IsNear(DVec3{3, 0, 16}, tolerance));
  EXPECT_THAT(hit->normal, IsNear(Vec3{0.6f, 0, -0.8f}, tolerance));
  EXPECT_FALSE(world.cast_ray({.origin = here + DVec3{3, 0, 0}, .reach = 15.99}));
  EXPECT_FALSE(world.cast_ray({.origin = here + DVec3{5.01, 0, 0}}));
}

TEST_P(QueryAt, ATurnedBoxIsCastEdgeFirst) {
  add_fixed(world, Box{{10, 10, 2}}, here + DVec3{0, 0, 11});
  const auto hit = world.cast_shape({.shape = world.add_shape(Box{}),
                                     .position = here,
                                     .rotation = rotation_about({0, 1, 0}, 45 * degree)});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->distance, 10 - std::sqrt(0.5), tolerance);
  EXPECT_NEAR(hit->point.z - here.z, 10, tolerance);
  EXPECT_THAT(hit->normal, IsNear(Vec3{0, 0, -1}, tolerance));
}

TEST_P(QueryAt, AnOverlapGivesTheSeparationOfEachPartWithinReach) {
  const BodyId deep = add_fixed(world, Sphere{1}, here + DVec3{1.5, 0, 0});
  const BodyId apart = add_fixed(world, Box{}, here + DVec3{0, 2, 0});
  add_fixed(world, Box{}, here + DVec3{0, 0, 3});
  Overlap probe{.shape = world.add_shape(Sphere{1}), .position = here};
  EXPECT_EQ(world.overlap(probe).size(), 1u);

  probe.reach = 1;
  const std::vector<Hit> hits = world.overlap(probe);
  ASSERT_EQ(hits.size(), 2u);
  EXPECT_EQ(hits[0].body, deep);
  EXPECT_NEAR(hits[0].distance, -0.5, tolerance);
  EXPECT_EQ(hits[1].body, apart);
  EXPECT_NEAR(hits[1].distance, 0.5, tolerance);
  EXPECT_THAT(hits[1].point - here, IsNear(DVec3{0, 1.5, 0}, tolerance));
  EXPECT_THAT(hits[1].normal, IsNear(Vec3{0, -1, 0}, tolerance));
}

TEST_P(QueryAt, CastsAndOverlapsMeetASlopingHeightField) {
  // The plane y = 3x/4, whose normal is (−0.6, 0.8, 0).
  add_fixed(world, HeightField{3, 2, 40, {-30, 0, 30, -30, 0, 30}}, here);
  const DVec3 from = here + DVec3{4, 13, 1}, down{0, -1, 0};
  const ShapeId ball = world.add_shape(Sphere{2});
  const Hit hit = world.cast_ray({from, down}).value();
  EXPECT_NEAR(hit.distance, 10, tolerance);
  EXPECT_THAT(hit.normal, IsNear(Vec3{-0.6f, 0.8f, 0}, tolerance));
  EXPECT_NEAR(world.cast_shape({ball, from, {}, down}).value().distance, 10 - 2 / 0.8, tolerance);
  EXPECT_NEAR(world.overlap({ball, from, {}, 7}).at(0).distance, 10 * 0.8 - 2, tolerance);
}

TEST(Query, ALongRayTellsAHitOnAMarbleFromAMiss) {
  const DVec3 along = normalized(DVec3{0.3, -0.5, 0.8}), aside = normalized(DVec3{0.5, 0.3, 0});
  for (const double range : {1e3, 4096.0, 1e6, 1e9, 1e11}) {
    World world;
    add_fixed(world, Sphere{0.05f}, along * range);
    const auto fire = [&](double offset) {
      return world.cast_ray({.origin = aside * offset, .direction = along, .reach = 1e12});
    };
    ASSERT_TRUE(fire(0.03)) << range;
    EXPECT_NEAR(fire(0.03)->distance, range - 0.04, tolerance);
    EXPECT_FALSE(fire(0.051)) << range;
  }
}

TEST(Query, ACastThatStartsInsideHitsAtOnce) {
  World world;
  add_fixed(world, Box{{4, 4, 4}}, {});
  EXPECT_EQ(world.cast_ray({}).value().distance, 0);
  EXPECT_EQ(world.cast_shape({.shape = world.add_shape(Sphere{})}).value().distance, 0);
}

TEST(Query, AHitNamesThePartOfACompound) {
  World world;
  const ShapeId box = world.add_shape(Box{});
  const BodyId ship = world.add_body({.parts = {{.shape = box, .position = {0, 0, 5}, .tag = 1},
                                                {.shape = box, .position = {0, 0, 3}, .tag = 2}},
                                      .rotation = rotation_about({0, 1, 0}, 90 * degree)});
  const Ray ray{.direction = {1, 0, 0}};
  const Hit hit = world.cast_ray(ray).value();
  EXPECT_EQ(hit.part, world.parts(ship)[1]);
  EXPECT_EQ(hit.part_tag, 2u);
  world.remove_part(hit.part);
  EXPECT_NEAR(world.cast_ray(ray).value().distance, 4.5, tolerance);
}

TEST(Query, SeesBodiesWhereTheyAreNow) {
  World world({.gravity = {}});
  const BodyId ball = add(world, Sphere{1}, {.position = {0, 0, 10}, .velocity = {0, 0, 60}});
  run(world, 1);
  EXPECT_NEAR(world.cast_ray({}).value().distance, 69, tolerance);
  const Snapshot before = world.snapshot();
  world.set_pose(ball, {.position = {50, 0, 0}});
  EXPECT_FALSE(world.cast_ray({}));
  world.restore(before);
  EXPECT_TRUE(world.cast_ray({}));
  world.remove_body(ball);
  EXPECT_FALSE(world.cast_ray({}));
}

TEST(Query, FindsTheBallThatPythagorasDoesInACrowdThatIsEditedBetweenCasts) {
  struct Ball {
    BodyId body;
    DVec3 center;
    float radius;
  };
  for (const Simd simd : {Simd::scalar, Simd::best}) {
    World world({.gravity = {}, .simd = simd});
    Random random(2);
    const auto new_ball = [&] {
      const DVec3 center = to_double(random.vector(12));
      const float radius = 0.25f * static_cast<float>(1 + random.below(3));
      const BodyType type = random.below(4) == 0 ? BodyType::fixed : BodyType::kinematic;
      const BodyDef def{.type = type, .position = center, .rotation = random.rotation()};
      return Ball{add(world, Sphere{radius}, def), center, radius};
    };
    std::vector<Ball> balls(700);
    std::ranges::generate(balls, new_ball);
    const ShapeId probe = world.add_shape(Sphere{0.5f});
    for (int i = 0; i < 300 && !HasFailure(); ++i) {
      SCOPED_TRACE(i);
      Ball& edited = balls[i / 2];  // Twice running.
      if (i % 3 == 0) {
        world.remove_body(edited.body);
        edited = new_ball();
      } else {
        edited.center = to_double(random.vector(12));
        world.set_pose(edited.body, {.position = edited.center});
      }
      if (i % 100 == 99) world.step(step_length(60));

      const DVec3 origin = to_double(normalized(random.vector(1)) * 25);
      const DVec3 direction = normalized(edited.center - origin);
      const auto first = [&](double swelling) {
        double least = 1e9;
        for (const Ball& ball : balls) {
          const DVec3 to = ball.center - origin, aside = cross(to, direction);
          const double room = std::pow(ball.radius + swelling, 2) - dot(aside, aside);
          if (room > 0) least = std::min(least, dot(to, direction) - std::sqrt(room));
        }
        return least;
      };
      EXPECT_NEAR(world.cast_ray({origin, direction}).value().distance, first(0), tolerance);
      EXPECT_NEAR(world.cast_shape({probe, origin, {}, direction}).value().distance, first(0.5),
                  1e-3);
      EXPECT_EQ(std::ranges::count(world.overlap({probe, edited.center}), edited.body, &Hit::body),
                1);
    }
  }
}

TEST(Query, ATieGoesToTheEarlierPart) {
  World world;
  const ShapeId box = world.add_shape(Box{});
  // The search meets static bodies first.
  const BodyId first = world.add_body({.shape = box, .position = {0, 0, 5}});
  for (int i = 0; i < 40; ++i) {
    world.add_body({.shape = box, .type = BodyType::fixed, .position = {0, 0, 5}});
  }
  EXPECT_EQ(world.cast_ray({}).value().body, first);
  EXPECT_EQ(world.cast_shape({.shape = box}).value().body, first);
}

TEST(Query, AFilterChoosesLayersSensorsAndABodyToIgnore) {
  World world;
  const BodyId sensor = add_fixed(world, Box{}, {0, 0, 2}, {.sensor = true});
  const BodyId first = add_fixed(world, Box{}, {0, 0, 4});
  const BodyId second = add_fixed(world, Box{}, {0, 0, 6});
  const BodyId marked = add_fixed(world, Box{}, {0, 0, 8}, {.filter = {.layers = 2}});
  EXPECT_EQ(world.cast_ray({}).value().body, first);
  EXPECT_EQ(world.cast_ray({}, {.sensors = true}).value().body, sensor);
  EXPECT_EQ(world.cast_ray({}, {.ignore = first}).value().body, second);
  EXPECT_EQ(world.cast_ray({}, {.mask = 2}).value().body, marked);
  const Overlap all{.shape = world.add_shape(Sphere{20})};
  EXPECT_EQ(world.overlap(all, {.mask = 1, .ignore = first}).size(), 1u);
}

TEST(Query, BatchesFromManyThreadsAtOnceMatchSingleCalls) {
  World world({.threads = 3});
  Random random(1);
  const ShapeId box = world.add_shape(Box{});
  for (int i = 0; i < 200; ++i) {
    world.add_body(
        {.shape = box, .position = to_double(random.vector(10)), .rotation = random.rotation()});
  }
  HeightField field{.columns = 12, .rows = 12, .spacing = 2};
  for (int i = 0; i < 144; ++i) field.heights.push_back(random.uniform(-1, 1));
  const ShapeId ground = world.add_shape(field);
  for (int i = 0; i < 2; ++i) {
    world.add_body(
        {.parts = {{.shape = ground, .position = random.vector(5), .rotation = random.rotation()}},
         .type = BodyType::fixed,
         .rotation = random.rotation()});
  }
  constexpr std::size_t count = 300;
  std::vector<Ray> rays;
  std::vector<ShapeCast> casts;
  std::vector<Overlap> overlaps;
  for (std::size_t i = 0; i < count; ++i) {
    const DVec3 from = to_double(random.vector(10)), direction = to_double(random.vector(1));
    rays.push_back({from, direction});
    casts.push_back({box, from, random.rotation(), direction});
    overlaps.push_back({box, from, random.rotation(), 1});
  }
  const auto compare = [&] {
    std::vector<std::optional<Hit>> ray_hits(count), cast_hits(count);
    std::vector<std::vector<Hit>> overlap_hits(count, {Hit{}});
    world.cast_rays(rays, ray_hits);
    world.cast_shapes(casts, cast_hits);
    world.overlaps(overlaps, overlap_hits);
    for (std::size_t i = 0; i < count; ++i) {
      EXPECT_EQ(ray_hits[i], world.cast_ray(rays[i]));
      EXPECT_EQ(cast_hits[i], world.cast_shape(casts[i]));
      EXPECT_EQ(overlap_hits[i], world.overlap(overlaps[i]));
    }
  };
  std::thread second(compare), third(compare);
  compare();
  second.join();
  third.join();
}

TEST(Query, RefusesBadInputAndStaleIds) {
  World world;
  const BodyId gone = add(world, Box{});
  world.remove_body(gone);
  const ShapeId box = world.add_shape(Box{});
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THAT([&] { world.cast_ray({.origin = {nan, 0, 0}}); }, refuses("origin"));
  EXPECT_THAT([&] { world.cast_ray({.direction = {}}); }, refuses("direction"));
  EXPECT_THAT([&] { world.cast_ray({.reach = -1}); }, refuses("reach"));
  EXPECT_THAT([&] { world.cast_ray({}, {.ignore = gone}); }, refuses("stale"));
  EXPECT_THAT([&] { world.cast_shape({}); }, refuses("shape id is empty"));
  EXPECT_THAT([&] { world.overlap({.shape = box, .rotation = {0, 0, 0, 0}}); },
              refuses("rotation"));
  EXPECT_THAT([&] { world.overlap({.shape = box, .reach = -1}); }, refuses("reach"));
  const ShapeId field = world.add_shape(HeightField{2, 2, 1, {0, 0, 0, 0}});
  EXPECT_THAT([&] { world.cast_shape({.shape = field}); }, refuses("solid"));

  const std::vector<Ray> rays{{}, {.direction = {}}};
  std::vector<std::optional<Hit>> hits(2, Hit{});
  EXPECT_THAT([&] { world.cast_rays(rays, {}); }, refuses("one result for each"));
  EXPECT_THAT([&] { world.cast_rays(rays, hits); }, refuses("direction"));
  EXPECT_TRUE(hits[0]) << "a refused batch changes nothing";
}

}  // namespace
}  // namespace keel
