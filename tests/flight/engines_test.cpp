// Fuel, heat, spooling and damage.
#include <algorithm>

#include "flight/craft_fixture.h"

namespace keel {
namespace {

const FlightControls full_ahead{.piloting = Piloting::decoupled, .strafe = {0, 0, 1}};

TEST(Fuel, BurningItAllGivesTheRocketEquation) {
  for (CraftDef def : {fighter(), fighter_with_thrusters()}) {
    def.fuel = 5000;
    Flier flier(def, full_ahead);
    const float inertia = flier.world.inertia(flier.body).xx;
    run(flier.world, 4);
    const double dry = fighter_mass - 5000;
    EXPECT_NEAR(flier.velocity().z, 3000 * std::log(fighter_mass / dry), 0.1);
    EXPECT_NEAR(flier.world.mass(flier.body), dry, 0.1);
    EXPECT_NEAR(flier.world.inertia(flier.body).xx / inertia, dry / fighter_mass, 1e-5);
    EXPECT_EQ(flier.status().fuel, 0);
    EXPECT_NEAR(flier.status().fuel_used, 5000, 1e-6);
    EXPECT_TRUE(flier.is_silent());
    EXPECT_NEAR(flier.status().shortfall.linear.z, 8.4 * fighter_weight, 10);

    flier.world.set_fuel(flier.body, 100);
    EXPECT_NEAR(flier.world.mass(flier.body), dry + 100, 0.1);
    run(flier.world, 1);
    EXPECT_NEAR(flier.status().fuel_used, 5100, 1e-6);
  }
}

TEST(Fuel, ATrickleIsNotLostToRounding) {
  Flier flier({.thrust = {.positive = {0, 0, 30}}, .fuel = 100}, full_ahead, {.mass = 1e4f});
  run(flier.world, 30);
  EXPECT_NEAR(*flier.status().fuel, 99.7, 1e-6);
  EXPECT_NEAR(flier.world.mass(flier.body), 9999.7, 0.101);
}

TEST(Afterburner, BoostsUntilItOverheatsAndRelightsHalfCooled) {
  for (CraftDef def : {fighter(), round_fighter(), fighter_with_thrusters()}) {
    if (def.thrusters.empty()) def.boost_factor = 1.5f;
    for (Thruster& thruster : def.thrusters) thruster.boost_factor = 1.5f;
    def.burn_seconds = 2;
    def.cool_seconds = 4;
    FlightControls controls = full_ahead;
    controls.boost = true;
    Flier flier(def, controls);
    const auto factor_after = [&](double seconds) {
      run(flier.world, seconds, 20);
      return flier.status().thrust.linear.z / (8.4 * fighter_weight);
    };
    EXPECT_NEAR(factor_after(1), 1.5, 1e-4);
    EXPECT_NEAR(flier.status().heat, 0.5, 1e-4);
    EXPECT_NEAR(factor_after(1.2), 1, 1e-4);
    EXPECT_TRUE(flier.status().overheated);
    EXPECT_NEAR(factor_after(1.7), 1, 1e-4);
    EXPECT_NEAR(factor_after(0.3), 1.5, 1e-4);

    // With only half of the extra thrust in use, it heats half as fast.
    controls.strafe.z = 1.25f / 1.5f;
    Flier gentle(def, controls);
    run(gentle.world, 1, 20);
    EXPECT_NEAR(gentle.status().heat, 0.25, 1e-3);
  }
}

TEST(Spooling, ThrottlesKeepToTheirRateAndTheVelocityIsNotOvershot) {
  Flier flier(fighter_with_thrusters(0.5f), {.velocity = {0, 0, 100}});
  std::vector<ThrusterSetting> before(24);
  run(flier.world, 4, 60, [&] {
    const auto now = flier.world.thruster_settings(flier.body);
    for (std::size_t i = 0; i < now.size(); ++i)
      EXPECT_LE(std::abs(now[i].throttle - std::exchange(before[i], now[i]).throttle), 1.0001 / 30);
    EXPECT_LE(flier.velocity().z, 100.0001);
  });
  EXPECT_THAT(flier.velocity(), IsNear(DVec3{0, 0, 100}, 1e-6));
  EXPECT_TRUE(flier.is_silent());
}

TEST(Damage, AfterAnyOneFailureACraftFliesStraightIfItsLayoutCan) {
  Random random(5);
  for (const CraftDef& def :
       {fighter_with_thrusters(),
        CraftDef{.thrusters = scattered_thrusters(14, fighter_weight, random)}}) {
    int able = 0;
    for (std::size_t failed = 0; failed < def.thrusters.size(); ++failed) {
      Allocator allocator(def.thrusters);
      allocator.set_health(failed, 0);
      const double most = allocator.largest_force({0, 0, 1}) / fighter_mass;
      if (most == 0) continue;
      ++able;
      Flier flier(def, {.velocity = {0, 0, 500}});
      run(flier.world, 0.2, 20);
      const double speed = flier.velocity().z;
      flier.world.set_thruster_health(flier.body, failed, 0);
      run(flier.world, 2, 20);
      EXPECT_THAT(flier.velocity(), IsNear(DVec3{0, 0, speed + 2 * most}, 0.01)) << failed;
      EXPECT_LT(flier.angle_to({}), 1e-4) << failed;
    }
    EXPECT_GT(able, 8);
  }
}

TEST(Damage, ACraftFliesStraightWhenCargoMovesItsCentreOfMass) {
  Flier flier(fighter_with_thrusters(), {.velocity = {0, 0, 500}});
  World& world = flier.world;
  world.add_part(flier.body, {.shape = world.add_shape(Box{{2, 2, 2}}), .position = {5, 0, 0}});
  const double offset = world.local_center_of_mass(flier.body).x;
  run(world, 1);
  // Each newton of the four engines' thrust needs balancing by offset / 3 from other thrusters.
  EXPECT_GT(offset, 0.3);
  EXPECT_GT(flier.velocity().z, 8.4 * fighter_weight * (1 - offset / 3) / world.mass(flier.body));
  EXPECT_LT(std::hypot(flier.velocity().x, flier.velocity().y), 1e-3);
  EXPECT_LT(flier.angle_to({}), 1e-4);
}

TEST(Shortfall, AnImpossibleRequestGetsTheNearestThrustAndSaysWhatIsMissing) {
  for (const CraftDef& def : {fighter(), round_fighter(), fighter_with_thrusters()}) {
    Flier heavy(def);
    heavy.world.set_gravity({0, -5 * one_g, 0});
    heavy.world.step(step_length(60));
    EXPECT_THAT(heavy.status().thrust.linear / fighter_weight, IsNear(Vec3{0, 4.3f, 0}, 1e-4));
    EXPECT_THAT(heavy.status().shortfall.linear / fighter_weight, IsNear(Vec3{0, 0.7f, 0}, 1e-4));

    Flier able(def, {.velocity = {500, 0, 0}});
    able.world.step(step_length(60));
    EXPECT_THAT(able.status().shortfall.linear / fighter_weight, IsNear(Vec3{}, 1e-4));
  }
  for (const CraftDef& def :
       {CraftDef{.thrust = {.positive = {0, 0, 1e6f}}}, {.thrusters = {{.force = 1e6f}}}}) {
    Flier rocket(def, {.velocity = {10, 0, 10}});
    run(rocket.world, 1);
    EXPECT_THAT(rocket.velocity(), IsNear(DVec3{0, 0, 10}, 1e-3));
    EXPECT_NEAR(rocket.status().shortfall.linear.x / fighter_mass, 10 * 60, 0.01);
    EXPECT_FALSE(rocket.status().arrived);
  }
}

TEST(Gimbals, ARocketWithOneEngineHoldsItsAttitudeAfterAKnock) {
  Flier flier({.thrusters = {{.position = {0, 0, -6}, .force = 1e6f, .gimbal = 0.15f}}},
              full_ahead);
  flier.world.set_spin(flier.body, {0.1f, -0.1f, 0});
  run(flier.world, 4);
  EXPECT_LT(flier.angle_to({}), 0.01);
  EXPECT_GT(flier.velocity().z, 0.98 * 4 * 1e6 / fighter_mass);
}

}  // namespace
}  // namespace keel
