// The stick, attitude control and the autopilot.
#include <algorithm>

#include "flight/craft_fixture.h"

namespace keel {
namespace {

using enum Piloting;

TEST(Piloting, TheStickAsksForAVelocityInTheBodysFrameUpToTheLimit) {
  Flier flier(fighter(), {.strafe = {1, 0, 1}, .speed_limit = 50},
              {.rotation = rotation_about({0, 1, 0}, pi / 2)});
  run(flier.world, 2);
  EXPECT_THAT(flier.velocity(), IsNear(DVec3{1, 0, -1} * (50 / std::sqrt(2)), 1e-4));
  EXPECT_TRUE(flier.is_silent());
}

TEST(Piloting, BrakingSteersAlongTheStick) {
  for (const FlightControls& controls :
       {FlightControls{.strafe = {0, 0, 1}, .brake = true},
        {.strafe = {0, 0, 1}, .speed_limit = 0},
        {.velocity = {0, 0, 300}, .brake = true},
        {.piloting = decoupled, .strafe = {0, 0, 1}, .brake = true}}) {
    Flier flier(fighter(), controls, {.velocity = {-40, 0, 200}});
    run(flier.world, 5);
    EXPECT_THAT(flier.position(),
                IsNear(DVec3{-40 * 40 / 3.4, 0, 200 * 200 / 4.7} / (2 * one_g), 0.05));
  }
}

TEST(Piloting, DecoupledTheStickIsTheThrustAndTheCraftFalls) {
  Flier flier(fighter(), {.piloting = decoupled, .strafe = {0, 0, -0.5f}}, {.velocity = {7, 0, 0}});
  flier.world.set_gravity({0, -g, 0});
  run(flier.world, 2);
  EXPECT_THAT(flier.velocity(), IsNear(DVec3{7, -2 * g, -4.7 * one_g}, 1e-4));
}

TEST(Piloting, KnownForcesAreAllowedFor) {
  for (const CraftDef& def : {fighter(), fighter_with_thrusters()}) {
    Flier flier(def, {.mode = FlightMode::stable, .velocity = {0, 60, 30}},
                {.force = {2e5f, 0, 0}});
    flier.world.set_gravity({0, -one_g, 0});
    run(flier.world, 1);
    EXPECT_THAT(flier.velocity(), IsNear(DVec3{0, 3.3, 1.65} * one_g, 1e-3));
    flier.world.set_damping(flier.body, 0.1f);
    run(flier.world, 3, 60, [&] { flier.world.apply_world_torque(flier.body, {1e5f, 0, 0}); });
    EXPECT_THAT(flier.velocity(), IsNear(DVec3{0, 60, 30}, 1e-4));
    EXPECT_LT(flier.angle_to({}), 1e-5);
  }
}

TEST(Piloting, AGLimitCapsWhatThePilotFeels) {
  for (CraftDef def : {fighter(), round_fighter(), fighter_with_thrusters()}) {
    for (const FlightMode mode : {FlightMode::least_drift, FlightMode::max_thrust}) {
      def.g_limit = {{2, 2, 2}, {2, 2, 2}};
      Flier flier(def, {.mode = mode, .velocity = {60, 0, 80}});
      flier.world.set_gravity({0, -one_g, 0});
      run(flier.world, 2, 30,
          [&] { EXPECT_NEAR(length(flier.status().thrust.linear) / fighter_weight, 2, 1e-4); });
      if (mode == FlightMode::max_thrust) continue;
      EXPECT_THAT(flier.velocity(), IsNear(DVec3{0.6, 0, 0.8} * (2 * std::sqrt(3) * one_g), 1e-3));
    }
  }
}

TEST(Attitude, ASpinIsReachedAtFullTorqueAndThenHeld) {
  CraftDef def = fighter();
  def.torque = {{4e5f, 4e5f, 4e5f}, {4e5f, 4e5f, 4e5f}};
  Flier flier(def, {.spin = {0, 1, 0}});
  run(flier.world, 1);
  EXPECT_THAT(flier.spin(), IsNear(Vec3{0, 4e5f / flier.world.inertia(flier.body).yy, 0}, 1e-5));

  const Vec3 skew{0.3f, -0.4f, 0.5f};  // About no principal axis, so it takes torque to keep.
  flier.world.set_controls(flier.body, {.spin = skew});
  run(flier.world, 5);
  EXPECT_THAT(rotate(inverse(flier.world.pose(flier.body).rotation), flier.spin()),
              IsNear(skew, 1e-4));

  flier.world.set_controls(flier.body, {});
  run(flier.world, 2);
  const Quat stopped = flier.world.pose(flier.body).rotation;
  flier.world.apply_world_angular_impulse(flier.body, {2e5f, 1e5f, 0});
  run(flier.world, 4);
  EXPECT_LT(flier.angle_to(stopped), 1e-5);
}

TEST(Attitude, ATurnTakesLittleMoreThanTheLeastTimeAtAnyScale) {
  for (const float mass : {0.01f, 1e9f}) {
    const Quat wanted = rotation_about({0, 0, 1}, 2);
    const float torque = mass * (8 * 8 + 3 * 3) / 12 * 0.5f;  // For 0.5 rad/s².
    Flier flier({.torque = {{{torque, torque, torque}, {torque, torque, torque}}}},
                {.attitude = wanted}, {.mass = mass});
    run(flier.world, 1.1 * 2 * std::sqrt(2 / 0.5), 60, [&] { EXPECT_GE(flier.spin().z, -1e-3); });
    EXPECT_LT(flier.angle_to(wanted), 1e-5);
  }
}

TEST(Autopilot, ArrivesWithoutOvershootAndFallsSilentAtAnyStep) {
  const DVec3 goal{300, -100, 500}, way = normalized(goal);
  const Quat attitude = rotation_about({1, 2, -1}, 2.5);
  int kind = 0;
  for (const CraftDef& def :
       {fighter(), round_fighter(), fighter_with_thrusters(), fighter_with_thrusters(0.4f)}) {
    for (const double rate : {240.0, 60.0, 7.0, 1.0, 0.1}) {
      SCOPED_TRACE(testing::Message() << "craft " << kind << " at " << rate);
      Flier flier(def,
                  {.piloting = arrive, .speed_limit = 200, .attitude = attitude, .position = goal},
                  {.center_of_mass = Vec3{}, .velocity = {30, 40, 0}});
      double overshoot = 0;
      run(flier.world, (kind == 3 ? 20 : 12) + 24 / rate, rate,
          [&] { overshoot = std::max(overshoot, dot(flier.position() - goal, way)); });
      EXPECT_LT(overshoot, 1e-3);
      EXPECT_THAT(flier.position(), IsNear(goal, 2e-4));
      EXPECT_LT(flier.angle_to(attitude), 1e-5);
      const double fuel = flier.status().fuel_used;
      run(flier.world, 100 / rate, rate);
      EXPECT_EQ(flier.status().fuel_used, fuel);
      EXPECT_TRUE(flier.is_silent() && flier.status().arrived);
    }
    ++kind;
  }
}

TEST(Autopilot, NeverOvershootsFromAStartThatItCanStopFrom) {
  World world({.threads = 1});
  Random random(4);
  std::vector<std::pair<BodyId, DVec3>> craft;
  for (int i = 0; i < 64; ++i) {
    const DVec3 start = normalized(to_double(random.vector(1))) * random.uniform(300, 900);
    const FlightControls controls{
        .piloting = arrive, .speed_limit = 300, .attitude = random.rotation()};
    craft.emplace_back(
        add_craft(
            world, i % 2 == 0 ? fighter() : round_fighter(), controls,
            {.position = start, .velocity = to_double(random.vector(40)), .filter = {.mask = 0}}),
        normalized(start));
  }
  double overshoot = 0;
  run(world, 20, 20, [&] {
    for (const auto& [body, back] : craft)
      overshoot = std::max(overshoot, -dot(world.pose(body).position, back));
  });
  EXPECT_LT(overshoot, 1e-3);
  for (const auto& each : craft) EXPECT_TRUE(world.flight_status(each.first).arrived);
}

TEST(Autopilot, HoldsAPlaceAgainstGravityOnAnyLayoutThroughLongSteps) {
  Random random(7);
  for (int round = 0; round < 8; ++round) {
    CraftDef def{.thrusters = scattered_thrusters(32, 3 * fighter_weight, random)};
    def.thrusters[0].gimbal = 0.2f;
    Flier flier(def, {.piloting = arrive, .attitude = random.rotation(), .position = {0, 400, 0}});
    flier.world.set_gravity({0, -3, 0});
    run(flier.world, 400, 0.1);
    EXPECT_THAT(flier.position(), IsNear(DVec3{0, 400, 0}, 1e-3));
  }
}

TEST(Autopilot, AFlatCraftArrivesWhileItSpins) {
  CraftDef def = fighter();
  def.thrust.negative.y = def.thrust.positive.y = 0;
  Flier flier(def, {.piloting = arrive, .spin = {0, 1, 0}, .position = {200, 0, 100}});
  run(flier.world, 12, 30, [&] { EXPECT_LT(flier.position().x, 200.001); });
  EXPECT_TRUE(flier.status().arrived);
}

TEST(Autopilot, HoverStopsAndComesBackAfterAKnock) {
  Flier flier(fighter(), {.piloting = hover}, {.velocity = {0, -33, 0}});
  flier.world.set_gravity({0, -one_g, 0});
  run(flier.world, 5);
  const DVec3 spot = flier.position();
  EXPECT_NEAR(spot.y, -33 * 33 / (2 * 3.3 * one_g), 0.01);
  flier.world.apply_world_impulse(flier.body, {1e6f, 0, 0});
  run(flier.world, 5);
  EXPECT_THAT(flier.position(), IsNear(spot, 2e-4));
  EXPECT_THAT(flier.status().thrust.linear, IsNear(Vec3{0, fighter_weight, 0}, 1));
  EXPECT_FALSE(flier.world.is_asleep(flier.body));
}

TEST(Autopilot, MatchesATargetThatAcceleratesAndFliesOnWhenItIsGone) {
  Flier flier(fighter());
  World& world = flier.world;
  const BodyId target =
      add(world, Sphere{1},
          {.mass = 1.0f, .position = {0, 99, 0}, .velocity = {50, 0, 0}, .force = {0, 0, 9}});
  world.set_controls(flier.body, {.piloting = match, .velocity = {0, -2, 0}, .target = target});
  run(world, 3);
  const DVec3 matched = flier.velocity();
  EXPECT_THAT(matched, IsNear(world.velocity(target) + DVec3{0, -2, 0}, 1e-4));
  world.remove_body(target);
  run(world, 1);
  EXPECT_THAT(flier.velocity(), IsNear(matched, 0.16));  // It was last seen a step before.
  EXPECT_EQ(world.controls(flier.body).piloting, coupled);
}

TEST(Autopilot, DocksAlongItsLineWithAStationThatTurnsInOrbit) {
  constexpr double earth = 3.986e14, radius = 6.8e6;
  const DVec3 orbit{0, 0, std::sqrt(earth / radius)}, berth{0, 0, -20};
  const Quat facing = rotation_about({0, 1, 0}, pi);
  Flier flier(
      fighter_with_thrusters(), {},
      {.center_of_mass = Vec3{0, 0.2f, 1}, .position = {radius + 300, 80, -90}, .velocity = orbit});
  World& world = flier.world;
  const PointGravity planet{.strength = earth, .radius = 6.4e6};
  world.set_point_gravity({&planet, 1});
  const BodyId station = add(world, Box{{20, 8, 20}},
                             {.center_of_mass = Vec3{1, 0, 2},
                              .position = {radius, 0, 0},
                              .velocity = orbit,
                              .spin = {0, 0.05f, 0}});
  world.set_controls(flier.body, {.piloting = dock,
                                  .attitude = facing,
                                  .target = station,
                                  .position = berth,
                                  .approach = {0, 0, -30}});
  Vec3 at;
  run(world, 20, 30, [&] {
    at = to_local(world.pose(station), flier.position()) - to_float(berth);
    if (length(at) > 25) return;
    EXPECT_LT(std::hypot(at.x, at.y), 0.5);
    EXPECT_LT(at.z, 2e-3);
  });
  EXPECT_THAT(at, IsNear(Vec3{}, 1e-3));
  EXPECT_LT(flier.angle_to(world.pose(station).rotation * facing), 1e-4);
  EXPECT_TRUE(flier.status().arrived);
}

}  // namespace
}  // namespace keel
