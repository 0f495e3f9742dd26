// Wet points, and bodies inside compartments.
#include "flooding/ships.h"

namespace keel {
namespace {

TEST(Wetness, ASoundBoatIsDryInsideAndAFloodedOneIsWetToItsLevel) {
  World world = calm_world({.depth = 10});
  const BodyId barge = add_barge(world, {.compartments = {{.box = Vec3{10, 6, 16}, .count = 2}}});
  add(world, Sphere{1}, {.position = {20, 0, 0}});
  world.edit_flood(barge).add_water(1, 240);
  const std::vector<DVec3> points{{7, -1.5, 0}, {0, -1, 4},    {0, 0.5, 4},
                                  {0, 1.5, 4},  {0, -1, -4},   {0, -1, 15},
                                  {7, 0.1, 0},  {20, -0.5, 0}, {0, -11, 0}};
  const float depths[] = {1.5f, 2, 0.5f, 0, 0, 0, 0, 0, 0};
  std::vector<Wetness> found(points.size());
  world.wetness(points, found);
  for (std::size_t i = 0; i < points.size(); ++i) {
    EXPECT_EQ(found[i].wet, depths[i] > 0) << i;
    EXPECT_NEAR(found[i].depth, depths[i], 1e-5) << i;
    EXPECT_EQ(world.wetness(points[i]).depth, found[i].depth);
    EXPECT_EQ(found[i].body, i >= 1 && i <= 4 ? barge : BodyId{});
  }
  EXPECT_EQ(found[1].compartment, 1);
  EXPECT_THAT([&] { world.wetness({NAN, 0, 0}); }, refuses("a point"));
}

TEST(Cargo, ItRestsOnTheFloorOfADryHoldAndFloatsWhenThatFloods) {
  World world = calm_world();
  const BodyId barge = add_barge(world, {.compartments = {{.box = Vec3{8, 5, 8}}}});
  const BodyId crate = add(world, Box{{1, 0.5f, 1}}, {.mass = 205.0f, .position = {1, -1, 2}});
  const auto height = [&] { return to_local(world.pose(barge), world.pose(crate).position).y; };
  run(world, 5);
  EXPECT_NEAR(height(), -2.25, 0.005);
  EXPECT_EQ(world.water_load(crate).force.linear, Vec3{});
  world.edit_flood(barge).add_water(0, 64);
  run(world, 40, 30);
  EXPECT_NEAR(height(), -1.5 + 0.25 - 0.2, 0.01);
}

TEST(Cargo, DroppedIntoAnOpenBoatItLandsOnTheBottomAndWeighsItDown) {
  World world = calm_world();
  const BodyId boat = add(world, Box{{2, 1, 4}}, {.mass = 2050.0f, .position = {0, 0.25, 0}});
  world.set_flood(boat, {.compartments = {{.open = true}}});
  const BodyId crate = add(world, Box{{0.8f, 0.4f, 0.8f}}, {.mass = 164.0f, .position = {0, 2, 0}});
  run(world, 20, 60, [&] {
    for (const auto& splash : world.events().splashes) EXPECT_NE(splash.body, crate);
  });
  EXPECT_NEAR(world.pose(boat).position.y, 0.23, 0.002);
  EXPECT_NEAR(world.pose(crate).position.y, -0.07, 0.005);
}

TEST(Cargo, LashedInAHoldItDoesNotFeelTheSea) {
  World world = calm_world();
  const BodyId barge = add_barge(world, {.compartments = {{}}});
  const BodyId cask = add(world, Box{{4, 1, 10}}, {.mass = 20'500.0f, .position = {0, -1, 0}});
  world.add_joint({.body = cask, .base = barge});
  run(world, 60, 20);
  EXPECT_NEAR(world.pose(barge).position.y, 0.95, 0.002);
}

TEST(Hollow, ABoatOfIronPlatesFloatsOnTheSpaceThatTheyEnclose) {
  World world = calm_world();
  const ShapeId bottom = world.add_shape(Box{{2.2f, 0.1f, 4.2f}});
  const ShapeId side = world.add_shape(Box{{0.1f, 1, 4.2f}}),
                end = world.add_shape(Box{{2, 1, 0.1f}});
  const BodyId boat = world.add_body({.parts = {{bottom, {}, {0, -0.55f, 0}},
                                                {side, {}, {1.05f, 0, 0}},
                                                {side, {}, {-1.05f, 0, 0}},
                                                {end, {}, {0, 0, 2.05f}},
                                                {end, {}, {0, 0, -2.05f}}},
                                      .mass = float(rho * 2.2 * 4.2 * 0.5),
                                      .position = {0, 0.2, 0}});
  CompartmentDef inside{.box = Vec3{2, 1, 4}, .open = true};
  EXPECT_THAT([&] { world.set_flood(boat, {.compartments = {inside}}); },
              refuses("make it hollow"));
  inside.hollow = true;
  world.set_flood(boat, {.compartments = {inside}});
  run(world, 40, 30);
  EXPECT_NEAR(world.pose(boat).position.y, 0.1, 0.005);
  EXPECT_FALSE(world.wetness({0, -0.2, 0}).wet);
  world.edit_flood(boat).add_hole({.position = {0, -0.5f, 0}, .area = 0.5f});
  run(world, 30, 30);
  EXPECT_TRUE(world.fate(boat).sunk);
}

}  // namespace
}  // namespace keel
