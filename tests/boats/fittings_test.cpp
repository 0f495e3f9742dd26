// Each fitting alone, in a towing tank, beside its theory.
#include "boats/fleet.h"

namespace keel {
namespace {

constexpr double rho = 1025;

Boat with_screw(const Propeller& propeller, float throttle = 1) {
  Boat boat({.propellers = {propeller}, .hull = no_hull});
  boat.set_controls({.throttle = throttle});
  return boat;
}

TEST(Propeller, IsAnActuatorDiscThatLosesThrustWithSpeed) {
  const double power = 0.7 * 500e3, area = pi;
  Boat boat = with_screw({.power = 500e3f, .position = {0, -5, 0}, .diameter = 2});
  EXPECT_NEAR(tow(boat, {}).z / std::cbrt(2 * rho * area * power * power), 1, 1e-4);
  for (const double speed : {0.5, 2.0, 5.0, 12.0, 60.0}) {
    // Froude's efficiency, from the thrust loading.
    const double thrust = tow(boat, {0, 0, speed}).z,
                 loading = thrust / (rho / 2 * area * speed * speed);
    EXPECT_NEAR(thrust * speed / power, 2 / (1 + std::sqrt(1 + loading)), 1e-3) << speed;
    EXPECT_NEAR(boat.status().propellers[0].wash / speed, std::sqrt(1 + loading) - 1,
                2e-3 * loading);
  }
}

TEST(Propeller, PullsByTheSquareOfItsRevolutionsAndLessAstern) {
  const Propeller screw{.thrust = 1000, .position = {0, -5, 0}, .diameter = 1};
  for (const auto& [throttle, pull] : {std::pair{1.0f, 1000}, {0.5f, 250}, {0, 0}, {-1, -500}}) {
    Boat boat = with_screw(screw, throttle);
    EXPECT_NEAR(tow(boat, {}).z, pull, 0.1);
  }
}

TEST(Propeller, LosesItsGripAsItLeavesTheWater) {
  for (const auto& [height, pull] : {std::pair{-0.5f, 1000}, {0, 500}, {0.5f, 0}}) {
    Boat boat = with_screw({.thrust = 1000, .position = {0, height, 0}, .diameter = 1});
    EXPECT_NEAR(tow(boat, {}).z, pull, 0.1);
  }
}

/// Lift and drag coefficients of a deep hydrofoil of 1 m².
std::pair<double, double> polar(float aspect, double attack_deg) {
  const Foil wing{.area = 1,
                  .position = {0, -500, 0},
                  .span = std::sqrt(aspect),
                  .incidence = radians(attack_deg)};
  Boat boat({.hydrofoils = {wing}, .hull = no_hull});
  const Vec3 force = tow(boat, {0, 0, 10}) / static_cast<float>(rho / 2 * 100);
  return {force.y, -force.z};
}

TEST(Foil, FollowsLiftingLineTheoryWhenLongAndSlenderWingTheoryWhenShort) {
  const double attack = 4 * degree;
  const auto [lift, drag] = polar(12, 4);
  EXPECT_NEAR(report("over Prandtl's", lift / (2 * pi * attack / (1 + 2.0 / 12))), 1, 0.02);
  EXPECT_NEAR((drag - polar(12, 0).second) / (lift * lift / (pi * 12)), 1, 0.12);
  EXPECT_NEAR(report("over Jones's", polar(0.3f, 4).first / (pi / 2 * 0.3 * attack)), 1, 0.02);
}

TEST(Foil, StallsAndEndsAsAFlatPlate) {
  EXPECT_NEAR(polar(6, 15).first, 1.2, 0.1);
  EXPECT_LT(polar(6, 25).first, 0.8);
  EXPECT_GT(polar(6, 25).second, 3 * polar(6, 15).second);
  EXPECT_NEAR(polar(6, 90).first, 0, 1e-3);
  EXPECT_NEAR(polar(6, 90).second, 1.17, 0.06);
}

TEST(Foil, NeverGivesEnergyToStillWater) {
  Random random(5);
  for (int trial = 0; trial < 300; ++trial) {
    const Foil foil{.area = random.uniform(0.01f, 3),
                    .position = random.vector(1),
                    .span = random.uniform(0.1f, 3),
                    .rotation = random.rotation()};
    Boat boat({.rudders = {foil}, .keels = {foil}, .hydrofoils = {foil}, .hull = no_hull});
    boat.set_controls({.rudder = random.uniform(-1, 1)});
    const Vec3 velocity = random.vector(10);
    EXPECT_LE(dot(tow(boat, to_double(velocity)), velocity), 0) << trial;
  }
}

TEST(Rudder, BitesInThePropellersWashWithNoWayOn) {
  const auto side_force = [](float across, float throttle) {
    Boat boat({.propellers = {{.thrust = 1e4f, .position = {0, -3, -5}, .diameter = 1}},
               .rudders = {{.area = 0.6f, .position = {across, -3, -6}}},
               .hull = no_hull});
    boat.set_controls({.throttle = throttle, .rudder = 0.8f});
    return tow(boat, {}).x / 1e4;
  };
  // The stern is kicked to port, by less than turning the whole slipstream through 28° would give.
  EXPECT_THAT(report("share of the thrust", side_force(0, 1)),
              testing::AllOf(testing::Gt(0.25), testing::Lt(std::sin(28 * degree))));
  EXPECT_EQ(side_force(2, 1), 0);
  EXPECT_EQ(side_force(0, -1), 0);
}

/// A sail of 10 m² with its centre 10 m up, in 10 m/s from this far to port of the bow.
struct Tunnel {
  Boat boat{{.sails = {{.area = 10, .position = {0, 10, 0}}}, .hull = no_hull}};

