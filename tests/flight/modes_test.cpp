// The four modes of coupled flight, flown with no world.
#include <algorithm>
#include <limits>

#include "flight/craft_fixture.h"

namespace keel {
namespace {

using enum FlightMode;

constexpr MassProperties mass{fighter_mass, {1e6f, 1e6f, 1e6f}};

struct Flown {
  DVec3 from, to, steer{};
  double time = 0, drift = 0, top_speed = 0, fuel = 0;
};

/// Flies them all at once, each until it lands on its velocity.
std::vector<Flown> fly(const CraftDef& def, FlightMode mode, std::vector<Flown> flights,
                       double rate) {
  FlightComputer computer(Integration::midpoint);
  std::vector<Airframe> airframes;
  for (const Flown& flown : flights) {
    airframes.push_back({computer.add_craft(def, mass), {.velocity = flown.from}, mass});
    computer.set_controls(airframes.back().craft,
                          {.mode = mode, .velocity = flown.to, .steer = to_float(flown.steer)});
  }
  std::vector<Vec6> thrusts;
  for (int step = 0; !airframes.empty() && step < 100 * rate; ++step) {
    thrusts.resize(airframes.size());
    computer.fly(step_length(rate), airframes, thrusts);
    for (std::size_t i = airframes.size(); i-- > 0;) {
      Flown& flown = flights[airframes[i].craft.index];
      DVec3& v = airframes[i].motion.velocity;
      const DVec3 change = to_double(thrusts[i].linear) / (fighter_mass * rate),
                  line = flown.to + flown.steer;
      flown.drift += length(cross(v + change / 2, line)) / (length(line) * rate);
      v += change;
      flown.time += 1 / rate;
      flown.top_speed = std::max(flown.top_speed, length(v));
      if (length(v - flown.to) > 2e-3) continue;
      flown.fuel = computer.status(airframes[i].craft).fuel_used;
      airframes[i] = airframes.back();
      airframes.pop_back();
    }
  }
  EXPECT_TRUE(airframes.empty());
  return flights;
}

std::vector<Flown> random_flights(int count) {
  Random random(1);
  std::vector<Flown> flights;
  for (int i = 0; i < count; ++i)
    flights.push_back({to_double(random.vector(120)), to_double(random.vector(200))});
  return flights;
}

TEST(FlightModes, TakeTheTimesAndDriftsOfTheirClosedForms) {
  struct Row {
    FlightMode mode;
    Flown expected;
  };
  const DVec3 left{-200, 0, 0}, skew{-60, 40, 10}, back{50, 0, -190}, slide{-40, 0, 200},
      z{0, 0, 1};
  for (const CraftDef& def : {fighter(), fighter_with_thrusters()}) {
    for (const auto& [mode, expected] : {Row{max_thrust, {left, z * 200, {}, 6.00, 600, 232.7}},
                                         {stable, {left, z * 1100, {}, 13.35, 1335, 1100}},
                                         {anti_drift, {left, z * 1100, {}, 13.35, 600, 1100}},
                                         {max_thrust, {{}, {120, 0, 160}, {}, 3.60, 79.5, 200}},
                                         {stable, {{}, {120, 0, 160}, {}, 3.60, 0, 200}},
                                         {anti_drift, {{}, {120, 0, 160}, {}, 3.60, 0, 200}},
                                         {stable, {skew, back, {}, 4.34, 148.4, 196.5}},
                                         {anti_drift, {skew, back, {}, 5.23, 75.0, 196.5}},
                                         {stable, {slide, {}, z, 4.34, 86.8, 204}},
                                         {anti_drift, {slide, {}, z, 4.34, 24.0, 204}}}) {
      SCOPED_TRACE(std::string(name_of(mode)) + " " + std::to_string(expected.drift));
      const Flown flown = fly(def, mode, {{expected.from, expected.to, expected.steer}}, 200)[0];
      EXPECT_NEAR(flown.time, expected.time, 0.002 * expected.time);
      EXPECT_NEAR(flown.drift, expected.drift, 0.002 * expected.drift + 0.002);
      EXPECT_NEAR(flown.top_speed, expected.top_speed, 0.002 * expected.top_speed);
    }
  }
}

/// Returns the geometric mean of least drift's drift over anti-drift's.
double compare_with_anti_drift(const CraftDef& def, int count, double rate) {
  const auto least = fly(def, least_drift, random_flights(count), rate);
  const auto anti = fly(def, anti_drift, random_flights(count), rate);
  double logs = 0, worst = 0, latest = 0;
  for (int i = 0; i < count; ++i) {
    logs += std::log(least[i].drift / anti[i].drift);
    worst = std::max(worst, least[i].drift / anti[i].drift);
    latest = std::max(latest, least[i].time / anti[i].time);
    EXPECT_LE(least[i].top_speed, std::max(length(least[i].from), length(least[i].to)) + 2e-3);
  }
  EXPECT_LE(report("worst drift, over anti-drift's", worst), 1.02);
  EXPECT_LE(report("latest arrival, likewise", latest), 1.02);
  return report("mean drift, likewise", std::exp(logs / count));
}

TEST(FlightModes, LeastDriftBeatsAntiDriftOverAThousandManeuvers) {
  EXPECT_LE(compare_with_anti_drift(fighter(), 1000, 60), 0.72);
}

TEST(FlightModes, SheddingDriftCostsTimeButNeverDoublesIt) {
  const auto base = fly(fighter(), stable, random_flights(1000), 60);
  for (const FlightMode mode : {max_thrust, anti_drift, least_drift}) {
    const auto flights = fly(fighter(), mode, random_flights(1000), 60);
    DVec3 logs;
    double slowest = 0;
    for (std::size_t i = 0; i < flights.size(); ++i) {
      const DVec3 ratios{flights[i].time / base[i].time, flights[i].drift / base[i].drift,
                         flights[i].fuel / base[i].fuel};
      logs += DVec3{std::log(ratios.x), std::log(ratios.y), std::log(ratios.z)} / 1000.0;
      slowest = std::max(slowest, ratios.x);
      EXPECT_GE(flights[i].time, base[i].time - 1.001 / 60);  // A straight line is the quickest.
    }
    std::printf("  %s over stable: time %.3f (at most %.2f), drift %.3f, fuel %.3f\n",
                std::string(name_of(mode)).c_str(), std::exp(logs.x), slowest, std::exp(logs.y),
                std::exp(logs.z));
    EXPECT_LT(slowest, 2);
  }
}

TEST(FlightModes, LeastDriftDoesNotFlyBackwardsForAHairOfDrift) {
  for (const CraftDef& def : {fighter(), fighter_with_thrusters()}) {
    for (const DVec3& wanted : {DVec3{2, 0, 200}, DVec3{250, 0, 600}}) {
      Flier flier(def, {.velocity = wanted}, {.velocity = {-120, 0, 60}});
      run(flier.world, 4, 30, [&] {
        EXPECT_GE(dot(flier.velocity(), normalized(wanted)), -1e-3);
        EXPECT_GE(flier.velocity().z, wanted.x < 10 ? 60 : -1e-3);
      });
    }
  }
}

TEST(FlightModes, LeastDriftIsNoWorseInAnyEnvelope) {
  Random random(3);
  EXPECT_LE(compare_with_anti_drift(fighter_with_thrusters(), 16, 60), 0.8);
  EXPECT_LE(compare_with_anti_drift(
                {.thrusters = scattered_thrusters(24, 2 * fighter_weight, random)}, 8, 60),
            1);
  EXPECT_LE(compare_with_anti_drift(round_fighter(), 32, 60), 1.001);
}

TEST(FlightModes, AnEllipsoidGivesItsOwnRadiusEachWay) {
  for (const Flown& flown : fly(round_fighter(), stable, random_flights(16), 200)) {
    const DVec3 v = (flown.to - flown.from) / one_g;
    EXPECT_NEAR(flown.time, length(DVec3{v.x / 3.4, v.y / 4.3, v.z / (v.z < 0 ? 4.7 : 8.4)}),
                0.006);
  }
}

TEST(FlightModes, EachLandsOnTheVelocityAtAnyStepAndStaysThere) {
  const DVec3 wanted{50, 20, -190};
  for (const CraftDef& def : {fighter(), round_fighter(), fighter_with_thrusters()}) {
    for (const FlightMode mode : {least_drift, max_thrust, stable, anti_drift}) {
      for (const double rate : {30.0, 1.0, 0.1}) {
        Flier flier(def, {.mode = mode, .velocity = wanted},
                    {.rotation = rotation_about({1, 2, 3}, 1), .velocity = {-60, 40, 10}});
        DVec3 gap = wanted - flier.velocity(), last_gap;
        for (int step = 0; length(gap) > 2e-3 && step < 20 * rate; ++step) {
          flier.world.step(step_length(rate));
          last_gap = std::exchange(gap, wanted - flier.velocity());
        }
        // An exponential tail or an overshoot would end with a step no bigger than the tolerance.
        EXPECT_LE(length(gap), 2e-3) << name_of(mode) << " at " << rate;
        EXPECT_GT(length(last_gap), 0.02) << name_of(mode) << " at " << rate;
        run(flier.world, 8 / rate, rate);
        run(flier.world, 8 / rate, rate,
            [&] { EXPECT_TRUE(flier.is_silent()) << name_of(mode) << " at " << rate; });
        EXPECT_THAT(flier.velocity(), IsNear(wanted, 1e-8));
      }
    }
  }
}

TEST(FlightComputer, LandsExactlyInAnEngineThatMovesByTheNewVelocity) {
  FlightComputer computer;
  Airframe ship{computer.add_craft(fighter(), mass), {}, mass};
  computer.set_controls(ship.craft, {.piloting = Piloting::arrive, .position = {0, 0, 300}});
  Vec6 thrust;
  for (int step = 0; step < 40; ++step) {
    computer.fly(step_length(2), {&ship, 1}, {&thrust, 1});
    ship.motion.velocity += to_double(thrust.linear) / (fighter_mass * 2);
    ship.motion.position += ship.motion.velocity / 2;
    EXPECT_LE(ship.motion.position.z, 300.0001);
  }
  EXPECT_TRUE(computer.status(ship.craft).arrived);
  EXPECT_EQ(thrust.linear, Vec3{});
}

TEST(FlightComputer, ACopyIsASnapshotAndBadInputChangesNothing) {
  FlightComputer computer;
  const CraftId spare = computer.add_craft(fighter_with_thrusters(), mass);
  Airframe ship{computer.add_craft(fighter_with_thrusters(1), mass), {.velocity = {9, 0, 0}}, mass};
  computer.remove_craft(spare);
  const auto fly_once = [&](FlightComputer& flying) {
    Vec6 thrust;
    flying.fly(step_length(60), {&ship, 1}, {&thrust, 1});
    return thrust.linear;
  };
  fly_once(computer);
  FlightComputer copy = computer;

  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto adding = [&](const CraftDef& def) {
    return [&, def] { computer.add_craft(def, mass); };
  };
  EXPECT_THAT(adding({}), refuses("needs thrust or thrusters"));
  EXPECT_THAT(adding({.thrust = {{-1, 0, 0}}}), refuses("thrust must be from 0"));
  EXPECT_THAT(adding({.thrust = fighter().thrust, .thrusters = {{}}}), refuses("one or the other"));
  EXPECT_THAT([&] { computer.set_controls(ship.craft, {.velocity = {nan, 0, 0}}); },
              refuses("velocity must be finite"));
  EXPECT_THAT([&] { computer.set_controls(ship.craft, {.strafe = {2, 0, 0}}); },
              refuses("strafe must be from -1 to 1"));
  EXPECT_THAT([&] { computer.status(spare); }, refuses("stale"));
  ship.motion.spin.y = nan;
  EXPECT_THAT([&] { fly_once(computer); }, refuses("airframe 0: spin must be finite"));
  ship.motion.spin.y = 0;

  const Vec3 thrust = fly_once(copy);
  EXPECT_NEAR(thrust.x, -3.4f * fighter_weight * 2 / 60, 10);  // Two steps of a second's spooling.
  EXPECT_EQ(fly_once(computer), thrust);
}

}  // namespace
}  // namespace keel
