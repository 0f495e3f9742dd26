#include <utility>

#include "support/rails.h"
#include "support/worlds.h"

namespace keel {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr RailInput boost{.boost = true};

/// As a Mesh, which a kinematic body collides as triangles.
Mesh octahedron(float r) {
  return {
      .vertices = {{r, 0, 0}, {-r, 0, 0}, {0, r, 0}, {0, -r, 0}, {0, 0, r}, {0, 0, -r}},
      .triangles = {
          {0, 2, 4}, {2, 1, 4}, {1, 3, 4}, {3, 0, 4}, {2, 0, 5}, {1, 2, 5}, {3, 1, 5}, {0, 3, 5}}};
}

class OnARail : public testing::Test {
 protected:
  BodyId ride(const Shape& shape, const BodyDef& def = {}) {
    const BodyId body = add(world, shape, def);
    world.set_rail(body, {});
    return body;
  }

  BodyId wall(double z, BodyDef def = {.type = BodyType::fixed}) {
    def.position = {0, 0, z};
    return add(world, Box{{20, 20, 0.1f}}, def);
  }

  /// Runs, and keeps all the contact events.
  void fly(double seconds) {
    run(world, seconds, 60, [&] {
      for (const auto list : {&Events::begins, &Events::ends, &Events::hits}) {
        for (const ContactEvent& event : world.events().*list) (seen.*list).push_back(event);
      }
    });
  }

  static std::vector<BodyId> met_by(BodyId ship, const std::vector<ContactEvent>& events) {
    std::vector<BodyId> bodies;
    for (const ContactEvent& event : events) {
      bodies.push_back(event.a.body == ship ? event.b.body : event.a.body);
    }
    return bodies;
  }