  Vec3 coefficients(double angle_deg, const BoatControls& controls = {},
                    const WaterScales& scales = {}) {
    boat.set_controls(controls);
    const Wind wind({.speed = 10, .direction = radians(180 + angle_deg), .gustiness = 0});
    return tow(boat, {}, wind, scales) / (1.225f / 2 * 100 * 10);
  }
  SailState sail() const { return boat.status().sails[0]; }
};

TEST(Sail, TrimsItselfToLiftOnAReachAndToDragOnARun) {
  Tunnel tunnel;
  EXPECT_NEAR(tunnel.coefficients(90).z, 1.4, 0.01);
  EXPECT_NEAR(tunnel.sail().boom / degree, 70, 0.1);
  EXPECT_NEAR(tunnel.coefficients(-90).z, 1.4, 0.01);
  EXPECT_NEAR(tunnel.sail().boom / degree, -70, 0.1);
  EXPECT_NEAR(tunnel.coefficients(-175).z, 1.35, 0.05);
  EXPECT_EQ(tunnel.sail().stall, 1);
  EXPECT_LT(tunnel.coefficients(5).z, 0);
  EXPECT_EQ(tunnel.sail().fill, 0);
}

TEST(Sail, GybesOnlyOnceItIsWellByTheLee) {
  Tunnel tunnel;
  for (const auto& [angle, boom] : {std::pair{170, 85}, {190, 85}, {200, -85}, {170, -85}}) {
    tunnel.coefficients(angle);
    EXPECT_NEAR(tunnel.sail().boom / degree, boom, 0.1) << angle;
  }
}

TEST(Sail, SheetedByHandStallsWhenPinnedInAndFlogsWhenLetFly) {
  Tunnel tunnel;
  const Vec3 pinned = tunnel.coefficients(80, {.sheet = 0.0f});
  EXPECT_EQ(tunnel.sail().stall, 1);
  EXPECT_GT(-pinned.x, 2 * pinned.z);
  EXPECT_LT(length(tunnel.coefficients(80, {.sheet = 1.0f})), 0.11);
  EXPECT_NEAR(tunnel.sail().boom / degree, 80, 0.1);
}

TEST(Sail, DrawsLessWhenReefedAndMoreByItsMultiplier) {
  Tunnel tunnel;
  // Half the area, and a little lower down in the wind.
  EXPECT_NEAR(tunnel.coefficients(90, {.reef = 0.5f}).z, 0.7, 0.02);
  EXPECT_NEAR(length(tunnel.coefficients(90, {.reef = 1})), 0, 1e-6);
  EXPECT_NEAR(tunnel.coefficients(90, {}, {.sail_power = 2}).z, 2.8, 0.02);
}

}  // namespace
}  // namespace keel
