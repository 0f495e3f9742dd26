// Craft as part of a world's state.
#include <iostream>

#include "flight/craft.h"
#include "flight/craft_fixture.h"

namespace keel {
namespace {

/// Every kind of craft under every kind of control, in a random order so that lanes differ.
World busy_sky(int threads, Simd simd) {
  World world({.threads = threads, .simd = simd});
  Random random(6);
  std::vector<BodyId> bodies;
  for (int i = 0; i < 150; ++i) {
    CraftDef def = random.below(3) == 0 ? round_fighter() : fighter();
    if (random.below(4) == 0) def.boost_factor = 2;
    if (random.below(8) == 0 && def.envelope == EnvelopeShape::box) def.thrust.negative.x = 0;
    if (i % 25 == 7)
      def = {.thrusters = scattered_thrusters(3 + i / 8, 2 * fighter_weight, random)};
    if (i % 50 == 7) def.thrusters[0].gimbal = def.thrusters[1].spool_time = 0.3f;
    if (random.below(4) == 0) def.g_limit = {{3, 3, 3}, {3, 6, 3}};
    if (random.below(4) == 0) def.fuel = random.uniform(0, 1000);
    def.burn_seconds = 0.5f;
    const auto sometimes = [&](float size) {
      return random.below(2) == 0 ? random.vector(size) : Vec3{};
    };
    FlightControls controls{.mode = static_cast<FlightMode>(random.below(4)),
                            .piloting = static_cast<Piloting>(random.below(2) * random.below(7)),
                            .velocity = to_double(sometimes(30)),
                            .strafe = sometimes(1),
                            .brake = random.below(8) == 0,
                            .boost = random.below(2) == 0,
                            .spin = sometimes(1),
                            .target = i > 0 ? bodies[random.below(i)] : BodyId{},
                            .position = to_double(random.vector(99)),
                            .approach = sometimes(20)};
    if (random.below(2) == 0) controls.attitude = random.rotation();
    bodies.push_back(add_craft(world, def, controls,
                               {.position = {200.0 * i, 0, 0},
                                .rotation = i % 2 == 0 ? random.rotation() : Quat{},
                                .velocity = to_double(sometimes(30)),
                                .spin = sometimes(1)}));
  }
  return world;
}

TEST(Craft, FlyToTheSameBitsOnAnyThreadsAndVectorsAndAfterARollback) {
  const auto play = [](World& world) {
    run(world, 1, 20);
    for (const int gone : {7, 32, 90}) world.remove_body({static_cast<std::uint32_t>(gone), 1});
    run(world, 1, 20);
    return world.hash();
  };
  World first = busy_sky(1, Simd::scalar);
  run(first, 0.5, 20);
  const Snapshot snapshot = first.snapshot();
  const std::uint64_t expected = play(first);
  std::cout << "  hash: " << std::hex << expected << std::dec << "\n";  // To compare compilers by.
  for (const BodyId body : first.bodies()) EXPECT_LT(length(first.velocity(body)), 500);
  first.restore(snapshot);
  EXPECT_EQ(play(first), expected);
  for (const Simd simd : supported_targets()) {
    World world = busy_sky(3, simd);
    run(world, 0.5, 20);
    EXPECT_EQ(play(world), expected) << name_of(simd);
  }
}

TEST(Craft, SettingTheSameControlsEveryStepChangesNothing) {
  World once = busy_sky(1, Simd::best), often = busy_sky(1, Simd::best);
  run(once, 1, 20);
  run(often, 1, 20, [&] {
    for (const BodyId body : often.bodies()) often.set_controls(body, often.controls(body));
  });
  for (const BodyId body : once.bodies()) EXPECT_EQ(often.velocity(body), once.velocity(body));
}

TEST(Craft, SleepWhileSilentAndWakeForAnOrder) {
  Flier flier(fighter());
  run(flier.world, 3);
  EXPECT_TRUE(flier.world.is_asleep(flier.body));
  flier.world.set_controls(flier.body, {.velocity = {0, 0, 5}});
  run(flier.world, 1);
  EXPECT_THAT(flier.velocity(), IsNear(DVec3{0, 0, 5}, 1e-6));
}

TEST(Craft, HoldTheAttitudeThatATeleportGivesThem) {
  Flier flier(fighter());
  run(flier.world, 0.1);
  const Quat turned = rotation_about({0, 1, 0}, 1);
  flier.world.set_pose(flier.body, {{}, turned});
  run(flier.world, 1);
  EXPECT_LT(flier.angle_to(turned), 1e-5);
}

TEST(Craft, AreSilentOnARailAndFlyAgainOffIt) {
  Flier flier(fighter(), {.velocity = {5, 0, 0}});
  flier.world.set_rail(flier.body);
  run(flier.world, 0.5);
  EXPECT_EQ(flier.status().fuel_used, 0);
  flier.world.remove_rail(flier.body);
  run(flier.world, 6);
  EXPECT_THAT(flier.velocity(), IsNear(DVec3{5, 0, 0}, 1e-6));
}

TEST(Craft, LoseWhatFuelTheRestCannotHoldWhenAPartGoes) {
  World world({.gravity = {}, .threads = 1});
  const ShapeId cube = world.add_shape(Box{{1, 1, 1}});
  const BodyId body = world.add_body(
      {.shape = cube, .parts = {{.shape = cube, .position = {1, 0, 0}}}, .mass = 200.0f});
  world.set_craft(body, {.thrust = {.positive = {0, 0, 1e3f}}, .exhaust_speed = 10, .fuel = 150});
  world.remove_part(world.parts(body)[1]);
  world.set_controls(body, {.piloting = Piloting::decoupled, .strafe = {0, 0, 1}});
  run(world, 2);
  EXPECT_EQ(world.flight_status(body).fuel, 0);
  EXPECT_NEAR(world.mass(body), 0.1, 1e-3);
}

TEST(Craft, HoverUnderWaterAgainstTheirBuoyancy) {
  World world({.threads = 1});
  world.set_sea({});
  const BodyId submarine =
      add_craft(world, fighter(), {.piloting = Piloting::arrive, .position = {5, -30, 0}},
                {.mass = 250'000.0f, .position = {0, -20, 0}});
  run(world, 20, 20);
  EXPECT_THAT(world.pose(submarine).position, IsNear(DVec3{5, -30, 0}, 1e-3));
  EXPECT_NEAR(world.flight_status(submarine).thrust.linear.y / g, 250'000 - 1025 * 8 * 3 * 12, 50);
}

TEST(Craft, CanBeReadRefittedAndRemoved) {
  CraftDef def = fighter_with_thrusters();
  def.fuel = 1000;
  Flier flier(def, {.velocity = {9, 0, 0}});
  World& world = flier.world;
  const std::uint64_t hash = world.hash();
  def = world.craft(flier.body);
  def.fuel = 1e6;
  EXPECT_THAT([&] { world.set_craft(flier.body, def); },
              refuses("fuel is part of the body's mass"));
  EXPECT_THAT([&] { world.set_controls(flier.body, {.target = flier.body}); },
              refuses("another body"));
  EXPECT_EQ(world.hash(), hash);

  world.set_craft(flier.body, fighter());
  run(world, 1);
  EXPECT_THAT(flier.velocity(), IsNear(DVec3{9, 0, 0}, 1e-6));
  world.remove_craft(flier.body);
  EXPECT_THAT([&] { world.controls(flier.body); }, refuses("not a craft"));
  const BodyId wall = add(world, Sphere{1}, {.type = BodyType::fixed});
  EXPECT_THAT([&] { world.set_craft(wall, fighter()); }, refuses("must be a dynamic body"));
}

TEST(Craft, OneWithSixteenThrustersIsUnderTwoKilobytes) {
  const std::size_t bytes = sizeof(flight::Squadron) / flight::squadron_size +
                            sizeof(flight::CraftDetails) + sizeof(std::uint32_t) +
                            16 * (sizeof(Thruster) + sizeof(ThrusterSetting));
  EXPECT_LT(report("bytes", static_cast<double>(bytes)), 2000);
}

}  // namespace
}  // namespace keel
