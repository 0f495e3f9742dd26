// The shapes of compartments, and the level of the water in them.
#include "flooding/ships.h"
#include "geometry/immersion.h"
#include "keel/io/mesh_file.h"
#include "support/outside_data.h"
#include "support/test_meshes.h"

namespace keel {
namespace {

double capacity_of(const Flood& flood) {
  double sum = 0;
  for (std::uint32_t i = 0; i < flood.compartment_count(); ++i)
    sum += flood.compartment(i).capacity;
  return sum;
}

/// Checks the water in a hull that is all one compartment against the hydrostatics of the hull.
void expect_level_at_any_attitude(const Shape& hull) {
  Flood flood({.compartments = {{}}}, hull);
  const Surface surface = to_surface(hull.hull());
  const double volume = hull.solid().volume, size = length(bounds_of(surface).size());
  Flooding flooding;
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const double share = trial < 4 ? std::array{1e-4, 0.9999}[trial % 2] : random.uniform(0, 1);
    flood.add_water(0, share * volume - flood.volume());
    const Quat rotation = trial == 5 ? Quat{1, 0, 0, 0} : random.rotation();
    const FloodedBody body{&flood, {.rotation = rotation}};
    Load load;
    flooding.compute(nullptr, step_length(60), {&body, 1}, {&load, 1});

    const auto axis = [&](const Vec3& v) { return to_double(rotate(inverse(rotation), v)); };
    const Waterplane plane{to_double(flood.compartment(0).surface), axis({1, 0, 0}),
                           axis({0, 1, 0}), axis({0, 0, 1})};
    const Immersion truth = immerse(surface, plane);
    EXPECT_NEAR(truth.volume / volume, share, 3e-5);
    EXPECT_THAT(flood.compartment(0).center,
                IsNear(plane.from_local(truth.center_of_buoyancy()), 1e-4 * size));
    EXPECT_NEAR(load.force.linear.y / (rho * g * volume), -share, 1e-5);
    EXPECT_NEAR(volume_of(to_surface(flood.water_mesh(0))) / volume, share, 1e-4);
  }
}

TEST(Compartment, ItsWaterIsLevelAtAnyAttitudeInAnyShape) {
  expect_level_at_any_attitude(Box{barge_size});
  expect_level_at_any_attitude(Capsule{0.01f, 0.05f});
  expect_level_at_any_attitude(
      Mesh{joined({box_mesh({-3, 0, -5}, {-2, 1, 5}), box_mesh({2, 0, -5}, {3, 1, 5}),
                   box_mesh({-3, 0.9f, -4}, {3, 1.4f, 4})})});
}

TEST(Compartment, BulkheadsShareAHullOutExactly) {
  const Shape cone(Convex{{{0, 0, 0}, {-3, -3, 9}, {3, -3, 9}, {3, 3, 9}, {-3, 3, 9}}});
  const Flood flood({.compartments = {{.name = "hold", .count = 3, .permeability = 0.5f}}}, cone);
  for (const auto& [name, capacity] : {std::pair("hold-1", 2.0), {"hold-2", 14}, {"hold-3", 38}})
    EXPECT_NEAR(flood.compartment(*flood.find(name)).capacity, capacity, 1e-4);
  EXPECT_EQ(flood.compartment_at({0, 0, 4}), 1);
  EXPECT_FALSE(flood.compartment_at({2, 2, 4}));
}

TEST(Compartment, ABoxOrConvexIsTrimmedToACurvedHull) {
  const Shape ball(Sphere{2});
  const Flood flood(
      {.compartments = {{.box = Vec3{4.1f, 2.05f, 4.1f}, .position = {0, -1.025f, 0}},
                        {.convex = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}}, .clip = true}}},
      ball);
  EXPECT_NEAR(flood.compartment(0).capacity / ball.solid().volume, 1 / 2.0, 1e-5);
  EXPECT_NEAR(flood.compartment(1).capacity / ball.solid().volume, 1 / 8.0, 1e-5);
}

