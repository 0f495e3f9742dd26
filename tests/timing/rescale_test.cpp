#include "keel/rescale.h"

#include <cmath>

#include "support/frames.h"

namespace keel {
namespace {

constexpr double design_rate = 30;

struct Runner {
  double position = 0, speed = 0;

  /// The rule as a game writes it.
  void frame(double acceleration, double friction) {
    speed += acceleration;
    speed *= friction;
    position += speed;
  }

  void run(const std::vector<double>& frames, double acceleration, double friction) {
    for (const double seconds : frames) {
      Friction(friction, seconds * design_rate).apply(position, speed, acceleration);
    }
  }
};

TEST(Friction, TopSpeedAndStoppingDistanceAreTheSameAtAnyRate) {
  constexpr double push = 0.85, friction = 0.87;
  constexpr double top = push * friction / (1 - friction), stop = top * friction / (1 - friction);
  for (const std::vector<double>& frames : frame_runs(8)) {
    Runner runner;
    runner.run(frames, push, friction);
    EXPECT_NEAR(runner.speed / top, 1, 1e-11);
    runner.position = 0;
    runner.run(frames, 0, friction);
    EXPECT_NEAR(runner.position / stop, 1, 1e-11);
  }
  EXPECT_NEAR(Friction(friction, 1).reach(top, 0) / stop, 1, 1e-12);
}

TEST(Friction, AJumpIsAsHighAtAnyRate) {
  constexpr double launch = 8.3, gravity = -0.6;
  for (const double friction : {1.0, 0.97}) {
    // The top of the curve through the rule's own frames, by search on its geometric series.
    double height = 0;
    for (int i = 0; i < 30'000; ++i) {
      const double n = i * 1e-3;
      const double fall = gravity * friction / (1 - friction);
      height = std::max(height, friction == 1
                                    ? launch * n + gravity * n * (n + 1) / 2
                                    : fall * n + (launch - fall) * friction *
                                                     (1 - std::pow(friction, n)) / (1 - friction));
    }
    for (const std::vector<double>& frames : frame_runs(1)) {
      Runner jumper{.speed = launch};
      double highest = 0;
      for (const double seconds : frames) {
        const Friction air(friction, seconds * design_rate);
        const double rest = air.reach(jumper.speed, gravity);
        if (rest > 0) highest = jumper.position + rest;
        air.apply(jumper.position, jumper.speed, gravity);
      }
      EXPECT_NEAR(highest / height, 1, 1e-8);
    }
  }
}

TEST(Friction, AnyCutOfWholeFramesGivesWhatTheRuleDoes) {
  Random random(3);
  for (const double friction : {0.0, 1e-9, 0.05, 0.5, 0.9, 0.999, 1 - 1e-9, 1 - 1e-15, 1.0}) {
    for (const std::vector<double>& frames : frame_runs(1)) {
      const double push = random.uniform(-2, 2);
      Runner rule{random.uniform(-9, 9), random.uniform(-9, 9)}, rescaled = rule;
      for (int frame = 0; frame < design_rate; ++frame) rule.frame(push, friction);
      rescaled.run(frames, push, friction);
      EXPECT_NEAR(rescaled.position, rule.position, 1e-9) << friction;
      EXPECT_NEAR(rescaled.speed, rule.speed, 1e-10) << friction;
    }
  }
}

TEST(Friction, WhatNeverStopsHasNoReach) {
  EXPECT_EQ(Friction(1, 1).reach(2, 0), INFINITY);
  EXPECT_EQ(Friction(0.9, 1).reach(-2, -1), -INFINITY);
  EXPECT_EQ(Friction(1, 1).reach(0, 0), 0);
}

TEST(Rescale, HalfAFrameOfDampingIsItsSquareRoot) {
  EXPECT_NEAR(rescale_damping(0.5, 60.0 / 120), std::sqrt(0.5), 1e-15);
  EXPECT_EQ(rescale_damping(0, 0), 1);
}

TEST(Rescale, SmoothingAndChanceCompoundAlikeAtAnyRate) {
  for (const std::vector<double>& frames : frame_runs(1)) {
    double value = 0, never = 1;
    for (const double seconds : frames) {
      value += (1 - value) * rescale_smoothing(0.1, seconds * design_rate);
      never *= 1 - rescale_chance(0.02, seconds * design_rate);
    }
    EXPECT_NEAR(value, 1 - std::pow(0.9, design_rate), 1e-13);
    EXPECT_NEAR(never, std::pow(0.98, design_rate), 1e-13);
  }
  EXPECT_NEAR(rescale_chance(1e-20, 0.25) / 2.5e-21, 1, 1e-14);
  EXPECT_EQ(rescale_chance(1, 0.25), 1);
  EXPECT_EQ(rescale_chance(1, 0), 0);
  EXPECT_EQ(rescale_chance(0.5, 1e9), 1);
}

TEST(Spring, ItFollowsTheOscillatorsEquationAtAnyRate) {
  constexpr double hertz = 1.3, omega = 2 * pi * hertz;
  for (const double ratio : {0.0, 0.3, 1 - 1e-12, 1.0, 1 + 1e-12, 4.0}) {
    double x = 0, v = 2;  // By the midpoint rule, in very short steps.
    const auto pull = [&](double at, double speed) {
      return omega * (omega * (5 - at) - 2 * ratio * speed);
    };
    for (int i = 0; i < 100'000; ++i) {
      const double middle_x = x + v * 5e-6, middle_v = v + pull(x, v) * 5e-6;
      x += middle_v * 1e-5;
      v += pull(middle_x, middle_v) * 1e-5;
    }
    for (const std::vector<double>& frames : frame_runs(1)) {
      DVec3 position, velocity{0, 2, 0};
      for (const double dt : frames) Spring(hertz, ratio, dt).apply(position, velocity, {0, 5, 0});
      EXPECT_NEAR(position.y, x, 1e-6) << ratio;
      EXPECT_NEAR(velocity.y, v, 1e-6) << ratio;
    }
  }
}

TEST(Spring, OneTunedByTheFrameKeepsItsCurve) {
  Random random(4);
  std::vector<std::pair<double, double>> tunings{{0, 1}, {0, 0.5}, {1, 0.25}, {3.9, 1}};
  for (int i = 0; i < 20; ++i) {
    tunings.emplace_back(std::pow(10, random.uniform(-3, 0.5f)), random.uniform(0.05f, 1));
  }
  for (const auto& [stiffness, friction] : tunings) {
    Runner rule{.speed = 1};
    for (int i = 0; i < design_rate; ++i) rule.frame((7 - rule.position) * stiffness, friction);
    for (const std::vector<double>& frames : frame_runs(1)) {
      double position = 0, speed = 1;
      for (const double seconds : frames) {
        Spring::per_frame(stiffness, friction, seconds * design_rate).apply(position, speed, 7);
      }
      EXPECT_NEAR(position, rule.position, 1e-9) << stiffness << ", " << friction;
      EXPECT_NEAR(speed, rule.speed, 1e-9) << stiffness << ", " << friction;
    }
  }
}

TEST(Spring, AVeryWeakOneTunedByTheFrameKeepsItsDigits) {
  double position = 1, speed = 0;
  Spring::per_frame(1e-16, 1, 1e8).apply(position, speed, 0);
  EXPECT_NEAR(position, std::cos(1.0), 1e-7);
}

TEST(Spring, AVeryLongStepLandsOnTheTarget) {
  double position = 0, speed = 100;
  Spring(1000, 50, 1e6).apply(position, speed, 3);
  EXPECT_EQ(position, 3);
  EXPECT_EQ(speed, 0);
}

TEST(Rescale, BadNumbersAreRefused) {
  EXPECT_THAT([] { rescale_damping(1.1, 1); }, refuses("damping must be from 0 to 1"));
  EXPECT_THAT([] { rescale_chance(0.5, NAN); }, refuses("frames must be finite"));
  EXPECT_THAT([] { return Friction(0.9, -1); }, refuses("frames must be from 0"));
  EXPECT_THAT([] { return Spring(1, 1, INFINITY); }, refuses("seconds must be finite"));
  EXPECT_THAT([] { Spring::per_frame(4.1, 1, 1); }, refuses("stiffness must be from 0 to 3.99"));
}

}  // namespace
}  // namespace keel
