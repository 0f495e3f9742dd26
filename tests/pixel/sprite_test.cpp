#include "pixel/fixture.h"

namespace keel::pixel {
namespace {

TEST(PixelSprites, MassInertiaAndAtomsComeFromThePixels) {
  World world = world_with(field());
  const Bitmap slab(20, 10, stone);
  const auto add = [&](AtomLayout layout) {
    return world.add_sprite({world.add_shape(slab, layout)});
  };
  const SpriteId plain = add({});
  const double mass = 2600 * 1 * 0.5 * px;
  EXPECT_NEAR(world.sprite(plain).mass, mass, 1e-9);
  EXPECT_NEAR(world.sprite(plain).inertia, mass * (1 + 0.25) / 12, 1e-9);
  EXPECT_EQ(world.atoms(plain).size(), 2 * 19 + 2 * 9);
  EXPECT_EQ(world.atoms(plain)[10].normal, (Vec2{0, -1}));
  EXPECT_EQ(world.atoms(add({.depth = 2})).size(), 2 * 15 + 2 * 5);
  const std::vector<Atom> sparse = world.atoms(add({.spacing = 4}));
  EXPECT_NEAR(sparse.size(), 14, 2);
  EXPECT_THAT(sparse[0].offset, IsAt(Vec2{-9.5 * px, -4.5 * px}, 1e-9)) << "corners are kept";
}

TEST(PixelSprites, AThrowReachesTheSameHeightAtAnyRate) {
  for (const int rate : {30, 60, 240}) {
    World world = world_with(field());
    const SpriteId crate = add_crate(world, {.position = {5, 1.5}, .velocity = {1, g}});
    const ParticleId ball = world.add_particle({.position = {15, 1}, .velocity = {1, g}});
    run(world, rate, rate);
    EXPECT_THAT(world.sprite(crate).position, IsAt(Vec2{6, 1.5 + g / 2}, 2e-4)) << rate;
    EXPECT_THAT(world.particle(ball).position, IsAt(Vec2{16, 1 + g / 2}, 2e-4)) << rate;
  }
}

TEST(PixelSprites, ForcesAndThrustActAtTheirPoints) {
  World world = world_with(field(), {.gravity = {}});
  const SpriteId pushed = add_crate(world, {.position = {5, 5}, .mass = 6});
  const SpriteId driven = add_crate(world, {.position = {15, 5}, .angle = pi / 2, .mass = 6});
  world.apply_force(pushed, {360, 0}, Vec2{5, 4.5});
  world.set_thrust(driven, {12, 0});
  run(world, 60);
  EXPECT_THAT(world.sprite(pushed).velocity, IsAt(Vec2{1, 0}, 1e-9));
  EXPECT_NEAR(world.sprite(pushed).spin, 3, 1e-6);  // Its inertia is 1.
  EXPECT_THAT(world.sprite(driven).position, IsAt(Vec2{15, 6}, 1e-4));
}

TEST(PixelSprites, ACrateReboundsToTheSquareOfItsRestitution) {
  World world = world_with(field());
  const SpriteId crate =
      add_crate(world, {.position = {5, 5.5}}, world.add_material({500, 0.5f, 0.5f, 0.7f}));
  while (world.events().hits.empty()) run(world, 1);
  EXPECT_NEAR(world.events().hits[0].speed, std::sqrt(2 * g * 4), 0.01);
  EXPECT_NEAR(world.events().hits[0].point.y, 1, 1e-3);
  while (world.sprite(crate).velocity.y > 0) run(world, 1);
  EXPECT_THAT(world.sprite(crate).position, IsAt(Vec2{5, 1.5 + 4 * 0.49}, 0.01));
  EXPECT_NEAR(world.sprite(crate).spin, 0, 1e-3);
}

TEST(PixelSprites, AnElasticCrateNeverBouncesHigherThanItFell) {
  for (const int rate : {30, 60, 240, 1000}) {
    World world = world_with(field());
    const SpriteId crate =
        add_crate(world, {.position = {5, 1.8}}, world.add_material({500, 0.5f, 0.5f, 1}), 20);
    for (int step = 0; step < 2 * rate; ++step) {
      run(world, 1, rate);
      const SpriteState s = world.sprite(crate);
      ASSERT_NEAR(s.position.y + kinetic_energy(s) / (s.mass * g), 1.8, 1e-3) << rate;
    }
  }
}

TEST(PixelSprites, ASlowHitBetweenSpritesHasItsRestitutionAtAnyRate) {
  for (const int rate : {30, 60, 240, 1000}) {
    World world = world_with(field(), {.gravity = {}});
    const MaterialIndex springy = world.add_material({500, 0, 0, 0.8f});
    add_crate(world, {.position = {5, 5}, .velocity = {0.7, 0}}, springy);
    const SpriteId struck = add_crate(world, {.position = {6.1, 5}}, springy);
    run(world, rate / 2, rate);
    EXPECT_THAT(world.sprite(struck).velocity, IsAt(Vec2{0.7 * 1.8 / 2, 0}, 1e-4)) << rate;
  }
}

TEST(PixelSprites, ACrateSlidesToAStopInTheDistanceThatFrictionGives) {
  World world = world_with(field());
  const SpriteId crate = add_crate(world, {.position = {2, 1.5}, .velocity = {6, 0}}, bedrock);
  run(world, 90);
  EXPECT_THAT(world.sprite(crate).position, IsAt(Vec2{2 + 36 / (2 * 0.6 * g), 1.5}, 0.06));
}

TEST(PixelSprites, GrassBesideBedrockIsCutAndTheBedrockIsNot) {
  Bitmap map = field();
  map.fill({90, 20, 10, 10}, bedrock);
  map.fill({100, 20, 10, 10}, grass);
  World world = world_with(map, {.debris = false});
  add_crate(world, {.position = {5, 2.2}, .velocity = {0, -10}}, metal);
  run(world, 2);
  EXPECT_EQ(world.terrain({100, 29, 10, 1}), Bitmap(10, 1, air));
  EXPECT_EQ(count_of(world.terrain(), bedrock), count_of(map, bedrock));
}

TEST(PixelSprites, ASpriteLosesOnePenetrationImpulseToEachPixel) {
  Bitmap map = field();
  map.fill({200, 0, 2, 300}, snow);
  World world = world_with(map, {.gravity = {}, .debris = false, .islands = false});
  const SpriteId crate = add_crate(world, {.position = {9, 5}, .velocity = {30, 0}, .mass = 100});
  run(world, 4);
  EXPECT_THAT(world.sprite(crate).velocity, IsAt(Vec2{30 - 2 * 20 * 15 / 100.0, 0}, 0.02));
}

TEST(PixelSprites, MassShiftsOntoTheAtomsThatAreHeld) {
  Bitmap map = field();
  map.fill({200, 90, 1, 20}, grass);
  map.fill({200, 99, 1, 2}, stone);
  World world = world_with(map, {.gravity = {}, .debris = false, .islands = false});
  // Its 600 kg·m/s is 30 an atom, far short of stone's 140, until the grass gives way.
  add_crate(world, {.position = {9, 5}, .velocity = {20, 0}, .mass = 30});
  run(world, 4);
  EXPECT_EQ(count_of(world.terrain(), stone), 0);
}

TEST(PixelSprites, AHeavyCrateRestsOnEarthWithoutSinkingOrTrembling) {
  World world = world_with(field(earth), {.sleep = false});
  const SpriteId crate = add_crate(world, {.position = {5, 1.52}, .mass = 50'000}, metal);
  run(world, 30);
  const SpriteState start = world.sprite(crate);
  EXPECT_THAT(start.position, IsAt(Vec2{5, 1.5}, 0.05 * px));
  for (int i = 0; i < 600; ++i) {
    run(world, 1);
    ASSERT_THAT(world.sprite(crate).position, IsAt(start.position, 1e-5));
    ASSERT_LT(length(world.sprite(crate).velocity), 1e-4);
  }
  EXPECT_TRUE(world.terrain() == field(earth));
}

TEST(PixelSprites, AStackOfTenCratesStandsAwakeOrAsleep) {
  for (const bool sleep : {false, true}) {
    World world = world_with(field(earth), {.sleep = sleep});
    std::vector<SpriteId> crates;
    for (int i = 0; i < 10; ++i) {
      crates.push_back(add_crate(world, {.position = {5 + 0.03 * (i % 3), 1.505 + 1.005 * i}}));
    }
    run(world, 400);
    for (int i = 0; i < 10; ++i) {
      const SpriteState s = world.sprite(crates[i]);
      EXPECT_THAT(s.position, IsAt(Vec2{5 + 0.03 * (i % 3), 1.5 + i}, px)) << i;
      EXPECT_LT(length(s.velocity), 1e-3);
      EXPECT_EQ(s.asleep, sleep);
    }
  }
}

TEST(PixelSprites, SleepersWakeWhenTheirGroundOrTheirSupportGoes) {
  World world = world_with(field(earth));
  const SpriteId low = add_crate(world, {.position = {5, 1.5}}),
                 high = add_crate(world, {.position = {5, 2.5}});
  run(world, 60);
  world.dig({{15, 1}, 0.5});
  EXPECT_TRUE(world.sprite(high).asleep);
  world.dig({{3, 1}, 0.25, Vec2{7, 1}}, forever, 0);
  run(world, 90);
  EXPECT_NEAR(world.sprite(high).position.y, 2.25, 0.2 * px);
  EXPECT_TRUE(world.sprite(high).asleep);
  world.remove_sprite(low);
  run(world, 90);
  EXPECT_NEAR(world.sprite(high).position.y, 1.25, 0.2 * px);
}

TEST(PixelSprites, PairsKeepTheirMomentumAndNeverGainEnergy) {
  Random random(3);
  int met = 0;
  for (int trial = 0; trial < 100; ++trial) {
    World world = world_with(Bitmap(8, 8), {.gravity = {}});
    const float friction = random.uniform(0, 1);
    const MaterialIndex material = world.add_material({500, friction, friction, trial % 3 * 0.5f});
    const auto add = [&](double side) {
      return add_crate(world,
                       {.position = {10 - side, 10 + random.uniform(-0.3f, 0.3f)},
                        .angle = random.uniform(0, 6),
                        .velocity = {side * random.uniform(3, 90), 0},
                        .spin = random.uniform(-20, 20),
                        .mass = random.uniform(1, 100)},
                       material, 14);
    };
    const SpriteId a = add(1), b = add(-1);
    const auto momentum = [&] {
      return world.sprite(a).velocity * world.sprite(a).mass +
             world.sprite(b).velocity * world.sprite(b).mass;
    };
    const auto energy = [&] {
      return kinetic_energy(world.sprite(a)) + kinetic_energy(world.sprite(b));
    };
    const Vec2 before = momentum(), first = world.sprite(a).velocity;
    for (int step = 0; step < 20; ++step) {
      const double last = energy();
      run(world, 1);
      ASSERT_LE(energy(), last * (1 + 1e-9)) << trial;
    }
    ASSERT_THAT(momentum(), IsAt(before, 1e-8));
    met += world.sprite(a).velocity != first;
  }
  EXPECT_EQ(met, 100);
}

TEST(PixelSprites, EqualElasticCratesPassAHitDownALineWithinOneStep) {
  World world = world_with(field(), {.gravity = {}});
  const MaterialIndex ideal = world.add_material({500, 0, 0, 1});
  const SpriteId first = add_crate(world, {.position = {5, 5}, .velocity = {90, 0}}, ideal);
  add_crate(world, {.position = {6.3, 5}}, ideal);
  const SpriteId last = add_crate(world, {.position = {7.6, 5}}, ideal);
  run(world, 1);
  EXPECT_THAT(world.sprite(first).position, IsAt(Vec2{5.3, 5}, 1e-3));
  EXPECT_THAT(world.sprite(last).position, IsAt(Vec2{7.6 + 1.5 - 0.6, 5}, 1e-3));
  EXPECT_THAT(world.sprite(last).velocity, IsAt(Vec2{90, 0}, 1e-3));
}

TEST(PixelSprites, AHitOnACrateAgainstTheGroundIsBorneByTheGroundAtOnce) {
  World world = world_with(field(), {.gravity = {}});
  const SpriteId light = add_crate(world, {.position = {5, 1.5}, .mass = 10});
  const SpriteId heavy = add_crate(world, {.position = {5, 2.6}, .velocity = {0, -20}, .mass = 40});
  run(world, 1);
  EXPECT_NEAR(world.sprite(heavy).velocity.y, 0.2 * 20, 0.05);
  EXPECT_NEAR(world.sprite(light).velocity.y, 0, 0.05);
}

TEST(PixelSprites, OneIgnoresAnotherThatItStartsInsideUntilTheyPart) {
  World world = world_with(field(), {.gravity = {}});
  const SpriteId still = add_crate(world, {.position = {5, 5}});
  const SpriteId mover = add_crate(world, {.position = {4.8, 5.1}, .velocity = {3, 0}});
  run(world, 40);
  EXPECT_EQ(world.sprite(mover).velocity, (Vec2{3, 0}));
  world.set_velocity(mover, {-3, 0}, 0);
  run(world, 40);
  EXPECT_LT(world.sprite(still).velocity.x, -1);
}

TEST(PixelSprites, OneThatIsPutALittleIntoTerrainComesOutAndOneThatIsBuriedSleeps) {
  Bitmap map = field();
  map.fill({200, 0, 200, 200}, bedrock);
  World world = world_with(map);
  const SpriteId sunk = add_crate(world, {.position = {5, 1.3}});
  const SpriteId buried = add_crate(world, {.position = {15, 5}, .angle = 1});
  EXPECT_TRUE(world.is_buried(sunk));
  run(world, 60);
  EXPECT_THAT(world.sprite(sunk).position, IsAt(Vec2{5, 1.5}, 0.1 * px));
  EXPECT_THAT(world.sprite(buried).position, IsAt(Vec2{15, 5}, 1e-4));
  EXPECT_TRUE(world.sprite(buried).asleep);
}

TEST(PixelSprites, MasksAndOwnersLetSpritesPass) {
  World world = world_with(field(), {.gravity = {}});
  const SpriteId still = add_crate(world, {.position = {5, 5}, .layers = 4});
  add_crate(world, {.position = {3, 5}, .velocity = {9, 0}, .mask = 3});
  add_crate(world, {.position = {5, 10}, .velocity = {0, -6}, .owner = still});
  run(world, 60);
  EXPECT_EQ(world.sprite(still).velocity, Vec2{});
}

}  // namespace
}  // namespace keel::pixel
