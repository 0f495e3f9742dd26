// Whole boats under power.
#include "boats/fleet.h"

namespace keel {
namespace {

TEST(MotorBoat, TopSpeedAndTurningCircleAgreeFrom30To240Hz) {
  for (const auto& [hull, setting] :
       {std::pair{speedboat, Wakes::off}, {speedboat, Wakes::on}, {sloop, Wakes::off}}) {
    const Ship ship = hull;
    const Wakes wakes = setting;
    const auto trials = [&](double rate) {
      Trial trial(ship, ship.motor(), rate, {.wakes = wakes});
      trial.go({.throttle = 1}, 35);
      const double top_speed = trial.speed();
      trial.go({.throttle = 1, .rudder = 0.6f}, 15);
      // It crosses its own wake, so the circle is the mean of a whole lap or more.
      double way = 0, turn = 0;
      run(trial.world, 35, rate, [&] {
        way += trial.speed();
        turn += trial.world.spin(trial.body).y;
      });
      return std::pair(top_speed, way / turn);
    };
    const auto slow = trials(30), fast = trials(240);
    EXPECT_NEAR(report("top speed", slow.first / fast.first), 1, 0.02) << ship.name;
    EXPECT_NEAR(report("turning circle", slow.second / fast.second), 1, 0.02) << ship.name;
  }
}

TEST(MotorBoat, SettlesAtRestAmongItsOwnWake) {
  Trial trial(speedboat, speedboat.motor(), 30);
  trial.go({.throttle = 1}, 10);
  trial.go({.throttle = 1, .rudder = 1}, 15);
  trial.go({}, 0);
  double rocking = 0;
  run(trial.world, 15, 30,
      [&] { rocking = std::max(rocking, std::abs(trial.world.velocity(trial.body).y)); });
  EXPECT_GT(trial.world.sea()->wave_count(), 0);
  EXPECT_GT(report("rocking", rocking), 0.05);
  const auto asleep = [&] { return trial.world.is_asleep(trial.body); };
  EXPECT_LT(report("seconds to sleep", trial.go_until(900, asleep)), 900);
  EXPECT_EQ(trial.world.sea()->wave_count(), 0);
  EXPECT_NEAR(trial.position().y, 0, 0.01);
}

TEST(MotorBoat, AnyHullGoesStraightTurnsInAFewLengthsAndStops) {
  for (const Ship& ship : {dinghy, sloop, trawler, frigate, tanker}) {
    SCOPED_TRACE(ship.name);
    Trial trial(ship, ship.motor(), 10);
    trial.go({.throttle = 1}, ship.settling());
    const double top_speed = trial.speed();
    trial.go({.throttle = 1, .rudder = 1}, ship.settling() / 2);
    EXPECT_NEAR(report("circle", trial.turning_circle() / ship.length), 4, 2);
    EXPECT_LT(trial.speed(), 0.9 * top_speed);
    trial.go({.throttle = 1}, ship.settling() / 2);
    EXPECT_GT(std::abs(trial.turning_circle()), 500 * ship.length);

    const DVec3 start = trial.position();
    trial.go({.throttle = -1}, 0);
    trial.go_until(ship.settling(), [&] { return trial.status().speed < 0; });
    EXPECT_NEAR(report("stop", length(trial.position() - start) / ship.length), 6, 4);
  }
}

TEST(MotorBoat, SteersByAnOutboardOrByTwinScrewsAndCrabsOnThrusters) {
  const BoatDef outboard{.propellers = {{.power = 2e3f, .max_angle = radians(30)}}};
  const BoatDef twins{.propellers = {{.power = 1e3f}, {.power = 1e3f}}};
  for (const BoatDef& def : {outboard, twins}) {
    Trial trial(dinghy, def);
    trial.go({.throttle = 0.7f, .rudder = 1}, 20);
    EXPECT_NEAR(report("circle", trial.turning_circle() / dinghy.length), 5, 4);
    trial.go({.throttle = 0.7f, .heading = 2.0f}, 40);
    EXPECT_NEAR(trial.status().heading, 2, degree);
  }
  Trial trial(
      trawler,
      {.propellers = {{.power = 50e3f, .position = {0, -2, -1.5f}, .direction = {1, 0, 0}}}});
  trial.go({.throttle = 1, .right = 1}, 20);
  EXPECT_NEAR(trial.status().leeway / degree, 90, 15);
}

TEST(MotorBoat, FallsAsleepWhenStoppedAndWakesToItsThrottleOrAGust) {
  Trial trial(dinghy, dinghy.motor());
  const auto asleep = [&] {
    trial.world.set_boat_controls(trial.body, {});
    return trial.world.is_asleep(trial.body);
  };
  ASSERT_LT(trial.go_until(200, asleep), 200);
  const Snapshot moored = trial.world.snapshot();
  trial.go({.throttle = 1}, 5);
  EXPECT_GT(trial.speed(), 2);
  trial.world.restore(moored);
  trial.world.add_gust({.velocity = {15, 0, 0}});
  trial.go(4);
  EXPECT_GT(trial.world.velocity(trial.body).x, 0.3);
}

TEST(Helm, HoldsAHeadingFromDinghyToTankerWithNoTuning) {
  for (const Ship& ship : {dinghy, speedboat, sloop, trawler, frigate, tanker}) {
    for (const float throttle : {0.4f, 1.0f}) {
      SCOPED_TRACE(ship.name + std::to_string(throttle));
      Trial trial(ship, ship.motor(), 10);
      trial.go({.throttle = throttle}, ship.settling() / 3);
      trial.go({.throttle = throttle, .heading = radians(90)}, 0);
      float furthest = 0;
      run(trial.world, ship.settling() / throttle / 1.5, 10,
          [&] { furthest = std::max(furthest, trial.status().heading); });
      EXPECT_LT(furthest / degree - 90, 5);
      EXPECT_NEAR(trial.status().heading / degree, 90, 1);
    }
  }
}

TEST(Helm, HoldsItsHeadingInASeawayWithOneScrewOutOfLine) {
  BoatDef def = trawler.motor();
  def.propellers[0].position = {2, -2, -12};
  Trial trial(trawler, def, 10, {.wave_height = 2, .wave_direction = 2.4f});
  trial.world.set_wind({.speed = 12, .direction = 2});
  trial.go({.throttle = 1, .heading = 0.0f}, 100);
  double sum = 0, squares = 0;
  run(trial.world, 200, 10, [&] {
    const double error = trial.status().heading / degree;
    sum += error / 2000;
    squares += error * error / 2000;
  });
  EXPECT_NEAR(report("mean", sum), 0, 0.5);
  EXPECT_LT(report("root mean square", std::sqrt(squares)), 2);
}

TEST(Helm, FollowsWaypointsAcrossACurrentAndStopsAtTheLast) {
  for (const Ship& ship : {dinghy, speedboat, trawler, tanker}) {
    SCOPED_TRACE(ship.name);
    const double side = 15 * ship.length;
    const Route route{.waypoints = {{0, 0, side}, {side, 0, side}, {side / 2, 0, 0}}};
    Trial trial(ship, ship.motor(), 10, {.current = {0.5f, 0, 0}});
    trial.world.set_route(trial.body, route);
    trial.go({.throttle = 0.8f}, 0);
    for (const DVec3& mark : route.waypoints) {
      const auto near = [&] { return length(trial.position() - mark) < 2.5 * ship.length; };
      EXPECT_LT(trial.go_until(2 * ship.settling(), near), 2 * ship.settling());
    }
    trial.go(ship.settling());
    EXPECT_TRUE(trial.status().arrived);
    EXPECT_NEAR(trial.status().speed, 0, 0.005 * std::sqrt(g * ship.length));
  }
}

TEST(Helm, LoopsAndNeverOrbitsAWaypointInsideItsTurningCircle) {
  Trial trial(sloop, sloop.motor());
  trial.world.set_route(trial.body,
                        {.waypoints = {{8, 0, 0}, {0, 0, 100}}, .loop = true, .radius = 1});
  trial.go({.throttle = 1}, 0);
  for (const std::size_t next : {1, 0, 1, 0})
    ASSERT_LT(trial.go_until(90, [&] { return trial.status().waypoint == next; }), 90);
}

TEST(Multipliers, DragAndFrictionScaleAllTheResistanceAtOnce) {
  const auto resistance = [](float scale) {
    Trial trial(trawler, {}, 1000);
    trial.world.set_velocity(trial.body, {0, 0, 5});
    trial.world.set_water_scales(trial.body, {.drag = scale, .friction = scale});
    trial.go(0.001);
    return trial.world.water_load(trial.body).force.linear.z;
  };
  EXPECT_NEAR(resistance(3) / resistance(1), 3, 0.02);  // The air's share is not scaled.
}

TEST(Multipliers, RightingDividesTheHeelUnderASteadyTorque) {
  Trial trial(trawler, {});
  const auto heel = [&](float righting) {
    trial.world.set_water_scales(trial.body, {.righting = righting});
    trial.world.apply_local_torque(trial.body, {0, 0, 1e5f},
                                   Interval{{}, std::chrono::seconds(400)});
    trial.go(400);
    return trial.status().heel;
  };
  const float plain = heel(1);
  EXPECT_NEAR(report("ratio", plain / heel(3)), 3, 0.15);
}

}  // namespace
}  // namespace keel
