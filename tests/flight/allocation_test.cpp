// The benchmarks' allocation-agreement case holds these answers to GLPK's and qpOASES's as well.
#include <algorithm>
#include <fstream>
#include <limits>

#include "flight/craft_fixture.h"
#include "support/outside_data.h"

namespace keel {
namespace {

/// Worked out afresh from the settings alone.
Vec6 thrust_of(std::span<const Thruster> thrusters, std::span<const ThrusterSetting> settings) {
  Vec6 sum;
  for (std::size_t i = 0; i < thrusters.size(); ++i) {
    const auto [throttle, direction] = settings[i];
    const Vec3 force =
        direction * (throttle * (throttle > 0 ? thrusters[i].force : thrusters[i].reverse_force));
    sum = sum + Vec6{force, cross(thrusters[i].position, force)};
  }
  return sum;
}

const std::vector<Thruster> uneven_pair{{.position = {1, 0, 0}, .force = 1},
                                        {.position = {-2, 0, 0}, .force = 1}};

TEST(Allocation, TwoParallelThrustersBalanceByTheLawOfTheLever) {
  Allocator allocator(uneven_pair);
  EXPECT_FLOAT_EQ(allocator.largest_force({0, 0, 5}), 1.5f);
  EXPECT_FLOAT_EQ(allocator.settings()[0].throttle, 1);
  EXPECT_FLOAT_EQ(allocator.settings()[1].throttle, 0.5f);
  EXPECT_EQ(allocator.largest_force({0, 0, -1}), 0);
  EXPECT_EQ(allocator.largest_force({1, 0, 1}), 0);

  allocator.set_center_of_mass({-0.5f, 0, 0});
  EXPECT_FLOAT_EQ(allocator.largest_force({0, 0, 1}), 2);
  allocator.set_health(0, 0.25f);
  EXPECT_FLOAT_EQ(allocator.largest_force({0, 0, 1}), 0.5f);
}

TEST(Allocation, AttitudeComesFirstAndTheShortfallIsReported) {
  Allocator allocator(uneven_pair);
  // The torque is 2 b − a, so the most force with a torque of 0.5 has a = 1 and b = 0.75.
  const Allocation got = allocator.closest({{0.3f, 0, 100}, {0, 0.5f, 0}});
  EXPECT_THAT(got.thrust.angular, IsNear(Vec3{0, 0.5f, 0}, 1e-4));
  EXPECT_THAT(got.shortfall.linear, IsNear(Vec3{0.3f, 0, 98.25f}, 1e-4));
  EXPECT_NEAR(got.fuel_rate, 1.75 / 3000, 1e-7);
  // With too much torque asked, the most is given, though no force was wanted.
  EXPECT_THAT(allocator.closest({{}, {0, 9, 0}}).thrust.angular, IsNear(Vec3{0, 2, 0}, 1e-4));
}

TEST(Allocation, SpendsTheLeastFuel) {
  // One thruster along the demand, a canted pair, and a thirsty one.
  Allocator allocator(std::vector<Thruster>{{.force = 1},
                                            {.direction = {1, 0, 1}, .force = 1},
                                            {.direction = {-1, 0, 1}, .force = 1},
                                            {.force = 1, .exhaust_speed = 1000}});
  const auto throttles = [&](float force) {
    allocator.closest({{0, 0, force}});
    std::vector<float> result;
    for (const ThrusterSetting& setting : allocator.settings()) result.push_back(setting.throttle);
    return result;
  };
  using testing::FloatNear, testing::Pointwise;
  const float half = std::sqrt(0.5f);
  EXPECT_THAT(throttles(0.8f), Pointwise(FloatNear(1e-5f), {0.8f, 0.0f, 0.0f, 0.0f}));
  EXPECT_THAT(throttles(2), Pointwise(FloatNear(1e-5f), {1.0f, half, half, 0.0f}));
  EXPECT_THAT(throttles(3), Pointwise(FloatNear(1e-5f), {1.0f, 1.0f, 1.0f, 2 - 2 * half}));
}

TEST(Allocation, NoDemandGivesNoThrustHoweverSingularTheLayout) {
  Random random(1);
  const Thruster one{.position = {1, 2, 3}, .force = 5}, against{one.position, {0, 0, -1}, 5};
  for (const std::vector<Thruster>& layout : {{},
                                              {one},
                                              {one, one, one},
                                              {one, against},
                                              {Thruster{}},
                                              {{.force = 1, .reverse_force = 1}},
                                              {{.force = 1, .gimbal = 1}},
                                              fighter_with_thrusters().thrusters,
                                              scattered_thrusters(64, 1, random)}) {
    Allocator allocator(layout);
    allocator.closest({random.vector(1e6), random.vector(1e6)});
    EXPECT_EQ(allocator.closest({}).fuel_rate, 0);
    for (const ThrusterSetting& setting : allocator.settings()) EXPECT_EQ(setting.throttle, 0);
  }
}

TEST(Allocation, ATinyDemandIsStillMet) {
  Allocator allocator(fighter_with_thrusters().thrusters);
  EXPECT_THAT(allocator.closest({{1e-4f, 0, 0}}).shortfall.linear, IsNear(Vec3{}, 1e-6));
}

TEST(Allocation, AReversibleThrusterPullsWithItsOwnLimit) {
  Allocator allocator(std::vector<Thruster>{{.force = 4, .reverse_force = 3}});
  EXPECT_FLOAT_EQ(allocator.largest_force({0, 0, 1}), 4);
  EXPECT_FLOAT_EQ(allocator.largest_force({0, 0, -1}), 3);
  allocator.closest({{0, 0, -1.5f}});
  EXPECT_NEAR(allocator.settings()[0].throttle, -0.5, 1e-5);
}

TEST(Allocation, AGimbalAimsThroughTheCentreOfMassWhileItCan) {
  const std::vector<Thruster> rocket{{.position = {0, 0, -10}, .force = 100, .gimbal = 0.1f}};
  Allocator allocator(rocket, {0.5f, 0, 0});
  const Vec3 line = normalized(Vec3{0.5f, 0, 10});
  EXPECT_NEAR(allocator.largest_force(line), 100, 0.15);  // The chord: 100 cos 0.05.
  const Allocation got = allocator.closest({{0, 0, 1000}});
  EXPECT_THAT(got.thrust.angular, IsNear(Vec3{}, 0.01));
  EXPECT_THAT(allocator.settings()[0].direction, IsNear(line, 1e-4));
  allocator.set_center_of_mass({1.1f, 0, 0});
  EXPECT_EQ(allocator.largest_force({1.1f, 0, 10}), 0);
}

TEST(Allocation, AnswersKeepToEveryLimitAndAreAlikeOnEveryTarget) {
  Random random(2);
  for (int round = 0; round < 24; ++round) {
    std::vector<Thruster> layout = scattered_thrusters(6 + round, 1, random);
    for (Thruster& thruster : layout) {
      const std::size_t kind = random.below(6);
      if (kind == 0) thruster.gimbal = random.uniform(0.05f, 1.5f);
      if (kind == 1) thruster.reverse_force = random.uniform(0.2f, 1);
      if (kind == 2) thruster.health = random.uniform(0, 1);
    }
    const Vec6 demand{random.vector(4), random.vector(4)};
    Allocator scalar(layout, {}, Simd::scalar);
    const float reach = scalar.largest_force(demand.linear);
    const Vec6 pure = thrust_of(layout, scalar.settings());
    EXPECT_THAT(pure.linear, IsNear(normalized(demand.linear) * reach, 1e-4));
    EXPECT_THAT(pure.angular, IsNear(Vec3{}, 1e-4));

    const Allocation got = scalar.closest(demand);
    EXPECT_THAT(thrust_of(layout, scalar.settings()).angular, IsNear(got.thrust.angular, 1e-4));
    for (std::size_t i = 0; i < layout.size(); ++i) {
      const auto [throttle, direction] = scalar.settings()[i];
      EXPECT_LE(std::abs(throttle), layout[i].health + 1e-6f);
      EXPECT_TRUE(throttle >= 0 || layout[i].reverse_force > 0);
      EXPECT_GE(dot(direction, layout[i].direction), std::cos(layout[i].gimbal) - 1e-6f);
    }
    for (const Simd simd : supported_targets()) {
      Allocator wide(layout, {}, simd);
      EXPECT_EQ(wide.largest_force(demand.linear), reach);
      EXPECT_EQ(wide.closest(demand).thrust.linear, got.thrust.linear);
    }
    // The two solvers share no method, and must agree on where the envelope ends.
    EXPECT_LT(length(scalar.closest({pure.linear * 0.999f}).shortfall.linear), 1e-3);
    EXPECT_GT(length(scalar.closest({pure.linear + normalized(demand.linear)}).shortfall.linear),
              1e-3);
  }
}

TEST(Allocation, RefusesBadInput) {
  const auto with = [](const Thruster& bad) {
    return [bad] { const Allocator allocator(std::vector{Thruster{}, bad}); };
  };
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(with({.direction = {}}), refuses("thruster 1: direction must not be zero"));
  EXPECT_THAT(with({.force = -1}), refuses("force must be from 0"));
  EXPECT_THAT(with({.position = {nan, 0, 0}}), refuses("position must be finite"));
  EXPECT_THAT(with({.reverse_force = 1, .gimbal = 0.1f}), refuses("cannot go with a gimbal"));
  Allocator allocator(uneven_pair);
  EXPECT_THAT([&] { allocator.largest_force({}); }, refuses("direction must not be zero"));
  EXPECT_THAT([&] { allocator.closest({{}, {0, nan, 0}}); }, refuses("torque must be finite"));
  EXPECT_THAT([&] { allocator.set_health(2, 0); }, refuses("thruster must be below 2"));
}

class RealLayouts : public OutsideData {
 protected:
  Authority authority_of(const char* name) const {
    std::ifstream file(thruster_file(name));
    std::vector<Thruster> layout;
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
      std::ranges::replace(line, ',', ' ');
      Thruster& t = layout.emplace_back();
      std::istringstream(line) >> t.position.x >> t.position.y >> t.position.z >> t.direction.x >>
          t.direction.y >> t.direction.z >> t.force;
    }
    return Allocator(layout).authority();
  }
};

TEST_F(RealLayouts, GiveTheMaximaThatGlpkFound) {
  const Authority astrobee = authority_of("astrobee.csv"), rov = authority_of("bluerov2_heavy.csv");
  EXPECT_THAT(astrobee.force.positive, IsNear(Vec3{0.849f, 0.406f, 0.486f}, 5e-4));
  EXPECT_THAT(astrobee.torque.positive, IsNear(Vec3{0.0787f, 0.0665f, 0.1157f}, 8e-5));
  EXPECT_THAT(rov.force.positive, IsNear(Vec3{141.4f, 138.5f, 200}, 0.08));
  EXPECT_THAT(rov.torque.positive, IsNear(Vec3{43, 23.6f, 33.5f}, 0.08));
}

}  // namespace
}  // namespace keel
