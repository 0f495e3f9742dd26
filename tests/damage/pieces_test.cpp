// What a piece takes with it, and the changes that a game makes.
#include "damage/fixture.h"

namespace keel {
namespace {

TEST(Bonds, TakeTheWeakerMaterialAndFollowAChangeOfIt) {
  World world(in_space);
  BodyDef def = blocks(world, timber(world, 2e6f), 2);
  def.parts[1].material = timber(world, 1e6f);
  const BodyId body = world.add_body(def);
  EXPECT_EQ(world.bonds(body).at(0).strength, 1e6f);
  world.set_material(world.parts(body)[1], timber(world, 9e6f, 1500));
  EXPECT_EQ(world.bonds(body).at(0).strength, 2e6f);
  EXPECT_FLOAT_EQ(world.mass(body), 2000);
  EXPECT_FLOAT_EQ(world.local_center_of_mass(body).x, 0.75f);
}

TEST(Bonds, APartBondedToNothingIsRefusedAndChangesNothing) {
  World world(in_space);
  BodyDef def = blocks(world, timber(world, 1e6f), 3);
  def.parts[2].position.x = 5;
  const std::uint64_t empty = world.hash();
  EXPECT_THAT([&] { world.add_body(def); }, refuses("part 2 is bonded to nothing"));
  EXPECT_EQ(world.hash(), empty);

  def.damage.bonds = {{1, 2, {.area = 0.1f}}};
  const BodyId body = world.add_body(def);
  EXPECT_EQ(world.bonds(body).size(), 2u);
  const std::uint64_t built = world.hash();
  const PartDef apart{.shape = def.parts[0].shape, .position = {0, 4, 0}};
  EXPECT_THAT([&] { world.add_part(body, apart); }, refuses("bonded to nothing"));
  EXPECT_THAT([&] { world.add_part(apart, world.parts(body)[0], {.area = -1.0f}); },
              refuses("area"));
  EXPECT_EQ(world.hash(), built);
  EXPECT_EQ(world.body_of(world.add_part(apart, world.parts(body)[0])), body);

  def.damage.bonds = {{1, 3}};
  EXPECT_THAT([&] { world.add_body(def); }, refuses("two of the body's 3 parts"));
}

TEST(Bonds, AreDamagedRepairedAndBrokenByHand) {
  World world(in_space);
  const BodyId ring = world.add_body(blocks(world, timber(world, 1e6f), 2, 2));
  const std::vector<PartId> parts = world.parts(ring);
  EXPECT_TRUE(world.damage(parts[0], 0.75f).empty());
  EXPECT_EQ(least_health(world, ring), 0.25f);
  EXPECT_TRUE(world.set_bond_health(parts[0], parts[1], 0).empty());
  world.repair(parts[0]);
  EXPECT_EQ(least_health(world, ring), 1);
  world.set_bond_health(parts[0], parts[1], 0);
  EXPECT_EQ(world.set_bond_health(parts[2], parts[3], 0).size(), 1u);
  EXPECT_THAT([&] { world.add_bond(parts[0], parts[1]); }, refuses("of one body"));
}

TEST(Pieces, HaveTheirOwnMassInertiaAndVelocity) {
  World world(in_space);
  BodyDef def = blocks(world, timber(world, 1e6f), 6);
  def.velocity = {1, 2, 3};
  def.spin = {0, 0, 0.5f};
  def.force = {0, 0, 600};
  def.tag = 77;
  const BodyId bar = world.add_body(def);
  const std::vector<PartId> parts = world.parts(bar);
  const BodyId piece = world.set_bond_health(parts[1], parts[2], 0).at(0);
  EXPECT_THAT(world.parts(piece), testing::ElementsAre(parts[0], parts[1]));
  EXPECT_EQ(world.mass(piece), 1000);
  EXPECT_EQ(world.tag(piece), 77u);
  EXPECT_FLOAT_EQ(world.inertia(piece).zz, 1000 * 5 / 12.0f);
  EXPECT_THAT(world.velocity(piece), IsNear(DVec3{1, 2 - 0.5 * 2, 3}, 1e-6));
  EXPECT_THAT(world.pose(piece).position, IsNear(DVec3{}, 1e-6));
  run(world, 1);
  EXPECT_NEAR(world.velocity(piece).z, 3.2, 1e-3);
  EXPECT_NEAR(world.velocity(bar).z, 3.2, 1e-3);
}

TEST(Pieces, TheHeaviestKeepsTheId) {
  World world(in_space);
  BodyDef def = blocks(world, timber(world, 1e6f), 8);
  def.parts[0].material = timber(world, 1e6f, 9000);
  const BodyId bar = world.add_body(def);
  const std::vector<PartId> parts = world.parts(bar);
  EXPECT_EQ(world.parts(world.remove_part(parts[1]).at(0)).size(), 6u);
  EXPECT_EQ(world.body_of(parts[0]), bar);
}

TEST(Pieces, AStaticWallFallsOnceNothingBondsItToTheGround) {
  World world(on_earth);
  BodyDef def = blocks(world, timber(world, 1e7f), 2, 3);
  def.type = BodyType::fixed;
  const BodyId wall = world.add_body(def);
  const std::vector<PartId> parts = world.parts(wall);
  world.set_bond_health(parts[0], {}, 0);
  EXPECT_EQ(world.type(wall), BodyType::fixed);
  world.set_bond_health(parts[1], {}, 0);
  run(world, 1);
  EXPECT_NEAR(world.velocity(wall).y, -g, 1e-6);
}

TEST(Pieces, TakeTheirJointsAndThoseWhoStandOnThem) {
  World world(on_earth);
  BodyDef def = blocks(world, timber(world, 1e9f), 7);
  def.gravity = DVec3{};
  const BodyId raft = world.add_body(def);
  const BodyId buoy = add(world, Sphere{0.2f}, {.position = {0, 0, 3}, .gravity = DVec3{}});
  world.add_joint(
      {.type = JointType::rope, .body = buoy, .base = raft, .base_pivot = DVec3{0, 0, 0.5}});
  const CharacterId aft =
      world.add_character({.position = {1, 0.5, 0}, .aboard = {raft}, .mass = 0});
  const CharacterId fore =
      world.add_character({.position = {5, 0.5, 0}, .aboard = {raft}, .mass = 0});
  run(world, 0.2);
  const BodyId piece = world.remove_part(world.parts(raft)[2]).at(0);
  EXPECT_EQ(world.character(aft).ground, piece);
  EXPECT_EQ(world.character(fore).ground, raft);
  world.set_velocity(piece, {0, 0, -1});
  run(world, 0.5);
  EXPECT_LT(world.velocity(buoy).z, -0.5);
  EXPECT_EQ(world.velocity(raft), DVec3{});
  EXPECT_NEAR(world.character(aft).position.y, 0.5, 0.02);
  EXPECT_LT(world.character(aft).position.z, -0.4);
}

/// Thrusters every way, on each corner of a block.
void add_pod(CraftDef& def, const Vec3& center) {
  for (int i = 0; i < 12; ++i) {
    Thruster thruster{.position = center, .direction = {}, .force = 2e4f};
    thruster.direction[i % 3] = i % 2 == 0 ? 1 : -1;
    thruster.position[(i + 1) % 3] += i < 6 ? 0.4f : -0.4f;
    def.thrusters.push_back(thruster);
  }
}

TEST(Pieces, TakeTheirThrustersAndFuelAndTheComputerFliesOnWithWhatIsLeft) {
  World world(in_space);
  const BodyId ship = world.add_body(blocks(world, timber(world, 1e8f), 8));
  CraftDef def{.fuel = 800};
  for (const float x : {0.0f, 3.0f, 7.0f}) add_pod(def, {x, 0, 0});
  world.set_craft(ship, def);
  world.set_controls(ship, {.velocity = {5, 0, 20}});
  const std::vector<PartId> parts = world.parts(ship);
  const BodyId piece = world.set_bond_health(parts[1], parts[2], 0).at(0);
  EXPECT_EQ(world.craft(piece).thrusters.size(), 12u);
  EXPECT_DOUBLE_EQ(world.craft(piece).fuel.value(), 200);
  EXPECT_DOUBLE_EQ(world.craft(ship).fuel.value(), 600);
  EXPECT_EQ(world.craft(ship).thrusters[0].force, 0);
  EXPECT_EQ(world.craft(ship).thrusters[12].force, 2e4f);
  run(world, 3);
  EXPECT_THAT(world.velocity(ship), IsNear(DVec3{5, 0, 20}, 0.01));
  EXPECT_THAT(world.spin(ship), IsNear(Vec3{}, 1e-3));
  EXPECT_THAT(world.velocity(piece), IsNear(DVec3{}, 0.05));

  world.remove_part(parts[7]);
  EXPECT_EQ(world.craft(ship).thrusters[24].force, 0);
}

TEST(Docking, KeepsPartIdsAndMomentumAndUndockingGivesTheFrameBack) {
  World world(in_space);
  const MaterialId steel = timber(world, 1e8f);
  BodyDef def = blocks(world, steel, 4);
  def.velocity = {0, 0, 1};
  const BodyId host = world.add_body(def);
  def = blocks(world, steel, 2);
  def.position = {3, 1, 0};
  def.rotation = rotation_about({0, 0, 1}, pi / 2);
  def.spin = {0.1f, 0.2f, 0};
  def.tag = 5;
  const BodyId guest = world.add_body(def);
  const std::vector<PartId> parts = world.parts(guest);
  const Totals before(world);

  world.dock(host, guest);
  const Totals docked(world);
  EXPECT_FALSE(world.contains(guest));
  EXPECT_EQ(world.body_of(parts[1]), host);
  EXPECT_EQ(world.bonds(host).size(), 5u);
  EXPECT_EQ(docked.mass, before.mass);
  EXPECT_THAT(docked.momentum, IsNear(before.momentum, 1e-3));
  EXPECT_THAT(docked.angular_momentum, IsNear(before.angular_momentum, 1e-2));
  EXPECT_LT(docked.energy, before.energy);

  const BodyId again = world.undock(parts[1]);
  EXPECT_EQ(world.parts(again), parts);
  EXPECT_EQ(world.tag(again), 5u);
  EXPECT_THAT(world.pose(again).position, IsNear(def.position, 1e-5));
  EXPECT_THAT(world.part(parts[1]).position, IsNear(Vec3{1, 0, 0}, 1e-5));
  EXPECT_THAT(world.bonds(again).at(0).seam.center, IsNear(Vec3{0.5f, 0, 0}, 1e-5));
  EXPECT_THAT(Totals(world).angular_momentum, IsNear(before.angular_momentum, 1e-2));
  EXPECT_THAT([&] { world.undock(parts[1]); }, refuses("did not come to its body by docking"));
  EXPECT_THAT([&] { world.dock(host, host); }, refuses("with itself"));
}

TEST(Docking, PoolsThrustersCarriesJointsAndNests) {
  World world(in_space);
  CraftDef pod;
  add_pod(pod, {});
  const Quat turn = rotation_about({0, 1, 0}, pi / 2);
  const BodyId station = add(world, Box{}),
               tug = add(world, Box{}, {.position = {1, 0, 0}, .rotation = turn});
  const BodyId launch = add(world, Box{}, {.position = {2.5, 0, 0}}),
               flag = add(world, Box{}, {.position = {1, 3, 0}});
  const PartId tug_part = world.parts(tug)[0], launch_part = world.parts(launch)[0];
  world.set_craft(station, pod);
  world.set_craft(tug, pod);
  world.set_craft(launch, {.thrust = {{1, 2, 3}, {4, 5, 6}}});
  const JointId mast = world.add_joint(
      {.type = JointType::weld, .body = flag, .base = tug, .pivot = DVec3{1, 0.5, 0}});
  const JointId line = world.add_joint({.type = JointType::rope, .body = tug, .base = station});
  world.dock(tug, launch);
  world.dock(station, tug);
  EXPECT_EQ(world.craft(station).thrusters.size(), 24u);
  EXPECT_FALSE(world.contains(line));
  run(world, 0.5);
  EXPECT_TRUE(world.contains(mast));
  EXPECT_THAT(world.pose(flag).position, IsNear(DVec3{1, 3, 0}, 1e-3));

  const BodyId tug_again = world.undock(tug_part);
  EXPECT_EQ(world.parts(tug_again).size(), 2u);
  EXPECT_THAT(world.craft(tug_again).thrusters.at(0).direction,
              IsNear(pod.thrusters[0].direction, 1e-5));
  const BodyId launch_again = world.undock(launch_part);
  EXPECT_EQ(world.craft(launch_again).thrust.positive.z, 6);
  EXPECT_THAT(world.pose(launch_again).position, IsNear(DVec3{2.5, 0, 0}, 1e-3));
}

TEST(LargeBodies, FollowRandomEditsAsOneBuiltAfreshWould) {
  World world(in_space);
  const BodyDef def = blocks(world, timber(world, 1e8f), 8, 6, 6);
  const BodyId ship = world.add_body(def);
  const Snapshot start = world.snapshot();
  Random random(3);
  for (int edit = 0; edit < 400; ++edit) {
    const std::vector<PartId> parts = world.parts(ship);
    const PartId chosen = parts[random.below(parts.size())];
    PartDef next = world.part(chosen);
    next.position[edit % 3] += edit % 5 < 2 ? 1 : -1;
    if (edit % 2 == 0) {
      for (const BodyId piece : world.remove_part(chosen)) world.remove_body(piece);
    } else if (world.part(world.part_at(ship, next.position)).position != next.position) {
      world.add_part(ship, next);
    }
  }
  BodyDef same{.position = {0, 100, 0}};
  for (const PartId part : world.parts(ship)) same.parts.push_back(world.part(part));
  const BodyId twin = world.add_body(same);
  EXPECT_EQ(world.mass(ship), world.mass(twin));
  EXPECT_EQ(world.bonds(ship).size(), world.bonds(twin).size());
  EXPECT_THAT(world.local_center_of_mass(ship), IsNear(world.local_center_of_mass(twin), 1e-5));
  EXPECT_NEAR(world.inertia(ship).xy, world.inertia(twin).xy, 1e-6 * world.inertia(twin).xx);
  EXPECT_FLOAT_EQ(world.inertia(ship).zz, world.inertia(twin).zz);
  for (int i = 0; i < 200; ++i) {
    const DVec3 from = to_double(random.vector(5)) + DVec3{3.5, 2.5, -20};
    const auto own = world.cast_ray({from, {0, 0, 1}}),
               other = world.cast_ray({from + DVec3{0, 100, 0}, {0, 0, 1}});
    ASSERT_EQ(own.has_value(), other.has_value());
    if (own) {
      EXPECT_NEAR(own->distance, other->distance, 1e-3);
    }
  }
  world.restore(start);
  EXPECT_NEAR(world.cast_ray({{3, 3, -20}, {0, 0, 1}}).value().distance, 19.5, 1e-3);
}

}  // namespace
}  // namespace keel