  World world{{.threads = 1}};
  Events seen;
};

TEST_F(OnARail, ABodyFliesAsTheModelDoesWhateverActsOnIt) {
  world.set_sea({});
  const BodyId ship =
      add(world, Box{{6, 2, 8}},
          {.center_of_mass = Vec3{0, 0, -2}, .force = {9e5f, 0, 0}, .damping = 3, .tag = 7});
  run(world, 0.1);
  const Rail rail({}, circle(400));
  world.set_rail(ship, rail, 30);
  RailState state = rail.start(30);
  EXPECT_THAT(world.velocity(ship), IsNear(rail.ship(state).velocity, 1e-9));
  const RailInput input{.boost = true, .right = 1, .up = -0.5f};
  world.set_rail_input(ship, input);
  run(world, 4, 60, [&] {
    const RailMove move = rail.step(state, input, step_length(60));
    ASSERT_EQ(world.events().rail_moves.size(), 1);
    const RailEvent& event = world.events().rail_moves[0];
    ASSERT_TRUE(event.body == ship && event.tag == 7 && event.move.position == move.position);
    ASSERT_THAT(world.pose(ship).position, IsNear(move.position, 1e-9));
    ASSERT_EQ(world.pose(ship).rotation, rail.ship(state).pose.rotation);
    ASSERT_THAT(world.velocity_at(ship, move.position), IsNear(rail.ship(state).velocity, 1e-5));
  });
  EXPECT_EQ(world.chase_camera(ship).pose.position, rail.camera(state).pose.position);
}

TEST_F(OnARail, ItIsDrawnBetweenStepsButNotAcrossATeleport) {
  const BodyId ship = ride(Sphere{1}, {.position = {1, 2, 3}});
  run(world, 0.1, 10);
  EXPECT_THAT(world.pose(ship, 0.25f).position, IsNear(DVec3{1, 2, 8}, 1e-9));
  EXPECT_THAT(world.chase_camera(ship, 0.25f).pose.position, IsNear(DVec3{1, 7, -12}, 1e-9));
  wall(500);
  RailState state = world.rail_state(ship);
  state.distance = 1000;
  world.set_rail_state(ship, state);
  EXPECT_EQ(world.pose(ship, 0).position.z, 1003);
  EXPECT_EQ(world.chase_camera(ship, 0).pose.position.z, 983);
  fly(0.1);
  EXPECT_THAT(seen.begins, IsEmpty());
}

TEST_F(OnARail, ItTellsOfEachThinWallAndSensorThatItPassesAtFullBoost) {
  for (const Shape& shape : {Shape(Sphere{0.5f}), Shape(octahedron(0.5f))}) {
    world = World({.threads = 1});
    seen = {};
    const BodyId ship = ride(shape);
    world.set_rail_input(ship, boost);
    const BodyId solid = wall(200), ring = wall(250, {.type = BodyType::fixed, .sensor = true});
    const BodyId rock =
        add(world, octahedron(3), {.type = BodyType::fixed, .position = {0, 0, 300}});
    const BodyId gem = add(world, octahedron(0.5f),
                           {.type = BodyType::fixed, .position = {0.1, 0, 350}, .sensor = true});
    wall(400, {.type = BodyType::fixed, .filter = {.ignore = ship}});
    wall(410, {.type = BodyType::fixed, .filter = {.mask = 2}});
    fly(2);
    EXPECT_THAT(met_by(ship, seen.begins), ElementsAre(solid, ring, rock, gem));
    EXPECT_EQ(seen.ends.size(), 4);
    ASSERT_THAT(met_by(ship, seen.hits), ElementsAre(solid, rock));
    EXPECT_EQ(seen.hits[0].b.body, ship);
    EXPECT_NEAR(seen.hits[0].speed, 400, 0.01);
    EXPECT_THAT(seen.hits[0].point, IsNear(DVec3{0, 0, 199.95}, 0.01));
    EXPECT_THAT(seen.hits[0].normal, IsNear(Vec3{0, 0, -1}, 1e-4));
    EXPECT_NEAR(world.pose(ship).position.z, 800 - 25, 1e-9);
  }
}

TEST_F(OnARail, ItMeetsAnotherRiderHeadOnAndOnePartOfALargeBody) {
  const BodyId ship = ride(Sphere{0.5f}), enemy = add(world, Sphere{0.5f});
  world.set_rail(enemy, Rail({}, RailPath({.points = {{0, 0, 103}, {0, 0, 0}}})));
  BodyDef fence{.type = BodyType::kinematic, .position = {0, 0, 150}, .velocity = {0, 0, -50}};
  const ShapeId post = world.add_shape(Box{{1, 9, 1}});
  for (std::uint64_t i = 0; i < 20; ++i) {
    fence.parts.push_back({.shape = post, .position = {3.0f * i - 21, 0, 0}, .tag = i});
  }
  world.add_body(fence);
  fly(1);
  ASSERT_EQ(seen.hits.size(), 2);
  EXPECT_NEAR(seen.hits[0].speed, 400, 0.01);
  EXPECT_EQ(seen.hits[1].a.part_tag, 7);
  EXPECT_EQ(seen.hits[1].b.body, ship);
  EXPECT_NEAR(seen.hits[1].speed, 250, 0.01);
}

TEST_F(OnARail, ItStrikesARidgeOfTerrain) {
  HeightField field{2, 5, 100, {0, 0, 0, 0, 100, 100, 0, 0, 0, 0}};
  add(world, field, {.type = BodyType::fixed});
  ride(Sphere{1}, {.position = {0, 40, -150}});
  fly(0.6);
  ASSERT_EQ(seen.hits.size(), 1);
  const double half_root = std::sqrt(0.5);  // The slope is 45°.
  EXPECT_NEAR(seen.hits[0].speed, 200 * half_root, 0.01);
  EXPECT_THAT(seen.hits[0].point, IsNear(DVec3{0, 40 - half_root, -60 - half_root}, 0.01));
}

TEST_F(OnARail, ItKnocksASleepingBodyAheadAndIsNotSlowed) {
  const BodyId crate = add(world, Box{{1, 1, 1}}, {.position = {0, 0, 600}, .gravity = DVec3{}});
  const BodyId ship = ride(Box{{4, 4, 4}});
  fly(2.9);
  EXPECT_TRUE(world.is_asleep(crate));
  fly(0.6);
  EXPECT_NEAR(seen.hits.at(0).speed, 200, 0.01);
  EXPECT_NEAR(world.velocity(crate).z, 200, 2);
  EXPECT_GT(world.pose(crate).position.z, 702.4);
  EXPECT_NEAR(world.pose(ship).position.z, 700, 1e-9);
}

TEST_F(OnARail, ATouchEndsWhenEitherSideGoes) {
  add(world, Box{{9, 9, 900}}, {.type = BodyType::fixed});
  const BodyId ship = ride(Sphere{1});
  fly(0.5);
  EXPECT_EQ(seen.begins.size(), 1);
  EXPECT_THAT(seen.ends, IsEmpty());
  world.remove_body(ship);
  const BodyId heir = add(world, Sphere{1}, {.position = {99, 0, 0}});
  EXPECT_FALSE(world.has_rail(heir));
  fly(0.5);
  ASSERT_EQ(seen.ends.size(), 1);
  EXPECT_EQ(seen.ends[0].b.body, ship);
}

TEST_F(OnARail, ABodyTakesOffFromAPileAndFallsWhenItLeavesTheRail) {
  add(world, Box{{9, 1, 9}}, {.type = BodyType::fixed, .position = {0, -1, 0}});
  const BodyId ship = add(world, Box{{1, 1, 1}});
  add(world, Box{{2, 1, 2}}, {.position = {0, 1, 0}});
  run(world, 2);
  ASSERT_TRUE(world.is_asleep(ship));
  world.set_rail(ship, {.throttle = 0});
  EXPECT_EQ(world.type(ship), BodyType::kinematic);
  fly(0.5);
  EXPECT_EQ(seen.ends.size(), 2);  // Both its contacts start afresh.
  EXPECT_EQ(seen.begins.size(), 2);
  world.set_rail_throttle(ship, 50);
  run(world, 1);
  const DVec3 from = world.pose(ship).position;
  world.remove_rail(ship);
  run(world, 1);
  EXPECT_THAT(world.pose(ship).position - from, IsNear(DVec3{0, -g / 2, 50}, 1e-6));
  EXPECT_THAT(world.events().rail_moves, IsEmpty());
}

TEST(RailWorld, RandomPlayRepeatsAfterARestoreOnAnyThreadsAndVectors) {
  const auto play = [](World& world, std::uint32_t seed) {
    Random random(seed);
    const std::vector<BodyId> bodies = world.bodies();
    std::size_t events = 0;
    for (int step = 0; step < 90; ++step) {
      const BodyId body = bodies[random.below(20)];
      if (!world.has_rail(body)) {
        world.set_rail(body, Rail({.throttle = 30}, circle(40, 8)), random.uniform(0, 250));
      } else if (random.below(6) == 0) {
        world.remove_rail(body);
      } else {
        world.set_rail_input(body,
                             {random.below(2) == 0, random.below(3) == 0, random.uniform(-1, 1)});
      }
      world.step(step_length(30));
      for (const ContactEvent& event : world.events().begins)
        events = events * 31 + event.a.part.index;
    }
    return std::pair(world.hash(), events);
  };
  World first({.threads = 1});
  Random random(1);
  for (int i = 0; i < 60; ++i) {
    add(first, Box{{6, 6, 6}},
        {.type = i < 40 ? BodyType::dynamic : BodyType::fixed,
         .position = {random.uniform(0, 80), random.uniform(-5, 5), random.uniform(-40, 40)}});
  }
  play(first, 2);
  const Snapshot saved = first.snapshot();
  const auto expected = play(first, 3);
  for (const Simd simd : supported_targets()) {
    World other({.threads = 2, .simd = simd});
    other.restore(saved);
    EXPECT_EQ(play(other, 3), expected);
  }
}

TEST_F(OnARail, BadInputIsRefusedAndTheHashCoversTheRest) {
  const BodyId ship = ride(Sphere{1}), rock = wall(50);
  const ShapeId sheet = world.add_shape(HeightField{2, 2, 1, {0, 0, 0, 0}});
  std::uint64_t hash = world.hash();
  EXPECT_THAT([&] { world.add_part(ship, {sheet}); }, refuses("has no volume"));
  EXPECT_THAT([&] { world.set_rail(rock); }, refuses("static body cannot ride"));
  EXPECT_THAT([&] { world.set_rail_input(rock, boost); }, refuses("not on a rail"));
  EXPECT_THAT([&] { world.set_rail(ship, {.boost_factor = 0.5}); }, refuses("boost_factor"));
  EXPECT_THAT([&] { world.set_rail(ship, Rail({}), NAN); }, refuses("distance must be finite"));
  EXPECT_THAT([&] { world.set_rail_input(ship, {.boost = true, .up = NAN}); }, refuses("up must"));
  EXPECT_THAT([&] { world.set_rail_throttle(ship, -1); }, refuses("throttle must be from 0"));
  EXPECT_THAT([&] { world.set_rail_state(ship, {.meter = 2}); }, refuses("meter must be"));
  EXPECT_THAT([&] { world.set_pose(ship, {}); }, refuses("is on a rail"));
  EXPECT_EQ(world.hash(), hash);

  const auto changed = [&] { return std::exchange(hash, world.hash()) != world.hash(); };
  world.set_rail_input(ship, boost);
  EXPECT_TRUE(changed());
  world.set_rail(ship, Rail({.kick = 0.9}));
  EXPECT_TRUE(changed());
  world.set_rail(ship, Rail({.kick = 0.9}, RailPath({.points = {{0, 0, 0}, {0, 0, 2}}})));
  EXPECT_TRUE(changed());
}

}  // namespace
}  // namespace keel
