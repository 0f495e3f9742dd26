// What a game and its renderer ask of a world.
#include "pixel/fixture.h"

namespace keel::pixel {
namespace {

using testing::ElementsAre;

TEST(PixelGame, DiggingCutsASpriteInTwoAndTheNextStepSaysSo) {
  World world = world_with(field(), {.gravity = {}, .wrap_x = true});
  const SpriteId crate = add_crate(world, {.position = {0, 5}, .layers = 2});
  const SpriteId digger = add_crate(world, {.position = {0, 7}});
  const Brush cut{{19.8, 3}, 0.05, Vec2{19.8, 9}};
  EXPECT_EQ(world.dig(cut, 59), 0) << "wood needs 60";
  EXPECT_EQ(world.dig(cut, forever, 1, digger), 0);
  EXPECT_EQ(world.dig(cut, 60, all_layers, digger), 2 * 20);
  EXPECT_NEAR(world.sprite(crate).mass, 13 * 20 * 600 * px * px * px, 1e-9);
  const Snapshot between = world.snapshot();
  for (int replay = 0; replay < 2; ++replay) {
    world.restore(between);
    run(world, 1);
    EXPECT_THAT(world.events().holed, ElementsAre(crate));
    ASSERT_EQ(world.events().fragments.size(), 1);
    EXPECT_THAT(world.sprite(world.events().fragments[0].sprite).position,
                IsAt(Vec2{19.625, 5}, 1e-4));
  }
  run(world, 1);
  EXPECT_TRUE(world.events().holed.empty());
}

TEST(PixelGame, ABlastBreaksSpritesAsItDoesTerrain) {
  const pixel::Blast blast{
      .center = {5, 5}, .radius = 2, .impulse = 120};  // Wood breaks to half way.
  Bitmap map = field();
  map.fill({100, 60, 80, 80}, wood);
  World ground = world_with(map), world = world_with(field());
  const SpriteId block = add_crate(world, {.position = {7, 5}}, wood, 80);
  const SpriteId splinter = add_crate(world, {.position = {4.5, 5}}, wood, 4);
  const std::size_t broken = ground.blast(blast) + 16;
  EXPECT_EQ(world.blast(blast), broken);
  EXPECT_EQ(world.particle_count(), broken);
  EXPECT_GT(world.sprite(block).velocity.x, 0.3) << "though its middle is out of reach";
  run(world, 1);
  EXPECT_THAT(world.events().lost, ElementsAre(splinter));
}

TEST(PixelGame, ABlastThrowsWhatItCannotBreakAndSparesWhatItIsTold) {
  World world = world_with(field(), {.gravity = {}});
  const SpriteId thrown = add_crate(world, {.position = {7, 5}}, bedrock, 2);
  const SpriteId masked = add_crate(world, {.position = {5, 6}, .layers = 2});
  const SpriteId ignored = add_crate(world, {.position = {4, 5}});
  EXPECT_EQ(world.blast({.center = {5, 5}, .radius = 4, .mask = 1, .ignored = ignored}), 0);
  EXPECT_THAT(world.sprite(thrown).velocity, IsAt(Vec2{10, 0}, 0.01));
  for (const SpriteId id : {masked, ignored}) EXPECT_EQ(world.sprite(id).velocity, Vec2{});
}

TEST(PixelGame, DebrisThatLandsOnASpriteEndsAsTerrainBesideIt) {
  World world = world_with(field());
  const SpriteId slab =
      world.add_sprite({.shape = world.add_shape(Bitmap(100, 8, metal)), .position = {10, 1.2}});
  for (int i = 0; i < 60; ++i) {
    world.add_particle({.position = {8 + i * 0.07, 2}, .material = sand, .debris = true});
  }
  run(world, 240);
  EXPECT_EQ(world.particle_count(), 0);
  EXPECT_EQ(count_of(world.terrain(), sand), 60);
  EXPECT_THAT(world.sprite(slab).position, IsAt(Vec2{10, 1.2}, 0.1 * px));
}

TEST(PixelGame, AGrabKeepsPoseAndMomentumAndLetsGoAgain) {
  World world = world_with(field(), {.gravity = {}});
  const SpriteId lander = add_crate(world, {.position = {5, 7}, .angle = 0.3, .mass = 60});
  world.set_mirrored(lander, true);
  run(world, 1);
  const SpriteId cargo =
      add_crate(world, {.position = {5, 5}, .angle = 1, .velocity = {4, 0}, .mass = 20});
  const auto atoms = atom_positions(world, cargo);
  world.grab(lander, cargo);
  EXPECT_THAT(atom_positions(world, cargo)[0], IsAt(atoms[0], 1e-5));
  EXPECT_THAT(world.sprite(lander).velocity, IsAt(Vec2{1, 0}, 1e-9));
  // 15 kg reduced mass, 2 m apart; each crate's own inertia is a sixth of its mass.
  EXPECT_NEAR(world.sprite(lander).spin, 15 * 2 * 4 / (80.0 / 6 + 15 * 4), 1e-4);
  EXPECT_THAT([&] { world.grab(cargo, lander); }, refuses("cannot grab itself"));
  EXPECT_THAT([&] { world.grab(lander, cargo); }, refuses("attachment already"));
  run(world, 30);
  const SpriteState held = world.sprite(cargo);
  world.detach(cargo);
  EXPECT_THAT(world.sprite(cargo).velocity, IsAt(held.velocity, 1e-4));
  EXPECT_FALSE(world.sprite(cargo).mirrored);
}

TEST(PixelGame, ALanderWhoseControlsAreIdleSleepsAndThenLiftsOff) {
  World world = world_with(field());
  const SpriteId lander = add_crate(world, {.position = {5, 1.6}, .mass = 100});
  for (int step = 0; step < 60; ++step) {
    world.set_thrust(lander, {});
    world.set_torque(lander, 0);
    world.set_mass(lander, 60);
    run(world, 1);
  }
  EXPECT_TRUE(world.sprite(lander).asleep && world.sprite(lander).touching);
  world.set_thrust(lander, {0, 60 * (g + 2)});
  run(world, 60);
  EXPECT_NEAR(world.sprite(lander).velocity.y, 2, 1e-6);
  EXPECT_FALSE(world.sprite(lander).touching);
  world.set_torque(lander, 5);
  run(world, 60);
  EXPECT_NEAR(world.sprite(lander).spin, 0.5, 1e-6);
}

TEST(PixelGame, SpritesAreFoundByTheirPixels) {
  World world = world_with(field(), {.wrap_x = true});
  const SpriteId crate = add_crate(world, {.position = {0, 5}});
  EXPECT_THAT(world.sprites_near({19.6, 5.4}, 0), ElementsAre(crate));
  EXPECT_THAT(world.sprites_near({1, 5}, 0.55), ElementsAre(crate));
  EXPECT_TRUE(world.sprites_near({1, 5}, 0.45).empty());
  world.set_layers(crate, 2, all_layers);
  EXPECT_TRUE(world.sprites_near({0, 5}, 1, 1).empty());
}

TEST(PixelGame, ABitmapsKeyFollowsItsHolesThroughARestore) {
  World world = world_with(field());
  const SpriteId crate = add_crate(world, {.position = {5, 5}});
  const std::uint64_t whole = world.sprite(add_crate(world, {.position = {9, 5}})).bitmap_key;
  const Snapshot before = world.snapshot();
  world.dig({{5, 5}, 0.1});
  EXPECT_NE(world.sprite(crate).bitmap_key, whole);
  world.restore(before);
  EXPECT_EQ(world.sprite(crate).bitmap_key, whole);
}

TEST(PixelGame, DotsInAViewRunOnAcrossTheSeam) {
  World world = world_with(field(), {.wrap_x = true});
  for (const double x : {0.5, 10.0, 19.5}) {
    world.add_particle({.position = {x, 5}, .velocity = {1, 2}, .tag = 4});
  }
  std::vector<Dot> dots;
  world.dots(dots);
  EXPECT_EQ(dots.size(), 3);
  world.dots(dots, Rect{-40, 0, 80, 300});
  ASSERT_EQ(dots.size(), 2);
  EXPECT_TRUE(dots[0].x == 0.5f && dots[1].x == -0.5f && dots[1].vy == 2 && dots[1].tag == 4);
}

}  // namespace
}  // namespace keel::pixel
