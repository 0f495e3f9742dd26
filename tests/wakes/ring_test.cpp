// Rings on a sea with no world, against the integral of Cauchy and Poisson.
#include "wakes/fixture.h"

namespace keel {
namespace {

struct RingMotion {
  double height = 0, slope = 0, outward = 0, upward = 0;
};

/// With the velocity `below` the calm surface.
RingMotion cauchy_poisson(const WaveDef& hump, double depth, double r, double t, double below) {
  constexpr int count = 200;
  const double a = hump.radius, step = 4 / a / count;
  RingMotion sum;
  for (int i = 0; i < count; ++i) {
    const double k = (i + 0.5) * step, omega = frequency(k, depth);
    const double size = hump.height * a * a * std::exp(-k * k * a * a / 2) * k * step;
    const double j0 = bessel(0, k * r), j1 = bessel(1, k * r), h = std::min(depth, 20 / k + below);
    sum.height += size * j0 * std::cos(omega * t);
    sum.slope -= size * k * j1 * std::cos(omega * t);
    const double swing = size * omega * std::sin(omega * t) / std::sinh(k * h);
    sum.outward += swing * j1 * std::cosh(k * (h - below));
    sum.upward -= swing * j0 * std::sinh(k * (h - below));
  }
  return sum;
}

Time after_peak(const WaveDef& hump, double seconds) {
  return from_seconds(std::sqrt(hump.radius / (2 * g)) + seconds);
}

TEST(Ring, FollowsCauchyAndPoissonNearAndFarInAnyDepth) {
  const WaveDef hump{.height = 0.1f, .radius = 2};
  for (const float depth : {1e4f, 3.0f, 0.6f}) {
    for (const double t : {0.0, 0.7, 3.0, 15.0}) {
      Sea sea({.depth = depth, .smallest_wave = 1e-4f});
      sea.make_wave(hump);
      sea.set_time(after_peak(hump, t));
      Misfit height, slope, velocity;
      for (int i = 0; i < 30; ++i) {
        const double r = (6 + 4 * t) * i / 30;
        const WaterSample sample = sea.sample({r * 0.6, -0.5, r * 0.8});
        const RingMotion exact = cauchy_poisson(hump, depth, r, t, 0.5);
        height.add(sample.height, exact.height);
        slope.add(-sample.normal.z / sample.normal.y, exact.slope * 0.8);
        velocity.add(sample.velocity.x, exact.outward * 0.6);
        velocity.add(sample.velocity.y, exact.upward);
      }
      EXPECT_LT(report("height", height.value()), 0.06) << depth << " m, " << t << " s";
      EXPECT_LT(report("slope", slope.value()), 0.1) << depth << " m, " << t << " s";
      if (t == 0) continue;  // It is still at its peak.
      EXPECT_LT(report("velocity", velocity.value()), 0.1) << depth << " m, " << t << " s";
    }
  }
}

TEST(Ring, OfASplashCarriesTheEnergyThatItWasGiven) {
  for (const float radius : {0.0f, 3.0f}) {
    Sea sea({.smallest_wave = 1e-4f});
    sea.splash({}, 20'000, radius);
    sea.set_time(from_seconds(8));
    double energy = 0;  // Half is kinetic, once the rings have left the centre.
    const std::vector<float> heights = cut_across(sea, {}, 0.1f, 1500);
    for (int i = 0; i < 1500; ++i) energy += 1025 * g * heights[i] * heights[i] * 2 * pi * i * 0.01;
    EXPECT_NEAR(report("share of the energy", energy / 20'000), 1, 0.05);
  }
}

TEST(Ring, WithADirectionIsTwiceAsHighAheadAndFlatBehind) {
  Sea even, aimed;
  even.make_wave({});
  aimed.make_wave({.direction = {1, 0, 0}});
  for (Sea* sea : {&even, &aimed}) sea->set_time(from_seconds(12));
  Misfit ahead, behind;
  for (int i = 15; i < 40; ++i) {
    const double r = i;
    ahead.add(aimed.sample({r, 0, 0}).height, 2 * even.sample({r, 0, 0}).height);
    behind.add(aimed.sample({-r, 0, 0}).height + even.sample({r, 0, 0}).height,
               even.sample({r, 0, 0}).height);
  }
  EXPECT_LT(ahead.value(), 0.05);
  EXPECT_LT(behind.value(), 0.1);
}

TEST(Ring, IsBornAndDiesWithNoJump) {
  std::vector<DVec3> points;
  for (int i = 0; i < 16; ++i) points.push_back({i * i * 0.3, 0, 0});
  std::vector<WaterSample> now(points.size()), last = now, earlier = now;
  Sea sea;
  sea.make_wave({.height = 0.2f});
  double worst = 0;
  for (int step = 0; sea.wave_count() > 0; ++step) {
    sea.set_time(step_length(200) * step);
    sea.sample(points, now);
    for (std::size_t i = 0; i < points.size(); ++i) {
      worst =
          std::max<double>(worst, std::abs(now[i].height - 2 * last[i].height + earlier[i].height));
    }
    earlier = std::exchange(last, now);
  }
  EXPECT_LT(report("worst second difference", worst), 5e-4);
  EXPECT_LT(to_seconds(sea.time()), 60);
}

TEST(Ring, IsLeftOutAmongManyOfItsSizeButNotAmongSmallerOnes) {
  Sea sea;
  for (int i = 0; i < 1000; ++i) sea.splash({i * 0.01, 0, 0}, 1000, 0.5f);
  EXPECT_EQ(sea.wave_count(), 12u);
  sea.splash({}, 100'000, 0.5f);
  sea.splash({500, 0, 0}, 1000, 0.5f);
  EXPECT_EQ(sea.wave_count(), 14u);
}

TEST(Ring, RefusesWhatCannotBeAWave) {
  Sea sea;
  EXPECT_THAT([&] { sea.make_wave({.radius = 0}); }, refuses("radius"));
  EXPECT_THAT([&] { sea.make_wave({.height = 5, .radius = 2}); }, refuses("height"));
  EXPECT_THAT([&] { sea.make_wave({.position = {INFINITY, 0, 0}}); }, refuses("position"));
  EXPECT_THAT([&] { sea.make_wave({.direction = {0, 1, 0}}); }, refuses("horizontal"));
  EXPECT_THAT([&] { sea.splash({}, -1, 1); }, refuses("energy"));
  EXPECT_THAT([&] { Sea({}, 0).make_wave({}); }, refuses("gravity"));
  EXPECT_THAT([&] { World().make_wave({}); }, refuses("needs a sea"));
  EXPECT_THAT([&] { Sea({.smallest_wave = 0}); }, refuses("smallest_wave"));
  EXPECT_EQ(sea.wave_count(), 0u);
}

}  // namespace
}  // namespace keel
