// The holes that hits, blasts and breaks make.
#include "flooding/ships.h"
#include "keel/cutting.h"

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

TEST(Hit, NoneHolesAShipWhoseAutomaticDamageIsOff) {
  World world = calm_world();
  world.set_automatic_damage(add_target(world, 2e7f), false);
  EXPECT_THAT(shoot(world, 1, 0, 300), testing::IsEmpty());
}

TEST(Blast, ItHolesTheOuterWallsWithinItsReach) {
  World world = calm_world();
  const BodyId barge =
      add_barge(world,
                {.compartments = {{.box = Vec3{5, 6, 40}, .position = {2.5f, 0, 0}, .count = 5},
                                  {.box = Vec3{5, 6, 40}, .position = {-2.5f, 0, 0}}}},
                {.material = world.add_material({.strength = 2e7f})});
  const Blast blast{.position = {5, 0.5, 8}, .radius = 5.4f};
  world.blast(blast);
  world.step(step_length(1000));
  const std::vector<HoleEvent>& holes = world.events().holes;
  ASSERT_EQ(holes.size(), 3);  // The far side's compartment is within reach only by a bulkhead.
  EXPECT_EQ(holes[1].body, barge);
  EXPECT_EQ(holes[1].compartment, 3);
  EXPECT_EQ(holes[1].cause, HoleCause::blast);
  EXPECT_THAT(holes[1].point, IsNear(blast.position, 0.01));
  EXPECT_NEAR(holes[1].area / std::pow(blast.energy() / 2 / 2e7, 2.0 / 3), 1, 0.01);
  EXPECT_LT(holes[0].area, holes[1].area / 5);
}

/// The barge in five lengths of 8 m.
BodyId add_sectional_barge(World& world, const FloodDef& flood, float strength = 1e8f) {
  BodyDef def{.material = world.add_material({.density = 1025 / 3.0f, .strength = strength}),
              .position = {0, 1, 0}};
  const ShapeId section = world.add_shape(Box{{10, 6, 8}});
  for (int i = -2; i <= 2; ++i) def.parts.push_back({section, {}, {0, 0, 8.0f * float(i)}});
  const BodyId barge = world.add_body(def);
  world.set_flood(barge, flood);
  return barge;
}

TEST(Break, ThroughACompartmentItOpensBothHalvesAndEachKeepsWhatLiesInIt) {
  World world = calm_world();
  const BodyId stern = add_sectional_barge(
      world, {.compartments = {{.name = "hold", .count = 3, .fill = 0.1f}},
              .holes = {{.position = {0, 3, 15}}, {.position = {0, 3, -15}, .open = 0}},
              .doors = {{.from = 0, .to = 1, .open = 0}, {.from = 1, .to = 2, .open = 0}},
              .pumps = {{.from = 2, .power = 0}}});
  const double aboard = world.flood(stern).volume();
  const std::vector<PartId> parts = world.parts(stern);
  const BodyId bow = world.set_bond_health(parts[2], parts[3], 0).at(0);  // At z = 4.
  EXPECT_EQ(world.flood(stern).volume() + world.flood(bow).volume(), aboard);
  EXPECT_NEAR(world.flood(bow).volume(), 96, 1e-3);
  ASSERT_EQ(world.flood(bow).compartment_count(), 2);
  EXPECT_EQ(world.flood(bow).find("hold-3"), 1);
  EXPECT_EQ(world.flood(bow).doors().size(), 1);
  EXPECT_EQ(world.flood(bow).pumps()[0].from, 1);
  EXPECT_EQ(world.flood(bow).holes()[0].position.z, 15);
  EXPECT_EQ(world.flood(stern).compartment(2).capacity, 0);
  EXPECT_EQ(world.flood(stern).holes()[0].area, 0);
  EXPECT_EQ(world.flood(stern).pumps()[0].rate, 0);

  world.step(step_length(1000));
  ASSERT_EQ(world.events().holes.size(), 2);
  for (const HoleEvent& hole : world.events().holes) {
    EXPECT_EQ(hole.cause, HoleCause::breakage);
    EXPECT_THAT(hole.point, IsNear(DVec3{0, 1, 4}, 0.01));
    EXPECT_NEAR(hole.area, 60, 0.01);
  }
  run(world, 20, 30);
  EXPECT_GT(water_in(world, stern, 1), 300);
  EXPECT_NEAR(water_in(world, stern, 0), 80, 1e-4);
}

TEST(Break, AtABulkheadItLeavesBothPiecesTightUnlessADoorWasOpen) {
  for (const float open : {0.0f, 1.0f}) {
    World world = calm_world();
    const BodyId stern = add_sectional_barge(
        world, {.compartments = {{.count = 5}}, .doors = {{.from = 2, .to = 3, .open = open}}});
    const std::vector<PartId> parts = world.parts(stern);
    const BodyId bow = world.set_bond_health(parts[2], parts[3], 0).at(0);
    run(world, 1, 30);
    for (const BodyId piece : {stern, bow}) EXPECT_EQ(world.flood(piece).volume() > 0, open > 0);
  }
}

