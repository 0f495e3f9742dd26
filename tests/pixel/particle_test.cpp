#include "pixel/fixture.h"

namespace keel::pixel {
namespace {

TEST(PixelParticles, ABulletLosesOnePenetrationImpulseToEachPixel) {
  Bitmap map(400, 100);
  map.fill({100, 0, 3, 100}, wood);
  map.fill({200, 0, 100, 100}, earth);
  World world = world_with(map, {.gravity = {}, .debris = false});
  // Mass × speed × sharpness is 579.5. Wood takes 3 × 60, and earth then 5 × 70.
  const ParticleId bullet = world.add_particle(
      {.position = {1, 2.52}, .velocity = {305, 0}, .mass = 0.1f, .sharpness = 19, .tag = 7});
  run(world, 1);
  EXPECT_NEAR(world.particle(bullet).velocity.x, 305 - 3 * 60 / 1.9, 1e-3);
  ASSERT_EQ(world.events().hits.size(), 3);
  const Hit hit = world.events().hits[0];
  EXPECT_TRUE(hit.penetrated && hit.particle == bullet && hit.tag == 7 && hit.material == wood);
  EXPECT_THAT(hit.point, IsAt(Vec2{5, 2.52}, 1e-4));
  EXPECT_THAT(hit.impulse, IsAt(Vec2{-60.0 / 19, 0}, 1e-6));
  run(world, 10);
  EXPECT_EQ(count_of(map, earth) - count_of(world.terrain(), earth), 5);
}

TEST(PixelParticles, ABounceHasRestitutionAndCoulombFriction) {
  World world = world_with(field(), {.gravity = {}});
  const MaterialIndex rubber = world.add_material({1000, 0.15f, 0.15f, 0.5f});
  const auto ball =
      world.add_particle({.position = {5, 1.1}, .velocity = {20, -10}, .material = rubber});
  run(world, 1);
  const double friction = std::sqrt(0.15 * 0.6);
  EXPECT_THAT(world.particle(ball).velocity, IsAt(Vec2{20 - friction * 15, 5}, 1e-4));
  EXPECT_NEAR(world.particle(ball).position.y, 1 + 5 * (1.0 / 60 - 0.01), 1e-4);
}

TEST(PixelParticles, ASlopeDeflectsAsASlopeAndNotAsStairs) {
  Bitmap map(100, 100);
  for (int x = 0; x < 100; ++x) map.fill({x, 0, 1, x}, bedrock);
  World world = world_with(map, {.gravity = {}});
  const MaterialIndex ideal = world.add_material({1000, 0, 0, 1});
  const auto ball =
      world.add_particle({.position = {2.52, 3}, .velocity = {0, -10}, .material = ideal});
  run(world, 6);
  EXPECT_THAT(world.particle(ball).velocity, IsAt(Vec2{-10, 0}, 1e-4));
}

TEST(PixelParticles, OneSlidesToAStopInTheDistanceThatFrictionGives) {
  World world = world_with(field());
  const auto puck =
      world.add_particle({.position = {2, 1}, .velocity = {6, 0}, .material = bedrock});
  run(world, 120);
  EXPECT_NEAR(world.particle(puck).position.x - 2, 36 / (2 * 0.6 * g), 0.06);
  EXPECT_EQ(world.particle(puck).velocity, Vec2{});
}

TEST(PixelParticles, DebrisSettlesAndTheGroundKeepsItsMassExactly) {
  World world = world_with(field(sand));
  const double mass = world.ground_mass();
  const std::size_t dug = world.blast({.center = {0.5, 1}, .radius = 0.9, .speed = 12});
  EXPECT_EQ(world.particle_count(), dug);
  for (int i = 0; i < 8; ++i) {
    EXPECT_EQ(world.ground_mass(), mass);
    run(world, 40);
  }
  EXPECT_EQ(world.particle_count(), 0);
  EXPECT_EQ(count_of(world.terrain(), sand), 400 * 20);
}

TEST(PixelParticles, PouredGrainsMakeAHeapOfFortyFiveDegrees) {
  World world = world_with(field());
  for (int i = 0; i < 400; ++i) {
    world.add_particle({.position = {10.02, 2.1}, .material = sand, .debris = true});
    run(world, 1);
  }
  run(world, 120);
  EXPECT_EQ(world.particle_count(), 0);
  EXPECT_NEAR(world.cast_ray({10.02, 5}, {10.02, 0})->point.y, 1 + 20 * px, 2 * px);
}

TEST(PixelParticles, OneThatIsBuriedComesOutButNotThroughBedrock) {
  Bitmap map = field();
  map.fill({0, 30, 400, 1}, bedrock);
  World world = world_with(map);
  const ParticleId spark = world.add_particle({.position = {5, 1.4}});
  world.fill({{3, 1.2}, 0.3, Vec2{7, 1.2}}, sand);
  run(world, 1);
  EXPECT_EQ(world.material_at(world.particle(spark).position), air);
  EXPECT_LT(world.particle(spark).position.y, 1.5);
}

TEST(PixelParticles, OneThatLiesStillAgesAndFallsWhenItsGroundGoes) {
  World world = world_with(field(earth));
  const ParticleId spent = world.add_particle({.position = {5, 1.1}, .lifetime = 3});
  world.add_particle({.position = {9, 1}, .material = sand, .debris = true});
  run(world, 60);
  EXPECT_EQ(world.particle(spent).velocity, Vec2{});
  EXPECT_NEAR(world.particle(spent).lifetime, 2, 1e-4);
  EXPECT_EQ(world.material_at({9.01, 1.01}), sand);
  world.dig({{5, 1}, 0.5});
  run(world, 60);
  EXPECT_NEAR(world.particle(spent).position.y, 0.5, 1e-4);
  run(world, 61);
  EXPECT_FALSE(world.contains(spent));
}

TEST(PixelParticles, TheyGoWhenTheirLifetimesEndOrFarOutside) {
  World world = world_with(field());
  const ParticleId spark = world.add_particle({.position = {5, 10}, .lifetime = 0.49f});
  const ParticleId stray = world.add_particle({.position = {5, 10}, .velocity = {-1000, 0}});
  run(world, 29);
  EXPECT_TRUE(world.contains(spark));
  run(world, 1);
  EXPECT_FALSE(world.contains(spark) || world.contains(stray));
  EXPECT_NE(world.add_particle({}), spark);
}

TEST(PixelParticles, OneHitsASpriteUnlessItsMaskOrOwnerSaysNot) {
  World world = world_with(field(), {.gravity = {}});
  const SpriteId crate = add_crate(world, {.position = {10, 5}, .layers = 2, .tag = 9}, bedrock);
  const ParticleDef shot{.position = {8, 5.3}, .velocity = {200, 0}, .mass = 1};
  ParticleDef masked = shot, owned = shot;
  masked.mask = 1;
  owned.owner = crate;
  const ParticleId ids[] = {world.add_particle(shot), world.add_particle(masked),
                            world.add_particle(owned)};
  run(world, 1);
  ASSERT_EQ(world.events().hits.size(), 1);
  EXPECT_EQ(world.events().hits[0].target, crate);
  EXPECT_EQ(world.events().hits[0].target_tag, 9);
  for (const ParticleId id : {ids[1], ids[2]}) EXPECT_EQ(world.particle(id).velocity.x, 200);
  const SpriteState s = world.sprite(crate);
  EXPECT_THAT(s.velocity * s.mass + world.particle(ids[0]).velocity, IsAt(Vec2{200, 0}, 1e-4));
  EXPECT_LT(s.spin, 0);
}

TEST(PixelParticles, ABulletHolesASpriteAndCutsItInTwo) {
  World world = world_with(field(), {.gravity = {}});
  const ShapeId plank = world.add_shape(Bitmap(4, 40, wood));
  const SpriteId hit =
      world.add_sprite({.shape = plank, .position = {10, 5}, .mass = 1600, .tag = 3});
  const SpriteId spare = world.add_sprite({.shape = plank, .position = {10, 10}});
  const Snapshot before = world.snapshot();
  world.add_particle({.position = {8, 5.52}, .velocity = {300, 0}, .mass = 0.05f, .sharpness = 50});
  run(world, 1);
  EXPECT_THAT(world.events().holed, testing::ElementsAre(hit));
  ASSERT_EQ(world.events().fragments.size(), 1);
  const SpriteState top = world.sprite(world.events().fragments[0].sprite),
                    rest = world.sprite(hit);
  EXPECT_NEAR(top.mass, 360, 1e-9);
  EXPECT_NEAR(rest.mass, 1200, 1e-9);
  EXPECT_EQ(top.tag, 3);
  EXPECT_THAT(top.position, IsAt(Vec2{10, 6 - 4.5 * px}, 1e-4));
  EXPECT_THAT(rest.position, IsAt(Vec2{10, 5}, 1e-4));
  EXPECT_THAT(rest.center_of_mass, IsAt(Vec2{10, 4.75}, 1e-4));
  EXPECT_EQ(count_of(world.bitmap(spare), wood), 160);
  world.restore(before);
  EXPECT_EQ(count_of(world.bitmap(hit), wood), 160);
}

}  // namespace
}  // namespace keel::pixel
