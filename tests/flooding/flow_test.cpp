// Flow by head, against Torricelli's law and the weir formula.
#include "flooding/ships.h"

namespace keel {
namespace {

const double root_two_g = std::sqrt(2 * g);

TEST(Flow, TwoTanksComeLevelThroughADoorInTheClosedFormsTime) {
  for (const double rate : {10.0, 240.0}) {
    World world({.threads = 1});
    const BodyId tank =
        add_tank(world, {2, 4, 6}, {},
                 {.compartments = {{.box = Vec3{2, 4, 2}, .position = {0, 0, -2}, .fill = 0.9f},
                                   {.box = Vec3{2, 4, 4}, .position = {0, 0, 1}, .fill = 0.15f}},
                  .doors = {{.area = 0.1f}}});
    // The root of the drop falls steadily.
    const double slope = 0.6 * 0.1 * root_two_g * (1 / 4.0 + 1 / 8.0) / 2;
    run(world, 10, rate);
    EXPECT_NEAR(std::sqrt(level_in(world, tank, 0) - level_in(world, tank, 1)),
                std::sqrt(3.0) - slope * 10, 0.005);
  }
}

TEST(Flow, AHoleInTheSideIsAWeirWhileItIsPartlyUnder) {
  for (const float depth : {0.25f, 0.75f, 3.0f}) {  // Of the sill of a hole 1 m square.
    World world = calm_world();
    const BodyId tank = add_tank(world, {40, 20, 40}, {},
                                 {.holes = {{.position = {20, 0.5f - depth, 0}, .area = 1}}});
    run(world, 0.1);
    const double weir = std::pow(depth, 1.5) - std::pow(std::max(depth - 1.0, 0.0), 1.5);
    EXPECT_NEAR(world.flood(tank).holes()[0].flow / (0.6 * root_two_g * weir * 2 / 3), 1, 1e-3);
  }
}

TEST(Flow, ATankInTheAirDrainsToItsHolesSill) {
  for (const float area : {0.04f, 1.0f}) {
    World world({.threads = 1});
    const BodyId tank = add_tank(
        world, {1, 4, 1}, {},
        {.compartments = {{.fill = 1}}, .holes = {{.position = {0.5f, 0, 0}, .area = area}}});
    const double sill = -std::sqrt(area) / 2;
    run(world, 120, 10, [&] { ASSERT_GE(level_in(world, tank), sill - 1e-4); });
    EXPECT_NEAR(level_in(world, tank), sill, 5e-3);
  }
}

TEST(Flow, AFullCompartmentPassesTheSeasPressureOn) {
  // Two equal orifices in series each take half of the head.
  World world = calm_world();
  const BodyId tank =
      add_tank(world, {20, 8, 20}, {{0, -4, 0}, {}},
               {.compartments = {{.box = Vec3{2, 1, 2}, .position = {0, -3.5f, 0}, .fill = 1},
                                 {.box = Vec3{20, 7, 20}, .position = {0, 0.5f, 0}}},
                .holes = {{.position = {0, -4, 0}, .area = 0.2f}},
                .doors = {{.area = 0.2f}}});
  run(world, 1);
  const double head = -level_in(world, tank, 1);
  EXPECT_NEAR(world.flood(tank).compartment(1).inflow / (0.6 * 0.2 * std::sqrt(g * head)), 1,
              0.005);
  EXPECT_NEAR(world.wetness({0, -7.5, 0}).depth, 7.5 - head / 2, 0.02);
}

TEST(Flow, NoRateAttitudeOrSizeOfHoleOvershootsOrChatters) {
  Random random(3);
  double worst = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const double rate = std::array{10.0, 60.0, 1000.0}[trial % 3];
    const Quat rotation = trial < 9 ? Quat{} : random.rotation();
    const Vec3 down = rotate(inverse(rotation), Vec3{0, -1, 0});
    const Vec3 lowest{std::copysign(1.0f, down.x), std::copysign(1.0f, down.y),
                      std::copysign(3.0f, down.z)};
    const auto area = [&] { return std::pow(10.0f, random.uniform(-0.5f, 4)); };
    World world = calm_world();
    const BodyId tank = add_tank(
        world, {2, 2, 6}, {{0, random.uniform(-2, 0.5f), 0}, rotation},
        {.compartments = {{.count = 3}},
         .holes = {{.position = lowest, .area = area()}},
         .doors = {{.from = 0, .to = 1, .area = area()}, {.from = 1, .to = 2, .area = area()}}});
    double before = 0;
    run(world, 150 / rate, rate, [&] {
      const double now = world.flood(tank).volume();
      ASSERT_GE(now, before - 1e-3) << trial;
      before = now;
      for (std::uint32_t i = 0; i < 3; ++i) {
        worst = std::max(worst,
                         level_in(world, tank, i) * world.flood(tank).compartment(i).surface_area);
      }
    });
  }
  EXPECT_LT(report("most water above the sea's level, m³ of 8", worst), 1e-3);
}

TEST(Flow, FloodRateScalesItAtOnce) {
  World world = calm_world();
  const BodyId tank = add_tank(world, {40, 4, 40}, {}, {.holes = {{.position = {0, -2, 0}}}});
  for (const float scale : {1.0f, 3.0f, 0.0f}) {
    world.set_water_scales(tank, {.flood_rate = scale});
    run(world, 0.1);
    EXPECT_NEAR(world.flood(tank).holes()[0].flow, scale * 0.06 * std::sqrt(4 * g), 1e-3);
  }
}

TEST(Flow, APumpHoldsALeakAtTheLevelWhereTheTwoMatch) {
  World world = calm_world();
  const BodyId tank = add_tank(world, {1, 4, 1}, {},
                               {.holes = {{.position = {0, -2, 0}}}, .pumps = {{.rate = 0.2f}}});
  run(world, 60);
  EXPECT_NEAR(-level_in(world, tank), std::pow(0.2 / (0.06 * root_two_g), 2), 0.005);
  world.edit_flood(tank).patch(0);
  const double water = world.flood(tank).volume();
  run(world, 5);
  EXPECT_NEAR(world.flood(tank).volume(), water - 1, 1e-6);
  run(world, 5);
  EXPECT_EQ(world.flood(tank).volume(), 0);
  world.edit_flood(tank).set_pump(0, -0.5f);
  run(world, 5);
  EXPECT_NEAR(world.flood(tank).volume(), 0.5, 1e-6);
}

TEST(Flow, WavesWashInThroughAHoleAboveTheCalmSea) {
  const auto shipped = [](float wave_height) {
    World world = calm_world({.wave_height = wave_height, .wave_period = 5});
    const BodyId tank = add_tank(world, {4, 4, 4}, {}, {.holes = {{.position = {2, 0.4f, 0}}}});
    run(world, 20, 10);
    return world.flood(tank).volume();
  };
  EXPECT_EQ(shipped(0), 0);
  EXPECT_GT(shipped(2), 0.05);
}

TEST(Flow, ARingFromASplashWashesOverALowRim) {
  World world = calm_world();
  const BodyId tank =
      add_tank(world, {2, 2, 2}, {{0, -0.98, 0}, {}}, {.compartments = {{.open = true}}});
  world.make_wave({.position = {6, 0, 0}, .height = 0.8f});
  run(world, 10, 20);
  EXPECT_GT(world.flood(tank).volume(), 0.01);
}

TEST(Flow, InADryDockWaterRunsOutOfAHoleBelowTheSeasLevel) {
  World world = calm_world();
  const DryRegion dock{{0, -4, 0}, {20, 8, 20}};
  world.set_dry_regions({&dock, 1});
  const BodyId tank =
      add_tank(world, {1, 2, 1}, {{0, -3, 0}, {}},
               {.compartments = {{.fill = 0.5f}}, .holes = {{.position = {0, -1, 0}}}});
  run(world, 15, 20);
  EXPECT_LT(world.flood(tank).volume(), 1e-4);
  EXPECT_FALSE(world.wetness({5, -3, 0}).wet);
}

TEST(Flow, ATippedBucketKeepsWhatLiesBelowItsLip) {
  World world({.threads = 1});
  const BodyId bucket =
      add_tank(world, {1, 1, 1}, {}, {.compartments = {{.open = true, .fill = 1}}});
  run(world, 1);
  EXPECT_NEAR(world.flood(bucket).volume(), 1, 1e-5);
  for (const double tilt : {30.0, 60.0, 180.0}) {
    world.set_pose(bucket, {{}, rotation_about({0, 0, 1}, tilt * degree)});
    run(world, 60, 10);
    const double slope = std::tan(tilt * degree);
    EXPECT_NEAR(world.flood(bucket).volume(),
                tilt < 45   ? 1 - slope / 2
                : tilt < 90 ? 0.5 / slope
                            : 0,
                0.002);
  }
}

TEST(Flow, WaterSpillsFromOneOpenCompartmentIntoTheNext) {
  World world({.threads = 1});
  const BodyId trough = add_tank(world, {1, 1, 4}, {{}, rotation_about({1, 0, 0}, -10 * degree)},
                                 {.compartments = {{.count = 2, .open = true}}});
  world.edit_flood(trough).add_water(1, 2);
  run(world, 20, 30);
  EXPECT_NEAR(water_in(world, trough, 1), 2 - 2 * std::tan(10 * degree), 0.01);
  EXPECT_GT(water_in(world, trough, 0), 0.05);
}

}  // namespace
}  // namespace keel