TEST(Break, NoPieceOfACutHullEverHoldsMoreThanItDisplaces) {
  World world = calm_world();
  const BodyId ship = add(world, cut(Capsule{3, 20}, 18),
                          {.material = world.add_material({.strength = 1e6f}),
                           .rotation = rotation_about({1, 0, 0}, pi / 2)});
  world.set_flood(
      ship,
      {.compartments = {{.box = Vec3{7, 14, 7}, .position = {0, 7, 0}, .clip = true, .fill = 0.2f},
                        {.box = Vec3{7, 14, 7}, .position = {0, -7, 0}, .clip = true}}});
  Random random(6);
  for (int round = 0; round < 8; ++round) {
    world.blast({.position = to_world(world.pose(ship), {0, random.uniform(-9, 9), 0}) +
                             to_double(random.vector(3)),
                 .radius = 4,
                 .pressure = 5e6f,
                 .duration = 1e-4f});
    run(world, 0.2, 20);
    for (const BodyId piece : world.bodies()) {
      if (!world.has_flood(piece)) continue;
      double room = 0;
      for (std::uint32_t i = 0; i < world.flood(piece).compartment_count(); ++i)
        room += world.flood(piece).compartment(i).capacity;
      EXPECT_LE(room, 1.001 * world.mass(piece) / 500);
    }
  }
  EXPECT_GT(world.body_count(), 5);
  EXPECT_GT(world.flood(ship).holes().size(), 2);
}

TEST(Break, DebrisLeavesAHoleOfItsSizeAndFliesClear) {
  World world = calm_world();
  const BodyId barge =
      add(world, cut(Box{barge_size}, 16), {.material = world.add_material({.strength = 1e8f})});
  for (const double z : {-15, 15}) EXPECT_FALSE(world.wetness({0, -1, z}).wet);
  world.set_flood(barge, {.compartments = {{.count = 2}}});
  const PartId struck = std::ranges::max(world.parts(barge), {}, [&](PartId each) {
    return dot(world.shape(world.part(each).shape).solid().centroid, DVec3{1, 1, 1});
  });
  const BodyId debris = world.damage(struck).at(0);
  EXPECT_FALSE(world.has_flood(debris));
  EXPECT_NEAR(world.flood(barge).compartment(1).capacity, 1200 - 150, 0.1);
  EXPECT_NEAR(world.flood(barge).holes()[0].area, std::pow(150, 2.0 / 3), 0.1);
  world.set_velocity(debris, {12, 6, 0});
  run(world, 1);
  EXPECT_GT(world.pose(debris).position.x, 8);
}

TEST(Break, FloodWaterAmidshipsSagsAHullAsABeam) {
  World world = calm_world();
  const BodyId barge = add_sectional_barge(world, {.compartments = {{.count = 5}}}, 1e6f);
  world.edit_flood(barge).add_water(2, 400);
  world.set_pose(barge, {});
  world.step(step_length(60));
  // Each end of 16 m has two fifths of the water's weight as spare buoyancy, 8 m from the seam.
  const double moment = 0.4 * 400 * rho * g * 8;
  EXPECT_NEAR(report("strain over a beam's", world.strain(barge) / (moment / 60 / 1e6)), 1, 0.1);
}

TEST(Docking, AGuestBringsItsWaterAndTakesItAwayAgain) {
  World world = calm_world();
  const BodyId host = add_barge(world, {.compartments = {{.count = 2}}});
  BodyId guest = add(world, Box{{4, 6, 6}},
                     {.position = {8, 1, 0}, .rotation = rotation_about({0, 1, 0}, pi / 2)});
  world.set_flood(
      guest, {.compartments = {{.name = "tank", .count = 2, .water = 30}}, .doors = {{.open = 0}}});
  const PartId part = world.parts(guest)[0];
  for (int visit = 0; visit < 3; ++visit) {
    world.dock(host, guest);
    ASSERT_EQ(world.flood(host).compartment_count(), 4);
    EXPECT_EQ(world.flood(host).volume(), 60);
    EXPECT_EQ(world.flood(host).compartment_at({10, 0, 0}), 3);
    guest = world.undock(part);
    EXPECT_EQ(world.flood(host).volume(), 0);
    EXPECT_EQ(world.flood(guest).volume(), 60);
    EXPECT_EQ(world.flood(guest).compartment_at({0, 0, 2}), world.flood(guest).find("tank-2"));
    EXPECT_THAT(world.flood(guest).holes(), testing::IsEmpty());
    EXPECT_EQ(world.flood(guest).doors().size(), 1);
  }
}

}  // namespace
}  // namespace keel
