// What flood water does to a ship.
#include "flooding/ships.h"
#include "support/allocations.h"

namespace keel {
namespace {

TEST(FloodedShip, APartFilledTankLowersGmByItsSecondMomentOverTheDisplacedVolume) {
  for (const double rate : {10.0, 60.0}) {
    for (const float breadth : {6.0f, 10.0f}) {
      World world = calm_world();
      const double water = breadth * 12 * 1.5, volume = 800 + water, draft = volume / 400;
      const BodyId barge =
          add_barge(world, {.compartments = {{.box = Vec3{breadth, 6, 12}, .water = water}}},
                    {.position = {0, 2 - draft, 0}});
      // An inclining experiment.
      const float moment = 1e5f;
      double sum = 0;
      run(world, 100, rate, [&] {
        const double time = to_seconds(world.time());
        world.apply_world_torque(barge, {0, 0, moment * float(std::min(time / 30, 1.0))});
        if (time > 60) sum += roll_of(world, barge) / (40 * rate);
      });
      const double gm = moment / (rho * g * volume * std::tan(sum));
      const double solid =
          draft / 2 + 40 * 1000 / 12.0 / volume - (800 * 2 + water * 0.75) / volume;
      const double loss = 12 * std::pow(breadth, 3) / 12 / volume;
      EXPECT_NEAR(report("loss of GM over theory's", (solid - gm) / loss), 1, 0.01);
    }
  }
}

TEST(FloodedShip, WithEveryHoleShutTheWaterIsKeptExactlyThroughDoorsAndCapsizes) {
  World world = calm_world({.wave_height = 2});
  const BodyId barge = add_barge(
      world,
      {.compartments = {{.count = 4, .permeability = 0.9f}},
       .holes = {{.position = {0, -3, 15}, .area = 4}},
       .doors = {{.from = 0, .to = 1}, {.from = 1, .to = 2, .area = 30}, {.from = 2, .to = 3}},
       .pumps = {{.from = 0, .to = 3, .rate = 1}}});
  run(world, 20, 20);
  world.edit_flood(barge).patch(0);
  const double aboard = world.flood(barge).volume();
  ASSERT_GT(aboard, 100);
  Random random(1);
  std::size_t capsizes = 0;
  for (int round = 0; round < 12; ++round) {
    world.set_spin(barge, {0, 0, 4});
    world.edit_flood(barge).set_door(std::uint32_t(random.below(3)), round % 2);
    run(world, 3, round % 2 == 0 ? 10 : 60, [&] {
      capsizes += world.events().capsizes.size();
      double sum = 0;
      for (std::uint32_t i = 0; i < 4; ++i) sum += water_in(world, barge, i);
      ASSERT_EQ(sum, aboard);
      ASSERT_EQ(world.flood(barge).volume(), aboard);
    });
  }
  EXPECT_GE(capsizes, 2);
}

TEST(FloodedShip, LooseWaterCapsizesAShipThatTheSameWaterPressedUpDoesNot) {
  const auto capsizes = [](const CompartmentDef& tank) {
    World world = calm_world();
    const BodyId barge = add_barge(world, {.compartments = {tank}},
                                   {.center_of_mass = Vec3{0, 1.5f, 0},
                                    .position = {0, -0.5, 0},
                                    .rotation = rotation_about({0, 0, 1}, 0.02)});
    run(world, 60, 20);
    return world.fate(barge).capsized;
  };
  EXPECT_TRUE(capsizes({.box = Vec3{10, 3, 40}, .position = {0, 1.5f, 0}, .water = 200}));
  EXPECT_FALSE(capsizes({.box = Vec3{10, 0.5f, 40}, .position = {0, 0.25f, 0}, .fill = 1}));
}

TEST(FloodedShip, ItsWaterHasInertiaWithNoSeaAndNoGravity) {
  World world({.gravity = {}, .threads = 1});
  const BodyId tank = add(world, Box{{2, 2, 2}}, {.mass = 100.0f});
  world.set_flood(tank, {.compartments = {{.fill = 1}}});
  const double mass = 100 + 8 * rho;
  world.apply_world_impulse(tank, {8300, 0, 0});
  EXPECT_NEAR(world.velocity(tank).x, 8300 / mass, 1e-5);
  world.set_constant_force(tank, {8300, 0, 0});
  run(world, 2);
  EXPECT_NEAR(world.velocity(tank).x, 3 * 8300 / mass, 1e-3);
}

TEST(FloodedShip, ItsSurfaceLeansWithASteadyAcceleration) {
  World world({.threads = 1});
  const BodyId tank = add(world, Box{{2, 2, 2}}, {.type = BodyType::kinematic});
  world.set_flood(tank, {.compartments = {{.fill = 0.5f}}});
  run(world, 4, 60, [&] { world.set_velocity(tank, {3 * to_seconds(world.time()), 0, 0}); });
  const CompartmentState water = world.flood(tank).compartment(0);
  EXPECT_THAT(water.up, IsNear(normalized(DVec3{3, g, 0}), 1e-4));
  EXPECT_NEAR(water.center.x, -3 / g / 3, 1e-4);
}

TEST(FloodedShip, ALightShellFullOfHeavyWaterSettlesAtAnyRate) {
  for (const double rate : {10.0, 60.0, 1000.0}) {
    World world = calm_world();
    const BodyId shell = add(world, Box{{2, 1, 2}},
                             {.mass = 2.0f, .position = {0, 0.3, 0}, .spin = {0.1f, 0, 0.2f}});
    world.set_flood(shell, {.compartments = {{.box = Vec3{1, 1, 1}, .water = 0.6}}});
    run(world, rate > 100 ? 8 : 30, rate);
    EXPECT_NEAR(world.pose(shell).position.y, 0.5 - (0.6 + 2 / rho) / 4, 2e-3) << rate;
    EXPECT_LT(length(world.spin(shell)), 0.03) << rate;
  }
}

TEST(FloodedShip, APinholeKeepsItAwakeAndAPatchLetsItSleep) {
  World world = calm_world();
  const BodyId barge = add_barge(
      world, {.compartments = {{.count = 5}}, .holes = {{.position = {0, -3, 0}, .area = 1e-4f}}});
  run(world, 20, 20);
  EXPECT_FALSE(world.is_asleep(barge));
  EXPECT_NEAR(world.flood(barge).volume(), 20 * 0.6e-4 * std::sqrt(4 * g), 1e-5);
  world.edit_flood(barge).patch(0);
  run(world, 5, 20);
  EXPECT_TRUE(world.is_asleep(barge));
}

TEST(FloodedShip, AnOpenBoatIsSwampedWhenItsGunwaleGoesUnder) {
  World world = calm_world();
  const BodyId boat = add(world, Box{{1.5f, 0.6f, 4}}, {.mass = 1800.0f});
  world.set_flood(boat, {.compartments = {{.open = true}}});
  run(world, 5);
  EXPECT_EQ(world.flood(boat).volume(), 0);
  run(world, 20, 60, [&] { world.apply_local_force_at(boat, {0, -9000, 0}, {0.75f, 0, 0}); });
  EXPECT_NEAR(world.flood(boat).volume(), 3.6, 1e-3);
  EXPECT_TRUE(world.fate(boat).sunk);
}

TEST(Wreck, ItSinksLandsOnTheSeaFloorAndSleeps) {
  for (const double away : {0.0, 20'000.0}) {
    World world = calm_world({.wave_height = away > 0 ? 1.0f : 0.0f, .depth = 45});
    const BodyId barge = add_barge(
        world,
        {.compartments = {{.count = 2}},
         .holes = {{.position = {2, -3, 10}, .area = 8}, {.position = {0, -3, -10}, .area = 6}}},
        {.position = {away, 0, -away}, .tag = 7});
    std::vector<WreckEvent> sinkings;
    bool landed = false;
    run(world, 150, 20, [&] {
      for (const WreckEvent& event : world.events().sinkings) sinkings.push_back(event);
      for (const ContactEvent& event : world.events().begins)
        landed = landed || (event.a.body == world.sea_floor() && event.b.body == barge);
    });
    ASSERT_EQ(sinkings.size(), 1);
    EXPECT_EQ(sinkings[0].tag, 7);
    EXPECT_TRUE(landed);
    EXPECT_TRUE(world.is_asleep(barge));
    EXPECT_NEAR(world.pose(barge).position.y, -42, 0.02);
    EXPECT_NEAR(world.flood(barge).volume(), 2400, 0.01);
  }
}

TEST(Wreck, TheFloorBearsEveryShapeAnywhere) {
  for (const double away : {0.0, 3e3, 3e5}) {
    World world = calm_world({.depth = 3});
    const MaterialId iron = world.add_material({.density = 7800});
    const std::pair<Shape, double> things[] = {
        {Sphere{0.1f}, 0.1},
        {Box{{0.4f, 0.4f, 0.4f}}, 0.2},
        {Capsule{0.1f, 1}, 0.1},
        {Convex{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0.3f, 0.2f, 0.3f}}}, 0}};
    for (const auto& [shape, height] : things) {
      const BodyId body = add(world, shape,
                              {.material = iron,
                               .position = {away + 5.0 * double(world.body_count()), -1, away / 3},
                               .rotation = rotation_about({1, 0, 0.3f}, 0.3)});
      run(world, 4);
      EXPECT_NEAR(world.pose(body).position.y, height - 3, 3e-3) << away << " " << height;
    }
  }
}

TEST(Wreck, TheFloorFollowsTheSeaAndCanBeRemoved) {
  World world = calm_world();
  EXPECT_FALSE(world.sea_floor());
  world.set_sea({.depth = 5});
  world.set_sea({.depth = 12});
  EXPECT_EQ(world.body_count(), 1);
  EXPECT_NEAR(world.cast_ray({{40, 0, 70}, {0, -1, 0}})->distance, 12, 1e-3);
  world.remove_body(world.sea_floor());
  EXPECT_FALSE(world.sea_floor());
  world.set_sea({.depth = 5});
  world.remove_sea();
  EXPECT_EQ(world.body_count(), 0);
}

World flooding_fleet(const WorldDef& def) {
  World world(def);
  world.set_sea({.wave_height = 2, .depth = 20});
  Random random(5);
  const ShapeId hull = world.add_shape(Capsule{2, 8});
  for (int i = 0; i < 20; ++i) {
    const BodyId ship =
        world.add_body({.parts = {{hull, {}, {}, rotation_about({1, 0, 0}, pi / 2)}},
                        .position = {20.0 * i, 0, 0}});
    world.set_flood(ship, {.compartments = {{.count = 3, .open = i % 5 == 0}},
                           .holes = {{.position = {0, -2, random.uniform(-3, 3)}, .area = 1}},
                           .doors = {{.from = 0, .to = 1}, {.from = 2, .to = 1}},
                           .pumps = {{}}});
  }
  return world;
}

TEST(FloodedShip, TheHashIsTheSameOnAnyThreadsAndTargetAndAfterARestore) {
  World first = flooding_fleet({.threads = 1});
  run(first, 2, 20);
  const Snapshot halfway = first.snapshot();
  run(first, 2, 20);
  for (const Simd simd : supported_targets()) {
    World other = flooding_fleet({.threads = 3, .simd = simd});
    run(other, 4, 20);
    EXPECT_EQ(other.hash(), first.hash());
  }
  World restored;
  restored.restore(halfway);
  run(restored, 2, 20);
  EXPECT_EQ(restored.hash(), first.hash());
  restored.edit_flood(restored.bodies().back()).add_water(0, -1e-9);
  EXPECT_NE(restored.hash(), first.hash());
}

TEST(FloodedShip, AStepAllocatesNothingOnceItsPoolsHaveGrown) {
  World world = flooding_fleet({.threads = 1});
  const Snapshot start = world.snapshot();
  run(world, 2, 20);
  world.restore(start);
  run(world, 0.1, 20);
  const std::size_t before = allocation_count();
  run(world, 1.9, 20);
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace keel