TEST(Compartment, TheFacesBetweenAHullsBlocksCancel) {
  const Shape block(Box{{1, 1, 1}});
  std::vector<HullPiece> hull;
  for (int i = 0; i < 6 * 3 * 20; ++i) {
    const int deck = i / 6 % 3, frame = i / 18;
    const Vec3 place{float(i % 6), float(deck), float(frame)};
    if (place.y > 0 || (place.x > 0 && place.x < 5)) hull.push_back({&block, place});
  }
  const Flood flood({.compartments = {{.count = 3}}}, hull);
  EXPECT_NEAR(capacity_of(flood), double(hull.size()), 1e-3);
  EXPECT_LE(flood.compartment_mesh(1).triangles.size(), 32);  // Of about 1,400.
}

using RealHull = OutsideData;

TEST_F(RealHull, DividesIntoCompartmentsThatFloodAndSinkIt) {
  for (const auto& [file, up] : {std::pair("dtmb5415.stl", UpAxis::z),
                                 {"kenney-ship-small.glb", UpAxis::y},
                                 {"kenney-boat-row-large.glb", UpAxis::y}}) {
    const Shape hull(load_mesh(hull_file(file), {.up = up}));
    expect_level_at_any_attitude(hull);
    const Flood open({.compartments = {{.open = true}}}, hull);
    EXPECT_NEAR(capacity_of(open) / hull.solid().volume, 1, 1e-4);

    World world = calm_world();
    const BodyId ship = add(world, hull);
    world.set_flood(ship, {.compartments = {{.count = 6}}});
    Flood& flood = world.edit_flood(ship);
    EXPECT_NEAR(capacity_of(flood) / hull.solid().volume, 1, 1e-4);
    for (std::uint32_t i = 0; i < 6; ++i) {
      const Mesh mesh = flood.compartment_mesh(i);
      report("triangles", double(mesh.triangles.size()));
      flood.add_hole({i, std::ranges::min(mesh.vertices, {}, &Vec3::y),
                      float(std::pow(flood.compartment(i).capacity, 2.0 / 3) / 4)});
    }
    run(world, 60, 20);
    EXPECT_TRUE(world.fate(ship).sunk) << file;
  }
}

TEST(Compartment, WhatIsInvalidIsRefusedAndChangesNothing) {
  World world = calm_world();
  const BodyId barge =
      add_barge(world, {.compartments = {{.name = "hold", .box = Vec3{10, 6, 8}}}});
  const std::uint64_t hash = world.hash();
  const auto with = [&](const std::vector<CompartmentDef>& compartments) {
    return
        [&world, barge, compartments] { world.set_flood(barge, {.compartments = compartments}); };
  };
  EXPECT_THAT(with({{.name = "aft", .box = Vec3{2, 2, 2}, .position = {0, 0, 30}}}),
              refuses("compartment \"aft\" is outside its hull"));
  EXPECT_THAT(with({{.box = Vec3{12, 6, 8}}}), refuses("reaches 1 m outside its hull along x"));
  EXPECT_THAT(with({{.box = Vec3{2, 2, 2}}, {}}), refuses("1 overlaps compartment 0 by 8 cubic"));
  EXPECT_THAT(with({{.count = 1'000'000}}), refuses("count"));
  EXPECT_THAT(with({{.permeability = 0}}), refuses("permeability"));
  EXPECT_THAT(with({{.water = 2500}}), refuses("holds 2400"));
  EXPECT_THAT(with({{.box = Vec3{2, 2, 2}, .hollow = true}}), refuses("the hull is solid there"));
  Flood& flood = world.edit_flood(barge);
  EXPECT_THAT([&] { flood.add_hole({.position = {0, -3, 10}}); }, refuses("is in no compartment"));
  EXPECT_THAT([&] { flood.add_hole({0, {0, -3, 10}}); }, refuses("6 m outside it"));
  EXPECT_THAT([&] { flood.add_hole({.area = -1}); }, refuses("area"));
  EXPECT_THAT([&] { flood.add_door({}); }, refuses("there is no compartment 1"));
  EXPECT_THAT([&] { flood.add_water(0, NAN); }, refuses("water"));
  EXPECT_THAT([&] { flood.set_pump(0, 1); }, refuses("there is no pump 0"));
  EXPECT_EQ(world.hash(), hash);
  world.remove_flood(barge);
  EXPECT_THAT([&] { world.flood(barge); }, refuses("no compartments"));
}

}  // namespace
}  // namespace keel
