// Shallows, shelter and dry regions.
#include "wakes/fixture.h"

namespace keel {
namespace {

SeaMap everywhere(float value) { return {{}, 1, 2, {value, value, value, value}}; }

/// Open at x = 0 and below, and fully sheltered from x = 100 on.
const Coast harbour{.shelter = {{}, 100, 2, {0, 1, 0, 1}}};

TEST(Coast, ShelterScalesTheWindsWavesAndTheirMotion) {
  const SeaDef def{.wave_height = 2, .choppiness = 0};
  Sea open(def), sheltered(def);
  sheltered.set_coast(harbour);
  for (const double x : {-50.0, 0.0, 25.0, 70.0, 100.0, 1e6}) {
    const double kept = std::clamp(1 - x / 100, 0.0, 1.0);
    const WaterSample whole = open.sample({x, 9, 3}), calmed = sheltered.sample({x, 9, 3});
    EXPECT_NEAR(calmed.height, whole.height * kept, 1e-5) << x;
    EXPECT_THAT(calmed.velocity, IsNear(to_double(whole.velocity) * kept, 1e-5)) << x;
    EXPECT_NEAR(sheltered.shelter_at({x, 0, 0}), 1 - kept, 1e-6);
  }
}

TEST(Coast, ShallowsCalmASwellByKitaigorodskiisFactor) {
  const SeaDef def{.swell_height = 1, .swell_period = 10, .choppiness = 0};
  const auto spread = [](const Sea& sea) {
    double sum = 0;
    for (int row = 0; row < 20; ++row) {
      for (const float height : cut_across(sea, {0, 0, row * 37.0}, 41, 20)) sum += height * height;
    }
    return std::sqrt(sum);
  };
  const double deep = spread(Sea(def));
  for (const float depth : {-3.0f, 0.0f, 2.0f, 10.0f, 30.0f, 300.0f}) {
    Sea sea(def);
    sea.set_coast({.depth = everywhere(depth)});
    const double kh = std::max(depth, 1e-6f) * std::pow(2 * pi / 10, 2) / g;
    EXPECT_NEAR(report("share", spread(sea) / deep),
                std::tanh(kh) / std::sqrt(1 + 2 * kh / std::sinh(2 * kh)), 0.1)
        << depth;
    EXPECT_EQ(sea.depth_at({5, 0, 5}), depth);
  }
}

/// As docs/sea.md and docs/coast.md tell a renderer to.
DVec3 drawn_vertex(const Sea& sea, const DVec3& rest) {
  const auto shoal = [](double kh) { return 1 - std::pow(1 - std::clamp(kh / 2.8, 0.0, 1.0), 2); };
  const auto spline = [](double x) {
    x = std::abs(x);
    return x < 1 ? 2.0 / 3 - x * x * (1 - x / 2) : std::pow(2 - x, 3) / 6;
  };
  DVec3 vertex = rest;
  for (const SeaCascade& cascade : sea.cascades()) {
    const double k = cascade.wavenumber, u = rest.x / cascade.cell_size,
                 v = rest.z / cascade.cell_size;
    const double gain = (1 - sea.shelter_at(rest)) *
                        std::min(shoal(k * sea.depth_at(rest)) / shoal(k * sea.def().depth), 1.0);
    for (int tap = 0; tap < 16; ++tap) {
      const int i = static_cast<int>(std::floor(u)) - 1 + tap % 4,
                j = static_cast<int>(std::floor(v)) - 1 + tap / 4;
      const SeaCell& cell = cascade.cells[(j & 63) * cascade.stride + (i & 63)];
      vertex +=
          DVec3{cell.shift_x, cell.height, cell.shift_z} * (gain * spline(u - i) * spline(v - j));
    }
  }
  return vertex;
}

TEST(Coast, QueriesAgreeWithTheSurfaceThatARendererDraws) {
  Sea sea({.wave_height = 3, .depth = 40});
  sea.set_coast(
      {.depth = {{}, 50, 2, {40, 30, 4, -1}}, .shelter = {{}, 50, 2, {0, 0.8f, 0.1f, 0}}});
  Random random(8);
  for (int i = 0; i < 200; ++i) {
    const DVec3 rest{random.uniform(1, 49), 0, random.uniform(1, 45)},
        vertex = drawn_vertex(sea, rest);
    const WaterSample water = sea.sample(vertex);
    EXPECT_NEAR(water.height, vertex.y, 0.01);
    const DVec3 up = cross(drawn_vertex(sea, rest + DVec3{0, 0, 1e-3}) - vertex,
                           drawn_vertex(sea, rest + DVec3{1e-3, 0, 0}) - vertex);
    EXPECT_THAT(water.normal, IsNear(normalized(up), 0.02));
  }
}

TEST(Coast, WavesMadeInAHarbourStayWhileThoseFromOutsideAreKeptOut) {
  const auto height_at = [](const Coast& coast, double from, double x) {
    Sea sea;
    sea.set_coast(coast);
    sea.make_wave({.position = {from, 0, 0}, .height = 4, .radius = 8});
    sea.set_time(from_seconds(20));
    return sea.sample({x, 0, 0}).height;
  };
  const float open = height_at({}, 0, 75);
  ASSERT_GT(std::abs(open), 0.05);
  EXPECT_NEAR(height_at(harbour, 0, 75), open / 4, 1e-4);
  EXPECT_NEAR(height_at(harbour, 200, 275), open, 1e-4);
  EXPECT_NEAR(height_at({.depth = {{}, 70, 2, {1e4f, 0, 1e4f, 0}}}, 0, 75), 0, 1e-3);
}

TEST(Coast, ARingSpreadsAtTheSpeedOfTheDepthWhereItWasMade) {
  Sea mapped, shallow({.depth = 2});
  mapped.set_coast({.depth = everywhere(2)});
  for (Sea* sea : {&mapped, &shallow}) {
    sea->make_wave({});
    sea->set_time(from_seconds(6));
  }
  EXPECT_EQ(cut_across(mapped, {}, 1, 40), cut_across(shallow, {}, 1, 40));
}

TEST(Coast, ABoatSleepsInHarbourWhileOneOutsideIsTossed) {
  World world = on_a_sea({.wave_height = 2});
  world.set_coast(harbour);
  const BodyId inside = add(world, Box{{2, 1, 4}}, {.position = {120, 0, 0}});
  const BodyId outside = add(world, Box{{2, 1, 4}}, {.position = {-50, 0, 0}});
  double heave = 0;
  run(world, 30, 20, [&] { heave = std::max(heave, world.pose(outside).position.y); });
  EXPECT_GT(heave, 0.5);
  EXPECT_TRUE(world.is_asleep(inside));
  world.set_coast({});
  run(world, 1, 20);
  EXPECT_GT(length(world.velocity(inside)), 0.05);
}

TEST(Dry, APointInARegionIsAboveTheWater) {
  Sea sea({.wave_height = 1, .current = {1, 0, 0}});
  const DryRegion regions[] = {
      {{0, -2, 0}, {4, 4, 20}, 90 * degree}, {{0, -5, 0}, {2, 2, 2}}, {{50, -30, 0}, {10, 10, 10}}};
  sea.set_dry_regions(regions);
  const auto floor_at = [&](const DVec3& point) {
    const WaterSample water = sea.sample(point);
    EXPECT_EQ(water.dry, water.velocity == Vec3{});
    return water.dry ? water.height : 0;
  };
  EXPECT_EQ(floor_at({9, -1, 1}), -4);
  EXPECT_EQ(floor_at({9, 30, 1}), -4);  // Open to the sky.
  EXPECT_EQ(floor_at({1, -1, 9}), 0);
  EXPECT_EQ(floor_at({9, -4.5, 1}), 0);
  EXPECT_EQ(floor_at({0, -1, 0}), -6);  // Down the pit in its floor.
  EXPECT_EQ(floor_at({50, -28, 0}), -35);
  EXPECT_EQ(floor_at({50, -20, 0}), 0);  // Over the cave's roof.
}

TEST(Dry, AShipSitsInADryDockAndFloatsOnceItIsFlooded) {
  World world = on_a_sea({.wave_height = 0.2f});
  const DryRegion dock{{0, -2, 0}, {8, 4, 20}};
  world.set_dry_regions({&dock, 1});
  add(world, Box{{8, 1, 20}}, {.type = BodyType::fixed, .position = {0, -4.5, 0}});
  const BodyId ship = add(world, Box{{4, 2, 12}}, {.mass = 1025.0f * 48, .position = {0, 2, 0}});
  std::size_t splashes = 0;
  run(world, 0.8, 60, [&] { splashes += world.events().splashes.size(); });
  EXPECT_NEAR(world.velocity(ship).y, -0.8 * g, 1e-3);
  EXPECT_EQ(splashes, 0u);
  run(world, 4);
  EXPECT_NEAR(world.pose(ship).position.y, -3, 0.01);
  EXPECT_TRUE(world.is_asleep(ship));
  world.set_dry_regions({});
  run(world, 30, 30);
  EXPECT_NEAR(world.pose(ship).position.y, 0, 0.3);
}

TEST(Dry, AHullHalfInACaveKeepsHalfItsBuoyancy) {
  World world = on_a_sea();
  const DryRegion halves[] = {{{5, -30, 5}, {10, 10, 10}}, {{5, -30, -5}, {10, 10, 10}}};
  world.set_dry_regions(halves);
  for (const auto& [x, share] : {std::pair{-4.0, 1.0}, {0.0, 0.5}, {4.0, 0.0}}) {
    const BodyId cube = add(world, Box{{2, 2, 2}}, {.position = {x, -30, 0}});
    world.step(step_length(1000));
    EXPECT_NEAR(world.water_load(cube).force.linear.y / (1025 * g * 8), share, 0.01) << x;
  }
}

TEST(Coast, RefusesBadMapsAndRegionsAndChangesNothing) {
  World world = on_a_sea();
  const std::uint64_t before = world.hash();
  const auto shelter = [&](const SeaMap& map) {
    return [&world, map] { world.set_coast({.shelter = map}); };
  };
  EXPECT_THAT(shelter({{}, 1, 2, {0, 0, 0}}), refuses("3 values, which do not fill rows of 2"));
  EXPECT_THAT(shelter({{}, 1, 2, {0, 0}}), refuses("number of rows"));
  EXPECT_THAT(shelter({{}, 0, 2, {0, 0, 0, 0}}), refuses("spacing"));
  EXPECT_THAT(shelter({{}, 1, 2, {0, 0, 2, 0}}), refuses("row 1, column 0"));
  EXPECT_THAT([&] { world.set_coast({.depth = everywhere(NAN)}); }, refuses("the depth map"));
  const DryRegion flat{{}, {1, 0, 1}};
  EXPECT_THAT([&] { world.set_dry_regions({&flat, 1}); }, refuses("size"));
  EXPECT_THAT([&] { World().set_coast({}); }, refuses("needs a sea"));
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace keel
