#include "pixel/cave.h"
#include "pixel/fixture.h"

namespace keel::pixel {
namespace {

/// One call that a game might make, and a step.
void play(World& world, ShapeId shape, Random& random) {
  const auto place = [&] { return Vec2{random.uniform(0, 9), random.uniform(0, 7)}; };
  const auto any = [&](float size) {
    return Vec2{random.uniform(-size, size), random.uniform(-size, size)};
  };
  const std::vector<SpriteId> sprites = world.sprites();
  const SpriteId some = sprites.empty() ? SpriteId{} : sprites[random.below(sprites.size())];
  const bool is_attached = some && world.sprite(some).parent;
  switch (some ? random.below(12) : 0) {
    case 0:
      world.add_sprite(
          {.shape = shape, .position = place(), .velocity = any(40), .spin = any(30).x});
      break;
    case 1:
      world.attach({.parent = some, .shape = shape, .anchor = any(0.4f), .strength = 40});
      break;
    case 2:
      if (is_attached) world.aim(some, any(3).x);
      world.set_mirrored(some, random.below(2) == 0);
      break;
    case 3:
      if (is_attached) world.set_limb(some, {});
      world.walk(some, any(2).x);
      break;
    case 4:
      world.blast({.center = place(), .radius = 0.6});
      break;
    case 5:
      if (is_attached) world.detach(some);
      if (random.below(2) == 0) world.remove_sprite(some);
      break;
    case 6:
      world.apply_impulse(some, any(random.below(8) == 0 ? 3000.0f : 300), place());
      break;
    case 7:
      world.dig({world.sprite(some).position + any(0.2f), 0.04, place()});
      break;
    case 8:
      for (const SpriteId near : world.sprites_near(world.sprite(some).position, 1.5)) {
        const bool are_apart = near != some && !is_attached && !world.sprite(near).parent;
        if (are_apart && random.below(2) == 0) world.grab(some, near, 60);
      }
      break;
    default:
      for (int i = 0; i < 6; ++i) {
        const Vec2 from = any(1);
        world.add_particle({.position = world.sprite(some).position + from,
                            .velocity = from * -200 + any(30),
                            .sharpness = 200,
                            .lifetime = 0.3f});
      }
  }
  world.step(step_length(random.below(20) == 0 ? 10 : 60));
}

TEST(PixelRandomPlay, StaysFiniteAndReplaysAfterEveryRollback) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    World world =
        world_with(make_cave(187, 141, 64, seed), {.wrap_x = seed % 2 == 1, .wrap_y = seed >= 2});
    const ShapeId shape = world.add_shape(Bitmap(9, 3, wood));
    Snapshot start;
    for (std::uint32_t round = 0; round < 3; ++round) {
      world.snapshot(start);
      std::uint64_t hashes[2];
      for (std::uint64_t& hash : hashes) {
        if (&hash != hashes) world.restore(start);
        Random random(100 * seed + round);
        for (int turn = 0; turn < 25; ++turn) play(world, shape, random);
        hash = world.hash();
      }
      ASSERT_EQ(hashes[0], hashes[1]) << seed << ", " << round;
      for (const SpriteId id : world.sprites()) {
        ASSERT_TRUE(std::isfinite(kinetic_energy(world.sprite(id))));
      }
    }
  }
}

}  // namespace
}  // namespace keel::pixel
