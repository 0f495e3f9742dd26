#include <cmath>

#include "keel/rail.h"
#include "support/frames.h"

namespace keel {
namespace {

constexpr RailInput boost{.boost = true}, brake{.brake = true}, both{true, true};

struct Flight {
  Rail rail{RailDef{}};
  RailState state = rail.start();

  RailMove fly(const RailInput& input, double seconds) {
    return rail.step(state, input, from_seconds(seconds));
  }
};

/// The rules as docs/rail.md words them, in very short steps, for one press of a key.
struct SlowFlight {
  double mover = 0, offset = 0;

  SlowFlight(const RailDef& def, double key, double held, double seconds) {
    constexpr double dt = 1e-4;
    const double top = def.throttle * ((key > 0 ? def.boost_factor : 1 / def.boost_factor) - 1);
    const double release = std::min(held, def.drain_seconds);
    double component = 0, share = 0, peak = 0, last_share = 0;
    for (long step = 0; step < std::lround(seconds / dt); ++step) {
      const double t = (static_cast<double>(step) + 0.5) * dt;
      if (t < release) {
        peak = component = top * std::min(1.0, def.axis_rise * t);
        last_share = share = def.kick * (1 - t / def.drain_seconds);
        offset += component * share * dt;
        mover += (def.throttle + component * (1 - share)) * dt;
      } else if (offset * key > 0) {
        const double fade = std::min(1.0, (t - release) * def.reset_factor / def.refill_seconds);
        component = std::lerp(peak, 0.1 * peak, fade);
        share = std::lerp(last_share, 1, fade);
        offset -= component * share * dt;
        mover += (def.throttle + component * (1 - share) + 2 * component * share) * dt;
      } else {
        component = top * std::max(0.0, component / top - def.axis_fall * dt);
        mover += (def.throttle + component) * dt;
      }
    }
  }
};

TEST(Boost, SpeedReachesTheThrottleTimesOrOverTheFactor) {
  for (const double factor : {1.0, 2.0, 3.5}) {
    Flight fast{Rail({.throttle = 140, .boost_factor = factor})}, slow = fast;
    EXPECT_NEAR(fast.fly(boost, 0.125).speeds.level, 140 * (1 + factor) / 2, 1e-9);
    EXPECT_NEAR(fast.fly(boost, 0.125).speeds.level, 140 * factor, 1e-9);
    EXPECT_NEAR(slow.fly(brake, 0.25).speeds.level, 140 / factor, 1e-9);
    const RailMove fastest = fast.fly(boost, 1), slowest = slow.fly(brake, 1);
    EXPECT_NEAR(fastest.position.z - fastest.previous_position.z, 140 * factor, 1e-9);
    EXPECT_NEAR(slowest.position.z - slowest.previous_position.z, 140 / factor, 1e-9);
  }
}

TEST(Boost, ItMatchesTheRulesWorkedInShortSteps) {
  const RailDef other{.throttle = 90, .boost_factor = 3, .kick = 0.8, .reset_factor = 4};
  for (const RailDef& def : {RailDef{}, other}) {
    for (const double key : {1, -1}) {
      for (const double held : {0.1, 1.0, 4.0}) {
        for (const double after : {0.03, 0.6, 2.8, 9.0}) {
          Flight flight{Rail(def)};
          flight.fly(key > 0 ? boost : brake, held);
          flight.fly({}, after);
          const SlowFlight slow(def, key, held, held + after);
          EXPECT_NEAR(flight.state.offset, slow.offset, 0.02) << key << ", " << held;
          EXPECT_NEAR(flight.rail.mover(flight.state).position.z, slow.mover, 0.1);
        }
      }
    }
  }
}

TEST(Boost, TheEventTellsHowTheComponentIsSplit) {
  Flight flight{Rail({.drain_seconds = 4})};
  const RailMove first = flight.fly(boost, 1), second = flight.fly(boost, 1);
  EXPECT_EQ(first.previous_phase, RailPhase::cruising);
  EXPECT_EQ(second.phase, RailPhase::accelerating);
  EXPECT_EQ(second.previous_position, first.position);
  EXPECT_EQ(second.previous_local_position, first.local_position);
  EXPECT_NEAR(second.speeds.component, 200, 1e-9);
  EXPECT_NEAR(second.speeds.ship_part, 50, 1e-9);  // Half the meter, and so half the kick.
  EXPECT_NEAR(second.speeds.mover, 350, 1e-9);
  EXPECT_NEAR(second.local_position.z - first.local_position.z, (75 + 50) / 2.0, 1e-9);
  EXPECT_NEAR(second.mover_travel, (325 + 350) / 2.0, 1e-9);

  const RailMove fading = flight.fly(boost, 2 + 1.25);  // Half-way through the reset's fade.
  EXPECT_EQ(fading.phase, RailPhase::resetting);
  EXPECT_NEAR(fading.speeds.component, 110, 1e-9);
  EXPECT_NEAR(fading.speeds.ship_part, 55, 1e-9);
  EXPECT_NEAR(fading.speeds.mover, 200 + 55 + 2 * 55, 1e-9);
  EXPECT_NEAR(flight.fly({}, 2).speeds.component, 20, 1e-9);
}

TEST(Boost, ItStartsOnlyOnAFullMeterAndEndsOnAnEmptyOne) {
  Flight flight{Rail({.kick = 0})};
  EXPECT_TRUE(Rail::is_ready(flight.state));
  EXPECT_EQ(flight.fly(boost, 3.32).phase, RailPhase::accelerating);
  EXPECT_EQ(flight.fly(boost, 0.02).phase, RailPhase::cruising);
  EXPECT_EQ(flight.fly(boost, 4.98).speeds.level, 200);
  EXPECT_NEAR(flight.state.meter, 4.99 / 5, 1e-9);
  EXPECT_EQ(flight.fly(boost, 0.02).phase, RailPhase::accelerating);
}

TEST(Boost, AHeldKeyWaitsForTheShipToComeHome) {
  // Of the 154.31 m, the fade brings back 100 in 2.5 s, and the rest takes 20 m/s.
  constexpr double home = 3.33 + 2.5 + 54.3128 / 20;
  for (const RailInput& next : {boost, brake}) {
    Flight flight;
    flight.fly(boost, 4);
    EXPECT_EQ(flight.fly(next, home - 4 - 1e-3).phase, RailPhase::resetting);
    EXPECT_EQ(flight.state.meter, 1);
    EXPECT_FALSE(Rail::is_ready(flight.state));
    // A brake also waits for the last tenth of the boost to fall away.
    const double wait = next.brake ? 0.1 / 3 : 0;
    EXPECT_NE(flight.fly(next, wait + 5e-4).phase, RailPhase::accelerating);
    EXPECT_EQ(flight.fly(next, 1e-3).phase, RailPhase::accelerating);
  }
}

TEST(Boost, BothKeysOrTheOppositeOneEndItAsAReleaseDoes) {
  for (const auto& [first, opposite] : {std::pair(boost, brake), std::pair(brake, boost)}) {
    Flight released;
    released.fly(first, 1);
    Flight crossed = released, reversed = released;
    const RailMove expected = released.fly({}, 0.5);
    EXPECT_EQ(expected.phase, RailPhase::resetting);
    EXPECT_EQ(crossed.fly(both, 0.5).position, expected.position);
    EXPECT_EQ(reversed.fly(opposite, 0.5).position, expected.position);
  }
  EXPECT_EQ(Flight().fly(both, 1).position.z, 200);
}

TEST(Boost, AnEarlyReleaseCausesNoJumpInSpeed) {
  for (const RailInput& key : {boost, brake}) {
    for (const double held : {0.01, 0.1, 0.25, 1.0, 3.0}) {
      Flight flight;
      const RailSpeeds before = flight.fly(key, held).speeds, after = flight.fly({}, 1e-6).speeds;
      EXPECT_NEAR(after.level, before.level, 1e-3);
      EXPECT_NEAR(after.ship_part, before.ship_part, 1e-3);
    }
  }
}

TEST(Boost, TheOffsetStaysBoundedWithTheKeyHeldForAnHour) {
  // The kick falls evenly to zero, less what the axis misses as it rises from the reset's tenth.
  constexpr double rise = 0.9 / 4,
                   one_boost = 100 * (3.33 / 2 - 0.9 * rise * (0.5 - rise / 6 / 3.33));
  Flight flight;
  double furthest = 0;
  for (int i = 0; i < 36'000; ++i)
    furthest = std::max(furthest, flight.fly(boost, 0.1).local_position.z);
  EXPECT_NEAR(furthest, one_boost, 1e-3);
}

RailDef random_def(Random& random) {
  return {.throttle = random.uniform(1, 500),
          .boost_factor = random.uniform(1, 5),
          .kick = random.uniform(0, 1),
          .reset_factor = random.uniform(1, 5),
          .drain_seconds = random.uniform(0.1f, 4),
          .refill_seconds = random.uniform(0.1f, 4),
          .softness = random.below(4) == 0 ? 0 : random.uniform(0, 1)};
}

RailInput random_keys(Random& random) {
  return {random.below(2) == 0, random.below(3) == 0, random.uniform(-1, 1),
          static_cast<float>(random.below(3)) - 1};
}

TEST(Boost, RandomKeysBreakNoRule) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const RailDef def = seed == 0 ? RailDef{} : random_def(random);
    const double top = def.throttle * (def.boost_factor - 1);
    Flight flight{Rail(def)};
    RailInput keys;
    for (int step = 0; step < 1500; ++step) {
      if (random.below(step % 500 < 250 ? 4 : 60) == 0) keys = random_keys(random);
      const double dt = random.uniform(1.0f / 360, 1.0f / 20);
      const RailState was = flight.state, &now = flight.state;
      const RailSpeeds speeds = flight.fly(keys, dt).speeds;
      const auto rule = [&](bool holds, const char* name) {
        if (!holds) ADD_FAILURE() << name << ": seed " << seed << ", step " << step;
      };
      rule(speeds.level < def.throttle + top + 1e-9 &&
               speeds.level > def.throttle / def.boost_factor - 1e-9,
           "the speed is within the factor");
      const double steepest = std::max(def.axis_rise, 0.9 * def.reset_factor / def.refill_seconds);
      rule(std::abs(speeds.level - flight.rail.speeds(was).level) <= top * steepest * dt * 1.001,
           "the speed never jumps");
      const double ships = now.phase == RailPhase::resetting ? -speeds.ship_part : speeds.ship_part;
      rule(std::abs(speeds.mover + ships - speeds.level) < 1e-9, "ship and mover add up");
      rule(std::abs(now.offset) <= top * def.kick * def.drain_seconds / 2, "the offset is bounded");
      rule(now.offset * now.axis >= 0, "there is no overshoot");
      if (now.phase == RailPhase::accelerating) {
        rule(keys.boost != keys.brake, "a boost needs one key");
        rule(was.phase == now.phase || was.meter + dt / def.refill_seconds > 1 - 1e-6,
             "a boost needs a full meter");
      }
      rule(std::abs(now.right.position) <= def.half_width &&
               std::abs(now.up.position) <= def.half_height,
           "the ship is in the corridor");
      if (HasFailure()) return;
    }
    const RailMove last = flight.fly({}, 5 * def.drain_seconds + def.refill_seconds + 1);
    EXPECT_EQ(last.local_position.z, 0);
    EXPECT_EQ(last.speeds.level, def.throttle);
    EXPECT_TRUE(Rail::is_ready(flight.state));
  }
}

TEST(Rail, ItsPathIsTheSameAtAnyRate) {
  const RailPath bends({.points = {{0, 0, 0}, {200, 50, 900}, {-400, 0, 1500}, {0, -90, 2600}}});
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    Random random(seed);
    Flight start{Rail(seed == 0 ? RailDef{} : random_def(random), bends)};
    for (int second = 0; second < 12; ++second) {
      const RailInput keys = random_keys(random);
      Flight whole = start;
      const DVec3 expected = whole.fly(keys, 1).position;
      for (const std::vector<double>& frames : frame_runs(1)) {
        Flight cut = start;
        for (const double frame : frames) cut.fly(keys, frame);
        // Rounding 1/165 s to a Time is all the difference.
        ASSERT_THAT(cut.rail.ship(cut.state).pose.position, IsNear(expected, 1e-3));
        ASSERT_NEAR(cut.state.offset, whole.state.offset, 1e-3);
      }
      start = whole;
    }
  }
}

TEST(Rail, BadInputIsRefusedAndChangesNothing) {
  EXPECT_THAT([] { return Rail({.boost_factor = 0.9}); }, refuses("boost_factor must be from 1"));
  EXPECT_THAT([] { return Rail({.reset_factor = 0.5}); }, refuses("reset_factor must be from 1"));
  EXPECT_THAT([] { return Rail({.axis_rise = 0}); }, refuses("axis_rise must be from 0.01"));
  EXPECT_THAT([] { return Rail({.drain_seconds = NAN}); }, refuses("drain_seconds must be finite"));
  Flight flight;
  EXPECT_THAT([&] { flight.fly({}, -1); }, refuses("dt must be from 0"));
  EXPECT_THAT([&] { flight.fly({.right = 2}, 1); }, refuses("right must be from -1 to 1"));
  flight.state.offset = 5;
  EXPECT_THAT([&] { flight.fly({}, 1); }, refuses("offset must be ahead in a boost"));
  EXPECT_EQ(flight.state.distance, 0);
}

}  // namespace
}  // namespace keel
