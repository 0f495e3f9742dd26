// Slow contacts: slopes, discs, stacks and heavy loads.
#include "pixel/fixture.h"

namespace keel::pixel {
namespace {

/// Falls to the right through the middle of the map, which is at (15, 15).
Bitmap hillside(double angle, MaterialIndex material) {
  Bitmap map(600, 600);
  for (int x = 0; x < map.width; ++x) {
    map.fill({x, 0, 1, int(std::lround(300 - (x + 0.5 - 300) * std::tan(angle)))}, material);
  }
  return map;
}

Bitmap disc(int diameter, MaterialIndex material) {
  Bitmap bitmap(diameter, diameter);
  for (int y = 0; y < diameter; ++y) {
    for (int x = 0; x < diameter; ++x) {
      if (std::hypot(2 * x + 1 - diameter, 2 * y + 1 - diameter) <= diameter)
        bitmap(x, y) = material;
    }
  }
  return bitmap;
}

/// Over a second, of a sprite that is set down on the hillside and has had time to seat itself.
double acceleration_down(double degrees, const Bitmap& bitmap, float friction, int rate,
                         double wait = 0.5) {
  const double angle = degrees * degree;
  World world({.threads = 1});
  EXPECT_EQ(world.add_material({600, friction, friction, 0}), bedrock + 1);
  world.set_terrain(hillside(angle, bedrock + 1));
  const Vec2 down{std::cos(angle), -std::sin(angle)};
  const SpriteId id = world.add_sprite(
      {.shape = world.add_shape(bitmap),
       .position = Vec2{15, 15} - down * 5 + perpendicular(down) * (bitmap.height / 2.0 + 1) * px,
       .angle = -angle});
  const int steps = int(wait * rate);
  run(world, steps, rate);
  const double before = dot(world.sprite(id).velocity, down);
  run(world, rate, rate);
  return dot(world.sprite(id).velocity, down) - before;
}

TEST(PixelResting, ACrateSlidesOnlyWhereTheSlopePassesItsFrictionAngle) {
  const Bitmap crate(20, 12, bedrock + 1);
  for (const int rate : {30, 60, 240}) {
    for (const double limit : {6.0, 14.0, 22.0, 31.0, 42.0}) {
      const auto friction = float(std::tan(limit * degree));
      EXPECT_NEAR(acceleration_down(limit - 2, crate, friction, rate, 1.5), 0, 1e-3) << limit;
      for (const double slope : {limit + 2, limit + 9}) {
        EXPECT_NEAR(acceleration_down(slope, crate, friction, rate),
                    g * (std::sin(slope * degree) - friction * std::cos(slope * degree)), 0.12)
            << slope << " degrees at " << rate;
      }
    }
  }
}

TEST(PixelResting, ADiscRollsDownAGentleSlopeAtTwoThirdsOfASlidersRate) {
  for (const int rate : {30, 60, 240}) {
    for (const int diameter : {9, 20, 41}) {
      for (const double slope : {3.0, 5.0, 10.0, 25.0}) {
        const double expected = 2.0 / 3 * g * (std::sin(slope * degree) - 0.005);
        EXPECT_NEAR(acceleration_down(slope, disc(diameter, bedrock + 1), 0.6f, rate), expected,
                    0.06 * expected)
            << diameter << " pixels on " << slope << " degrees at " << rate;
      }
    }
  }
}

TEST(PixelResting, ADiscRollsDownARampThatIsASprite) {
  World world = world_with(field());
  Bitmap wedge(120, 20);
  for (int x = 0; x < wedge.width; ++x) wedge.fill({x, 0, 1, 20 - x / 6}, metal);
  const SpriteId ramp = world.add_sprite({.shape = world.add_shape(wedge)});
  world.set_pose(ramp, Vec2{5, 1} + world.sprite(ramp).origin_in_bitmap, 0);
  const SpriteId ball =
      world.add_sprite({.shape = world.add_shape(disc(12, wood)), .position = {6, 2.2}});
  run(world, 120);
  const SpriteState s = world.sprite(ball);
  EXPECT_NEAR(length(s.velocity), 2.0 / 3 * g * std::sin(std::atan(1.0 / 6)) * 2, 0.15);
  EXPECT_NEAR(length(s.velocity) / -s.spin, 6 * px, 0.5 * px) << "it does not slip";
}

TEST(PixelResting, DiscsAndCratesComeToRestInABowlAndSleep) {
  Bitmap map(200, 200, bedrock);
  World world = world_with(map);
  world.fill({{5, 5}, 3}, air);
  const ShapeId ball = world.add_shape(disc(14, wood));
  for (int i = 0; i < 4; ++i) {
    world.add_sprite({.shape = ball, .position = {3.5 + i, 4}});
    add_crate(world, {.position = {3.3 + i, 5.5}, .angle = 1.0 * i}, wood, 12);
  }
  run(world, 900);
  for (const SpriteId id : world.sprites()) EXPECT_TRUE(world.sprite(id).asleep) << id.index;
}

TEST(PixelResting, AMixedHeapNeverGainsEnergy) {
  World world = world_with(Bitmap(160, 160, bedrock));
  world.fill({{4, 4}, 3.5}, air);
  const std::array shapes{world.add_shape(Bitmap(14, 14, wood)), world.add_shape(disc(14, stone)),
                          world.add_shape(Bitmap(18, 5, metal))};
  Random random(7);
  for (int i = 0; i < 25; ++i) {
    world.add_sprite({.shape = shapes[random.below(3)],
                      .position = Vec2{2, 2} + Vec2{1.0 * (i % 5), std::floor(i / 5.0)},
                      .angle = random.uniform(0, 6)});
  }
  double last = INFINITY;
  for (int step = 0; step < 300; ++step) {
    run(world, 1, 120);
    double energy = 0, weight = 0;
    for (const SpriteId id : world.sprites()) {
      const SpriteState s = world.sprite(id);
      energy += kinetic_energy(s) + s.mass * g * s.position.y;
      weight += s.mass * g;
    }
    ASSERT_LT(energy, last + weight * 0.1 * px) << "beyond the easing of overlaps, at " << step;
    last = energy;
  }
}

TEST(PixelResting, CrookedStacksOfTenStandStillAtAnyRate) {
  Random random(5);
  for (const int rate : {10, 30, 30, 30, 30, 60, 240}) {
    World world = world_with(field(earth), {.sleep = false});
    const double gap = random.uniform(0, 0.05f);
    std::vector<std::pair<SpriteId, Vec2>> crates;
    for (int i = 0; i < 10; ++i) {
      const Vec2 place{5 + random.uniform(-0.1f, 0.1f), 1.5 + i};
      crates.emplace_back(add_crate(world, {.position = place + Vec2{0, gap * (i + 1)}}), place);
    }
    run(world, 3 * rate, rate);
    for (const auto& [id, place] : crates) {
      EXPECT_THAT(world.sprite(id).position, IsAt(place, px)) << rate << " Hz, gap " << gap;
      EXPECT_LT(length(world.sprite(id).velocity), 1e-3) << rate << " Hz, gap " << gap;
    }
  }
}

TEST(PixelResting, LightCratesBearOneFarHeavier) {
  for (const int rate : {30, 60, 240}) {
    for (const double ratio : {1e3, 1e5}) {
      for (const int below : {1, 3}) {
        for (const double drop : {0.0, ratio * below < 1e4 ? 0.3 : 0.0}) {
          World world = world_with(field(), {.sleep = false});
          for (int i = 0; i < below; ++i) add_crate(world, {.position = {5, 1.5 + i}, .mass = 10});
          add_crate(world, {.position = {5.2, 1.5 + below + drop}, .mass = 10 * ratio});
          run(world, 2 * rate, rate);
          for (const SpriteId id : world.sprites()) {
            const Vec2 place{int(id.index) == below ? 5.2 : 5, 1.5 + id.index};
            EXPECT_THAT(world.sprite(id).position, IsAt(place, px))
                << rate << " Hz, " << ratio << " on " << below << " from " << drop;
            EXPECT_LT(length(world.sprite(id).velocity), 1e-3);
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace keel::pixel
