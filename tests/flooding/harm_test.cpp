// The holes that hits, blasts and breaks make.
#include "flooding/ships.h"

namespace keel {
namespace {

/// Fires at the barge's side, and returns the holes that this opens.
std::vector<HoleEvent> shoot(World& world, double y, double z, double speed, float mass = 20) {
  const BodyId ball = add(world, Sphere{0.1f},
                          {.mass = mass,
                           .position = {5.5, y, z},
                           .velocity = {-speed, 0, 0},
                           .gravity = DVec3{},
                           .water = {.drag = 0, .added_mass = 0}});
  std::vector<HoleEvent> holes;
  run(world, 0.1, 60,
      [&] { holes.insert(holes.end(), world.events().holes.begin(), world.events().holes.end()); });
  world.remove_body(ball);
  return holes;
}

BodyId add_target(World& world, float strength, FloodDef flood = {}) {
  flood.compartments = {{.count = 5}};
  return add_barge(world, flood, {.material = world.add_material({.strength = strength})});
}

TEST(Hit, ItOpensAHoleWhereItLandsSizedByItsEnergyOverTheStrength) {
  for (const auto& [speed, strength] : {std::pair(300.0, 2e7f), {150, 2e7f}, {300, 2e6f}}) {
    World world = calm_world();
    const BodyId barge = add_target(world, strength);
    const std::vector<HoleEvent> holes = shoot(world, -0.5, 9, speed);
    ASSERT_EQ(holes.size(), 1);
    EXPECT_EQ(holes[0].body, barge);
    EXPECT_EQ(holes[0].compartment, 3);
    EXPECT_EQ(holes[0].cause, HoleCause::hit);
    EXPECT_THAT(holes[0].point, IsNear(DVec3{5, -0.5, 9}, 0.02));
    EXPECT_NEAR(holes[0].area / std::pow(10 * speed * speed / strength, 2.0 / 3), 1, 0.03);
    EXPECT_GT(water_in(world, barge, 3), 0);
  }
}

TEST(Hit, NoHoleComesOfAKnockOrInAnUnbreakableHullOrWhereTheGameSaysNot) {
  const auto holes = [](float strength, double speed, bool automatic) {
    World world = calm_world();
    add_target(world, strength, {.automatic_holes = automatic});
    return shoot(world, 1, 0, speed).size();
  };
  EXPECT_EQ(holes(2e7f, 300, true), 1);
  EXPECT_EQ(holes(2e7f, 8, true), 0);
  EXPECT_EQ(holes(INFINITY, 300, true), 0);
  EXPECT_EQ(holes(2e7f, 300, false), 0);
}

TEST(Hit, PastTheLimitBlowsWidenOldHolesAndNoAreaIsLost) {
  Flood flood({.compartments = {{.count = 5}}, .max_holes = 8}, Box{barge_size});
  Random random(4);
  for (int i = 0; i < 200; ++i)
    ASSERT_TRUE(flood.strike({5, random.uniform(-3, 3), random.uniform(-20, 20)}, 8e4, 1e7));
  double area = 0;
  for (const Opening& hole : flood.holes()) area += hole.area;
  EXPECT_LE(flood.holes().size(), 8 + 4);
  EXPECT_NEAR(area, 200 * 0.04, 1e-4);
}

TEST(Hit, TheGamesOwnHoleIsToldOfOnceAndWakesTheShip) {
  World world = calm_world();
  const BodyId barge = add_target(world, INFINITY);
  run(world, 3, 20);
  ASSERT_TRUE(world.is_asleep(barge));
  world.edit_flood(barge).add_hole({.position = {0, -3, 0}});
  std::size_t told = 0;
  run(world, 1, 20, [&] { told += world.events().holes.size(); });
  EXPECT_EQ(told, 1);
  EXPECT_GT(world.flood(barge).volume(), 0.3);
}

}  // namespace
}  // namespace keel
