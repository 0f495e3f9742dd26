// A sloop under sail, with the wind from +Z.
#include "boats/fleet.h"

namespace keel {
namespace {

Trial in_breeze(float speed, float gustiness = 0, const SeaDef& sea = {}) {
  Trial trial(sloop, sloop_rig(), 20, sea);
  trial.world.set_wind({.speed = speed, .direction = radians(180), .gustiness = gustiness});
  return trial;
}

/// Starts at 2 m/s on a heading, and holds it until it has settled.
Trial sailing(double heading_deg, float wind = 6, BoatControls controls = {},
              const WaterScales& scales = {}) {
  Trial trial = in_breeze(wind);
  controls.heading = radians(heading_deg);
  const Quat rotation = rotation_about({0, 1, 0}, *controls.heading);
  trial.world.set_pose(trial.body, {{}, rotation});
  trial.world.set_velocity(trial.body, to_double(rotate(rotation, Vec3{0, 0, 2})));
  trial.world.set_water_scales(trial.body, scales);
  trial.go(controls, 150);
  return trial;
}

double to_windward(const Trial& trial) { return trial.world.velocity(trial.body).z; }

TEST(SailingBoat, MakesWayToWindwardAt45DegreesOnEitherTack) {
  for (const double tack : {-1, 1}) {
    const Trial trial = sailing(45 * tack);
    const BoatStatus status = trial.status();
    EXPECT_NEAR(status.heading / degree, 45 * tack, 0.5);
    EXPECT_GT(report("made good", to_windward(trial)), 1.5);
    // It heels and slips away from the wind, and its boom is out on that side.
    EXPECT_NEAR(report("leeway", status.leeway / degree), -4 * tack, 2);
    EXPECT_NEAR(report("heel", status.heel / degree), -12 * tack, 6);
    EXPECT_LT(status.sails[0].boom * tack, 0);
  }
}

TEST(SailingBoat, MakesNoWayHeadToWindAndLittleWhenPinched) {
  EXPECT_LT(report("head to wind", to_windward(sailing(0))), 0);
  EXPECT_LT(report("at 10°", to_windward(sailing(10))), 0.1);
  EXPECT_LT(report("at 20°", to_windward(sailing(20))), to_windward(sailing(45)) / 3);
}

TEST(SailingBoat, IsFastestOnAReachAndRunsSlowerThanTheWind) {
  const double reach = report("reach", sailing(90).speed()),
               running = report("run", sailing(180).speed());
  EXPECT_GT(reach, sailing(45).speed());
  EXPECT_GT(reach, running);
  EXPECT_NEAR(running, 2.5, 0.7);
  EXPECT_LT(reach, 0.4 * std::sqrt(g * 10));  // Hull speed.
}

TEST(SailingBoat, SpillsWindInABlowOrElseNeedsAReef) {
  EXPECT_LT(report("trimming itself", -sailing(60, 16).status().heel / degree), 30);
  const float pinned = -sailing(60, 12, {.sheet = 0.1f}).status().heel;
  EXPECT_GT(report("pinned in", pinned / degree), 30);
  EXPECT_LT(
      report("reefed", -sailing(60, 12, {.sheet = 0.1f, .reef = 0.6f}).status().heel / degree),
      0.6 * pinned / degree);
}

TEST(SailingBoat, LeewayFollowsItsMultiplier) {
  const float plain = sailing(50).status().leeway;
  EXPECT_NEAR(report("halved", sailing(50, 6, {}, {.leeway = 0.5f}).status().leeway / plain), 0.5,
              0.1);
  EXPECT_NEAR(sailing(50, 6, {}, {.leeway = 0}).status().leeway / plain, 0, 0.05);
}

TEST(SailingBoat, GetsOutOfIronsByHandOrByItsHelm) {
  for (const BoatControls& controls : {BoatControls{.rudder = -1}, {.heading = radians(60)}}) {
    Trial trial = in_breeze(7, 0.1f, {.wave_height = 0.5f, .wave_period = 4, .wave_direction = 3});
    trial.go(controls, 0);
    EXPECT_LT(
        report("seconds", trial.go_until(60, [&] { return trial.status().heading > radians(45); })),
        25);
  }
}

TEST(SailingBoat, SquareRiggedWorksToWindwardToo) {
  const Sail course{.area = 130, .min_angle = radians(35)};
  Trial trial(trawler,
              {.rudders = {{.area = 3.5f}},
               .keels = {{.area = 15}},
               .sails = {course, course, course},
               .close_hauled = radians(70)},
              10);
  trial.world.set_wind({.speed = 9, .direction = radians(180)});
  trial.world.set_route(trial.body, {.waypoints = {{0, 0, 300}}});
  EXPECT_LT(report("seconds", trial.go_until(600, [&] { return trial.status().arrived; })), 600);
}

TEST(SailingBoat, BeatsToAWaypointDeadToWindwardFromInIronsAndRunsHome) {
  for (const float wind : {4.0f, 12.0f}) {
    Trial trial = in_breeze(wind, 0.15f);
    trial.world.set_route(trial.body, {.waypoints = {{0, 0, 300}, {0, 0, 0}}});
    int tacks = -1, side = 0;
    const double beat = trial.go_until(600, [&] {
      const float heading = trial.status().heading;
      if (std::abs(heading) > 0.5f && heading * side <= 0) {
        side = heading > 0 ? 1 : -1;
        ++tacks;
      }
      return trial.status().waypoint == 1;
    });
    EXPECT_LT(report("beat", beat), 450);
    EXPECT_NEAR(report("tacks", tacks), 3, 2);
    EXPECT_LT(length(trial.position() - DVec3{0, 0, 300}), 4 * 10);
    EXPECT_LT(trial.go_until(300, [&] { return trial.status().arrived; }), 300);
    trial.go(10);
    EXPECT_EQ(trial.status().sails[0].reef, 1);
  }
}

}  // namespace
}  // namespace keel
