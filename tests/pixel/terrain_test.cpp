#include <utility>

#include "pixel/fixture.h"

namespace keel::pixel {
namespace {

TEST(PixelTerrain, DigAndFillCoverTheAreaOfTheirBrush) {
  World world = world_with(Bitmap(200, 200, earth));
  const std::size_t disc = world.dig({{5, 5}, 2});
  EXPECT_NEAR(disc, pi * 40 * 40, 30);
  EXPECT_EQ(world.material_at({5, 5}), air);
  EXPECT_EQ(world.fill({{5, 5}, 3}, sand), disc);
  EXPECT_NEAR(world.dig({{2, 1}, 0.5, Vec2{8, 1}}), 120 * 20 + pi * 100, 10);
  EXPECT_EQ(world.dig({{5, 5}, 3}, 50), disc) << "enough for sand, and not for earth";
}

TEST(PixelTerrain, OnlyFillingWithAirRemovesWhatIsUnbreakable) {
  World world = world_with(field());
  EXPECT_EQ(world.dig({{5, 1}, 1}), 0);
  EXPECT_EQ(world.blast({.center = {5, 1}, .impulse = 1e30}), 0);
  EXPECT_GT(world.fill({{5, 1}, 1}, air), 0);
}

TEST(PixelTerrain, ABlastReachesAsFarAsItsImpulseAndNotBehindBedrock) {
  Bitmap map(200, 200, earth);
  World open = world_with(map);
  // 140 falls to earth's 70 at half the radius.
  EXPECT_NEAR(open.blast({.center = {5, 5}, .radius = 2, .impulse = 140}), pi * 20 * 20, 15);
  map.fill({100, 0, 1, 200}, bedrock);
  World walled = world_with(map);
  walled.blast({.center = {4.8, 5}, .radius = 2});
  EXPECT_EQ(walled.material_at({4.9, 5}), air);
  EXPECT_EQ(walled.terrain({101, 0, 99, 200}), Bitmap(99, 200, earth));
}

TEST(PixelTerrain, TheChangedRectanglesKeepARenderersCopyRight) {
  World world = world_with(field(sand), {.wrap_x = true});
  Bitmap copy(400, 300, metal);
  const auto redraw = [&] {
    int area = 0;
    for (const Rect& rect : world.take_changes()) {
      const Bitmap part = world.terrain(rect);
      for (int i = 0; i < rect.width * rect.height; ++i) {
        copy(rect.x + i % rect.width, rect.y + i / rect.width) = part.pixels[i];
      }
      area += rect.width * rect.height;
    }
    EXPECT_TRUE(copy == world.terrain());
    return area;
  };
  redraw();
  const Snapshot start = world.snapshot();
  world.blast({.center = {0, 1}, .radius = 0.5, .speed = 5});
  EXPECT_LE(redraw(), 20 * 10);
  run(world, 60);
  redraw();
  world.restore(start);
  redraw();
  EXPECT_EQ(redraw(), 0);
}

TEST(PixelTerrain, ARayStopsAtTheFirstFaceOfTerrainOrSprite) {
  World world = world_with(field(stone), {.wrap_x = true});
  const auto floor = world.cast_ray({19, 5}, {27, -3});
  ASSERT_TRUE(floor);
  EXPECT_THAT(floor->point, IsAt(Vec2{23, 1}, 1e-5));
  EXPECT_EQ(floor->normal, (Vec2{0, 1}));
  EXPECT_EQ(floor->material, stone);
  EXPECT_FALSE(world.cast_ray({1, 5}, {500, 5}));
  EXPECT_EQ(world.cast_ray({1, 0.5}, {1, 9})->fraction, 0);

  const SpriteId crate = add_crate(world, {.position = {0, 5}, .angle = 30 * degree, .layers = 2});
  const auto side = world.cast_ray({12, 5}, {40, 5});
  ASSERT_TRUE(side);
  EXPECT_EQ(side->sprite, crate);
  EXPECT_NEAR(side->point.x, 20 - 0.5 / std::cos(30 * degree), 1e-4);
  EXPECT_THAT(side->normal, IsAt(Vec2{-std::cos(30 * degree), -0.5}, 1e-9));
  EXPECT_FALSE(world.cast_ray({12, 5}, {40, 5}, 1));
  EXPECT_FALSE(world.cast_ray({12, 5}, {40, 5}, all_layers, crate));
}

TEST(PixelTerrain, WhatIsCutOffFallsAsASpriteAndKeepsItsMass) {
  Bitmap map = field();
  map.fill({100, 20, 4, 60}, wood);
  map.fill({100, 80, 60, 10}, stone);
  map.fill({300, 100, 20, 20}, stone);  // It floats from the start, and nothing cuts it.
  World world = world_with(map);
  world.dig({{6, 4}, 0.2});
  run(world, 1);
  EXPECT_EQ(world.sprite_count(), 0) << "a notch cuts nothing off";
  world.dig({{6, 3.5}, 0.2, Vec2{6, 5}});
  const double mass = world.ground_mass();
  run(world, 1);
  ASSERT_EQ(world.events().fragments.size(), 1);
  const SpriteId slab = world.events().fragments[0].sprite;
  EXPECT_NEAR(world.sprite(slab).mass, 36 * 10 * 2600 * px * px * px, 1e-6);
  run(world, 150);
  EXPECT_NEAR(world.sprite(slab).position.y, 1.25, 0.1 * px);
  EXPECT_EQ(world.ground_mass(), mass);
  EXPECT_EQ(world.material_at({15.5, 5.5}), stone);
}

TEST(PixelTerrain, ALongBeamFallsWhenItsLastSupportIsCut) {
  Bitmap map(1100, 100);
  map.fill({0, 0, 1100, 10}, earth);
  map.fill({50, 60, 1000, 6}, wood);
  for (const int x : {50, 1046}) map.fill({x, 10, 4, 50}, wood);
  World world = world_with(map);
  world.dig({{2.6, 2}, 0.3});
  run(world, 1);
  EXPECT_EQ(world.sprite_count(), 0);
  world.dig({{52.4, 2}, 0.3});
  run(world, 1);
  ASSERT_EQ(world.sprite_count(), 1);
  EXPECT_EQ(world.bitmap(world.sprites()[0]).width, 1000);
}

TEST(PixelTerrain, OfLandThatFloatsTheLargestPieceStaysUnlessAnotherIsAnchored) {
  for (const MaterialIndex tip : {stone, bedrock}) {
    Bitmap map(403, 200);
    map.fill({0, 100, 40, 20}, stone);
    map.fill({343, 100, 60, 20}, stone);
    map.fill({38, 108, 2, 2}, tip);
    World world = world_with(map, {.wrap_x = true});
    world.dig({{19, 5.5}, 0.3});
    world.blast({.center = {18, 6}, .radius = 0.4});
    run(world, 1);
    EXPECT_EQ(world.sprite_count(), 0) << "a hollow and a notch cut nothing off";
    for (const double x : {0.5, 1.3}) world.dig({{x, 4}, 0.1, Vec2{x, 7}});
    run(world, 1);
    EXPECT_EQ(world.sprite_count(), 2);
    EXPECT_EQ(world.material_at({0.1, 5.5}), tip == stone ? stone : air);
    EXPECT_EQ(world.material_at({1.7, 5.5}), tip == stone ? air : stone);
  }
}

/// Whether all that is solid is joined to the map's edge.
bool is_all_grounded(Bitmap map) {
  std::vector<std::pair<int, int>> open;
  const auto take = [&](int x, int y) {
    if (map.contains(x, y) && std::exchange(map(x, y), air) != air) open.emplace_back(x, y);
  };
  for (int i = 0; i < map.width; ++i) {
    for (const int side : {0, map.width - 1}) take(i, side), take(side, i);
  }
  while (!open.empty()) {
    const auto [x, y] = open.back();
    open.pop_back();
    for (int i = 0; i < 9; ++i) take(x + i % 3 - 1, y + i / 3 - 1);
  }
  return count_of(map, air) == map.pixels.size();
}

TEST(PixelTerrain, RandomDiggingDropsAllThatItCutsOffAndNothingElse) {
  Random random(6);
  std::size_t pieces = 0;
  for (int trial = 0; trial < 12; ++trial) {
    World world = world_with(Bitmap(60, 60, earth), {.gravity = {}, .debris = false});
    for (int round = 0; round < 6; ++round) {
      const auto place = [&] { return Vec2{random.uniform(0, 3), random.uniform(0, 3)}; };
      for (int i = 0; i < 5; ++i)
        world.dig({place(), random.uniform(0.02f, 0.08f), place()}, forever, 0);
      const Bitmap before = world.terrain();
      run(world, 1);
      ASSERT_TRUE(is_all_grounded(world.terrain())) << trial;
      ASSERT_EQ(is_all_grounded(before), before == world.terrain()) << trial;
      pieces += world.sprite_count();
      for (const SpriteId id : world.sprites()) world.remove_sprite(id);
    }
  }
  EXPECT_GT(pieces, 50);
}

TEST(PixelTerrain, AnIslandThatFallsOffTheMapCrumblesAtItsEdge) {
  Bitmap map(100, 100);
  map.fill({40, 50, 20, 50}, earth);
  World world = world_with(map);
  world.dig({{1, 3.5}, 0.1, Vec2{4, 3.5}});
  const double mass = world.ground_mass();
  run(world, 120);
  EXPECT_EQ(world.sprite_count(), 0);
  EXPECT_EQ(world.material_at({2.5, 0}), earth);
  EXPECT_EQ(world.ground_mass(), mass);
}

TEST(PixelWorld, BadInputIsRefusedAndChangesNothing) {
  World world = world_with(field());
  const SpriteId crate = add_crate(world, {.position = {5, 5}});
  const std::uint64_t before = world.hash();
  EXPECT_THAT([] { return Bitmap(16'385, 1); }, refuses("width must be from 1 to 16384"));
  EXPECT_THAT([&] { world.add_shape(Bitmap(4, 4)); }, refuses("no solid pixel"));
  EXPECT_THAT([&] { world.add_shape(Bitmap(2000, 4, wood)); }, refuses("1 to 1024"));
  EXPECT_THAT([&] { world.set_terrain(Bitmap(400, 300, 77)); }, refuses("77 is not a material"));
  EXPECT_THAT([&] { world.set_terrain(Bitmap(4, 4)); }, refuses("size cannot change"));
  EXPECT_THAT([&] { world.add_particle({.position = {NAN, 0}}); }, refuses("position"));
  EXPECT_THAT([&] { world.add_particle({.mass = 0}); }, refuses("mass"));
  EXPECT_THAT([&] { world.add_sprite({}); }, refuses("shape id is empty"));
  EXPECT_THAT([&] { world.dig({{1, 1}, -1}); }, refuses("radius"));
  EXPECT_THAT([&] { world.apply_impulse(crate, {1e9, 0}); }, refuses("impulse, for this mass,"));
  EXPECT_THAT([&] { world.aim(crate, 1); }, refuses("not an attachment"));
  EXPECT_THAT([&] { world.add_material({.penetration_impulse = -1}); },
              refuses("penetration_impulse"));
  EXPECT_EQ(world.hash(), before);
  world.remove_sprite(crate);
  EXPECT_THAT([&] { world.sprite(crate); }, refuses("stale"));
}

}  // namespace
}  // namespace keel::pixel
