// What must hold whatever happens.
#include <utility>

#include "pixel/cave.h"
#include "pixel/fixture.h"
#include "support/allocations.h"

namespace keel::pixel {
namespace {

Vec2 any_velocity(Random& random, float low, float high) {
  const double speed = low * std::pow(high / low, random.uniform(0, 1)),
               angle = random.uniform(0, 6.3f);
  return Vec2{std::cos(angle), std::sin(angle)} * speed;
}

TEST(PixelGuarantees, NothingLeavesARingOfUnbreakablePixelsThatTouchOnlyAtCorners) {
  Bitmap map(161, 161);
  const auto is_inside = [](int x, int y) { return std::hypot(x - 80, y - 80) < 69; };
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      const bool borders =
          is_inside(x - 1, y) || is_inside(x + 1, y) || is_inside(x, y - 1) || is_inside(x, y + 1);
      if (borders && !is_inside(x, y)) map(x, y) = bedrock;
    }
  }
  World world = world_with(map);
  const MaterialIndex lively = world.add_material({900, 0.1f, 0.1f, 0.95f});
  Random random(1);
  const Vec2 middle{80.5 * px, 80.5 * px};
  for (int i = 0; i < 300; ++i) {
    world.add_particle(
        {.position = middle, .velocity = any_velocity(random, 1, 70'000), .material = lively});
  }
  for (int i = 0; i < 12; ++i) {
    add_crate(world,
              {.position = middle,
               .velocity = any_velocity(random, 1, 70'000),
               .spin = random.uniform(-300, 300)},
              lively, 3 + i);
  }
  for (int step = 0; step < 60; ++step) {
    run(world, 1);
    std::vector<Vec2> points;
    for (const ParticleId id : world.particles()) points.push_back(world.particle(id).position);
    for (const SpriteId id : world.sprites()) {
      for (const Vec2 atom : atom_positions(world, id)) points.push_back(atom);
    }
    for (const Vec2 point : points) ASSERT_LT(length(point - middle), 69.8 * px) << step;
  }
  EXPECT_EQ(world.particle_count() + world.sprite_count(), 312);
}

TEST(PixelGuarantees, NoHitOnRoughTerrainGainsEnergy) {
  Bitmap map = make_cave(256, 256, 64, 3);
  for (MaterialIndex& pixel : map.pixels)
    pixel = pixel == stone ? bedrock : pixel == earth ? snow : air;
  Random random(2);
  World world = world_with(
      map, {.gravity = {}, .wrap_x = true, .wrap_y = true, .debris = false, .islands = false});
  world.fill({{6, 6}, 1}, air);
  const MaterialIndex lively = world.add_material({900, 0.8f, 0.8f, 1});
  std::vector<double> energies(40, INFINITY);
  for (int i = 0; i < 20; ++i) {
    world.add_particle({.position = {6, 6},
                        .velocity = any_velocity(random, 5, 100),
                        .mass = 1,
                        .material = lively,
                        .mask = 0});
    add_crate(world,
              {.position = {6, 6}, .velocity = any_velocity(random, 5, 100), .spin = 9, .mask = 0},
              lively, 12);
  }
  for (int step = 0; step < 100; ++step) {
    run(world, 1);
    auto last = energies.begin();
    const auto check = [&](double energy) {
      return energy <= std::exchange(*last++, energy) * (1 + 1e-6) + 1e-9;
    };
    for (const SpriteId id : world.sprites())
      ASSERT_TRUE(check(kinetic_energy(world.sprite(id)))) << step;
    for (const ParticleId id : world.particles())
      ASSERT_TRUE(check(length(world.particle(id).velocity)));
  }
}

/// A blast in sand under a few crates, with bullets flying in, `x` metres along.
World battle(WorldDef def, double x, int bullets, int pebbles = 0) {
  def.wrap_x = true;
  Bitmap map(403, 200);
  map.fill({0, 0, 403, 60}, sand);
  World world = world_with(map, def);
  Random random(4);
  for (int i = 0; i < 8; ++i)
    add_crate(world, {.position = {x + i % 4 * 0.7 - 1, 3.3 + (i >= 4) * 0.7}}, wood, 12);
  for (int i = 0; i < pebbles; ++i) {  // Enough to be shared among tasks.
    add_crate(world, {.position = {x + 3 + i % 35 * 0.2, 3.1 + (i >= 35) * 0.3}}, stone, 4);
  }
  for (int i = 0; i < bullets; ++i) {
    world.add_particle({.position = {x - 2, 7},
                        .velocity = any_velocity(random, 5, 200),
                        .sharpness = i % 20 == 0 ? 200.0f : 1});
  }
  world.blast({.center = {x, 2.8}, .radius = 1.5, .impulse = 150, .speed = 10});
  return world;
}

TEST(PixelGuarantees, TheHashIsTheSameOnAnyThreadsAndTargetAndAfterARestore) {
  World plain = battle({.simd = Simd::scalar}, 10, 8500, 70);
  run(plain, 8);
  const Snapshot middle = plain.snapshot();
  const std::uint64_t halfway = plain.hash();
  run(plain, 25);
  const std::uint64_t end = plain.hash();
  EXPECT_NE(end, halfway);
  for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
    if (!is_supported(simd)) continue;
    World world = battle({.threads = 3, .simd = simd}, 10, 8500, 70);
    run(world, 33);
    EXPECT_EQ(world.hash(), end) << name_of(simd);
  }
  World other;
  for (World* world : {&plain, &other}) {
    world->restore(middle);
    EXPECT_EQ(world->hash(), halfway);
    run(*world, 25);
    EXPECT_EQ(world->hash(), end);
  }
}

TEST(PixelGuarantees, ABattleOnTheSeamIsTheSameAsOneInTheMiddle) {
  World middle = battle({}, 10, 300), seam = battle({}, 0, 300);
  run(middle, 90);
  run(seam, 90);
  EXPECT_TRUE(middle.terrain() == seam.terrain({-200, 0, 403, 200}));
  ASSERT_EQ(middle.sprites(), seam.sprites());
  for (const SpriteId id : middle.sprites()) {
    EXPECT_EQ(middle.sprite(id).velocity, seam.sprite(id).velocity);
    EXPECT_EQ(middle.sprite(id).angle, seam.sprite(id).angle);
  }
}

TEST(PixelGuarantees, NothingEndsAStepInsideTerrainWhileDebrisSettles) {
  World world = battle({}, 10, 100);
  // A point may touch a face, and metres round.
  const auto is_buried = [&](Vec2 p) {
    return std::ranges::none_of(std::array<Vec2, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
                                [&](Vec2 way) { return world.material_at(p + way * 1e-5) == air; });
  };
  for (int step = 0; step < 200; step += 4) {
    run(world, 4);
    for (const ParticleId id : world.particles())
      ASSERT_FALSE(is_buried(world.particle(id).position)) << step;
    for (const SpriteId id : world.sprites()) {
      for (const Vec2 atom : atom_positions(world, id)) ASSERT_FALSE(is_buried(atom)) << step;
    }
  }
}

TEST(PixelGuarantees, AStepAllocatesNothingOnceItsPoolsHaveGrown) {
  World world = world_with(field(), {.sleep = false});
  for (int i = 0; i < 4; ++i) add_crate(world, {.position = {5, 1.6 + 1.1 * i}});
  for (int i = 0; i < 50; ++i) world.add_particle({.position = {4 + 0.05 * i, 7}});
  const Snapshot start = world.snapshot();
  run(world, 90);
  world.restore(start);
  const std::size_t before = allocation_count();
  run(world, 90);
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace keel::pixel
