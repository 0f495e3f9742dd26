#include "pixel/fixture.h"

namespace keel::pixel {
namespace {

struct Armed {
  SpriteId body, arm, gun;
};

/// A 60 kg crate, with a 10 kg arm a metre long on its right, and a 10 kg gun at the end of that.
Armed add_armed(World& world, Vec2 position) {
  const SpriteId body = add_crate(world, {.position = position, .mass = 60});
  const ShapeId bar = world.add_shape(Bitmap(20, 2, bedrock));
  AttachmentDef def{.parent = body,
                    .shape = bar,
                    .anchor = {0.5, 0},
                    .pivot = {-0.5, 0},
                    .mass = 10,
                    .strength = 30};
  const SpriteId arm = def.parent = world.attach(def);
  def.strength = forever;
  return {body, arm, world.attach(def)};
}

TEST(PixelActors, NestedAttachmentsShareTheirMassAimAndMirror) {
  World world = world_with(field(), {.gravity = {}});
  const auto [body, arm, gun] = add_armed(world, {10, 5});
  EXPECT_NEAR(world.sprite(body).mass, 80, 1e-9);
  EXPECT_THAT(world.sprite(body).center_of_mass, IsAt(Vec2{10 + 30.0 / 80, 5}, 1e-5));
  EXPECT_NEAR(world.sprite(body).inertia, 10 + 20 * 1.01 / 12 + 10 + 40 - 30.0 * 30 / 80, 1e-4);
  world.aim(arm, pi / 2);
  world.aim(gun, -pi / 2);
  run(world, 1);
  EXPECT_THAT(world.sprite(gun).position, IsAt(Vec2{11, 6}, 1e-5));
  world.set_mirrored(body, true);
  run(world, 1);
  EXPECT_THAT(world.sprite(gun).position, IsAt(Vec2{9, 6}, 1e-5));
  world.apply_impulse(gun, {80, 0});
  EXPECT_THAT(world.sprite(body).velocity, IsAt(Vec2{1, 0}, 1e-9));
}

TEST(PixelActors, TerrainStopsAnAimAndAMirroring) {
  Bitmap map = field();
  map.fill({180, 0, 1, 300}, bedrock);
  World world = world_with(map, {.gravity = {}});
  const auto [body, arm, gun] = add_armed(world, {10, 2});
  world.aim(arm, -pi / 2);
  world.set_mirrored(body, true);
  run(world, 5);
  EXPECT_NEAR(world.sprite(arm).angle, -25 * degree, 6 * degree);  // The tip lands at 30°.
  EXPECT_FALSE(world.sprite(body).mirrored);
}

TEST(PixelActors, AHardHitTearsOffTheNearestWeakJointAndKeepsMomentum) {
  World world = world_with(field(), {.gravity = {}});
  const auto [body, arm, gun] = add_armed(world, {10, 5});
  const ParticleId soft =
      world.add_particle({.position = {12, 6}, .velocity = {0, -100}, .mass = 1e-4f});
  run(world, 1);
  EXPECT_EQ(world.events().hits.at(0).target, gun);
  EXPECT_EQ(world.sprite(arm).parent, body);
  world.remove_particle(soft);
  const Vec2 before = world.sprite(body).velocity * 80 + Vec2{0, -100};
  const ParticleId hard =
      world.add_particle({.position = {12, 6}, .velocity = {0, -100}, .mass = 1});
  run(world, 1);
  EXPECT_FALSE(world.sprite(arm).parent);
  EXPECT_EQ(world.sprite(gun).parent, arm);
  EXPECT_NEAR(world.sprite(body).mass, 60, 1e-9);
  EXPECT_THAT(world.sprite(body).velocity * 60 + world.sprite(arm).velocity * 20 +
                  world.particle(hard).velocity,
              IsAt(before, 1e-4));
  world.remove_sprite(arm);
  EXPECT_FALSE(world.contains(gun));
}

/// 80 kg, with its middle 0.85 m above its feet.
SpriteId add_walker(World& world, Vec2 position, std::vector<SpriteId>& legs) {
  const SpriteId body = add_crate(world, {.position = position, .mass = 70}, metal, 10);
  const ShapeId leg = world.add_shape(Bitmap(2, 12, metal));
  for (const double x : {-0.1, 0.1}) {
    legs.push_back(world.attach({.parent = body,
                                 .shape = leg,
                                 .anchor = {x, -0.25},
                                 .pivot = {0, 0.3},
                                 .mass = 5,
                                 .solid = false}));
    world.set_limb(legs.back(), {});
  }
  return body;
}

TEST(PixelActors, LimbsCarryABodyUpStepsAndDropItWhenTheyAreGone) {
  Bitmap map = field();
  for (int step = 0; step < 5; ++step) map.fill({100 + 12 * step, 20 + 4 * step, 300, 4}, stone);
  World world = world_with(map);
  std::vector<SpriteId> legs;
  const SpriteId body = add_walker(world, {3, 2}, legs);
  run(world, 90);
  EXPECT_THAT(world.sprite(body).position, IsAt(Vec2{3, 1.85}, 0.01));
  EXPECT_NEAR(world.foot(legs[0])->y, 1, 1e-4);
  world.walk(body, 1.5);
  run(world, 300);
  EXPECT_THAT(world.sprite(body).position, IsAt(Vec2{3 + 7.5, 2.85}, 0.5));
  EXPECT_NEAR(world.sprite(body).angle, 0, 0.01);
  for (const SpriteId limb : legs) world.remove_sprite(limb);
  run(world, 90);
  EXPECT_NEAR(world.sprite(body).position.y, 2.25, 0.01);
}

TEST(PixelActors, AWalkerCrossesALightPlankAndStandsOnIt) {
  for (const int rate : {30, 60, 240}) {
    Bitmap map = field();
    map.fill({0, 20, 100, 60}, stone);
    map.fill({160, 20, 240, 60}, stone);
    World world = world_with(map);
    const SpriteId plank =
        world.add_sprite({.shape = world.add_shape(Bitmap(90, 2, wood)), .position = {6.5, 4.05}});
    std::vector<SpriteId> legs;
    const SpriteId body = add_walker(world, {3, 4.85}, legs);
    run(world, rate, rate);
    world.walk(body, 1.5);
    while (world.sprite(body).position.x < 6.4 && world.time() < step_length(0.2))
      run(world, 1, rate);
    world.walk(body, 0);
    run(world, 2 * rate, rate);
    EXPECT_THAT(world.sprite(body).position, IsAt(Vec2{6.5, 4.95}, 0.3)) << rate;
    EXPECT_NEAR(world.foot(legs[0])->y, 4.1, 0.01);
    EXPECT_LT(length(world.sprite(body).velocity), 0.01);
    world.remove_sprite(plank);
    EXPECT_FALSE(world.foot(legs[0]));
  }
}

TEST(PixelActors, WalkingPushesARaftBackAndKeepsMomentum) {
  World world({.threads = 1});
  const MaterialIndex ice = world.add_material({900, 0, 0, 0});
  world.set_terrain(field(ice));
  const SpriteId raft = world.add_sprite(
      {.shape = world.add_shape(Bitmap(200, 4, wood)), .position = {10, 1.1}, .mass = 160});
  std::vector<SpriteId> legs;
  const SpriteId body = add_walker(world, {8, 2.05}, legs);
  world.walk(body, 1.5);
  run(world, 90);
  EXPECT_NEAR(world.sprite(body).velocity.x, 1, 0.01);
  EXPECT_NEAR(world.sprite(raft).velocity.x, -0.5, 0.01);
}

}  // namespace
}  // namespace keel::pixel
