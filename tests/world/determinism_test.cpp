#include <cfenv>

#include "support/worlds.h"

namespace keel {
namespace {

/// Bodies of several kinds in, on and above a rough sea, and crowded enough to collide.
World busy_world(const WorldDef& def = {}) {
  World world(def);
  world.set_sea(
      {.wave_height = 3, .wave_period = 6, .swell_height = 1, .depth = 40, .current = {1, 0, 0}});
  const ShapeId shapes[] = {world.add_shape(Box{{2, 1, 4}}), world.add_shape(Sphere{0.7f}),
                            world.add_shape(Capsule{0.5f, 3})};
  Random random(5);
  for (int i = 0; i < 150; ++i) {
    BodyDef body{.shape = shapes[i % 3],
                 .position = to_double(random.vector(15)),
                 .rotation = random.rotation(),
                 .spin = random.vector(i % 7 == 0 ? 60.0f : 1.0f),
                 .force = random.vector(100),
                 .damping = i % 4 == 0 ? 0.5f : 0};
    if (i % 10 == 0) body.parts.push_back({.shape = shapes[0], .position = {3, 0, 0}});
    world.add_body(body);
  }
  return world;
}

/// Steps, changes the weather, and removes and adds bodies.
std::uint64_t play(World& world) {
  run(world, 0.25);
  SeaDef storm = world.sea()->def();
  storm.wave_height = 5;
  world.blend_sea(storm, from_seconds(0.4));
  world.remove_body(world.bodies()[17]);
  world.apply_world_impulse(add(world, Box{{1, 2, 3}}), {500, 0, 0});
  std::size_t hits = 0;
  run(world, 0.5, 60, [&] { hits += world.events().hits.size(); });
  EXPECT_GT(hits, 0u);
  return world.hash();
}

std::uint64_t play_fresh(const WorldDef& def) {
  World world = busy_world(def);
  return play(world);
}

TEST(Determinism, EveryThreadCountAndVectorTargetGivesOneHash) {
  const std::uint64_t expected = play_fresh({.threads = 1});
  for (const Simd simd : supported_targets()) {
    EXPECT_EQ(play_fresh({.threads = 2, .simd = simd}), expected) << name_of(simd);
  }
  EXPECT_EQ(play_fresh({.threads = 7}), expected);
}

TEST(Determinism, AGamesOwnJobSystemGivesThatHashInAnyOrder) {
  struct Backwards : TaskSystem {
    int jobs = 0;
    void run(const Job& job) override {
      ++jobs;
      for (std::size_t i = job.count; i-- > 0;) job(i);
    }
  } tasks;
  EXPECT_EQ(play_fresh({.tasks = &tasks}), play_fresh({}));
  EXPECT_GT(tasks.jobs, 0);
}

TEST(Determinism, TheHostsRoundingModeMakesNoDifferenceAndIsKept) {
  World world = busy_world(), other = busy_world();
  const Time dt = step_length(60);
  std::fesetround(FE_UPWARD);
  world.step(dt);
  const int mode = std::fegetround();
  std::fesetround(FE_TONEAREST);
  other.step(dt);
  EXPECT_EQ(mode, FE_UPWARD);
  EXPECT_EQ(world.hash(), other.hash());
}

TEST(Determinism, RestoringAndRunningAgainGivesTheSameHash) {
  World world = busy_world();
  run(world, 0.2);
  const std::uint64_t at_snapshot = world.hash();
  const Snapshot snapshot = world.snapshot();
  const std::uint64_t expected = play(world);
  EXPECT_NE(expected, at_snapshot);

  world.remove_sea();
  world.restore(snapshot);
  EXPECT_EQ(world.hash(), at_snapshot);
  EXPECT_EQ(play(world), expected);

  world = World();  // The snapshot alone now keeps the shapes alive.
  world.restore(snapshot);
  EXPECT_EQ(play(world), expected);
}

}  // namespace
}  // namespace keel
