// Wakes on a sea with no world, against theory.
#include "wakes/fixture.h"

namespace keel {
namespace {

using namespace std::complex_literals;

float at_froude(double froude) { return static_cast<float>(froude * std::sqrt(g * launch.length)); }

/// The hull that docs/wakes.md describes.
std::complex<double> launch_spectrum(double k, double along, double across) {
  const double kd = k * launch.draft, half = along * launch.length / 2;
  const std::complex<double> stem = std::exp(-1i * half) / (1.0 - 1i * half / 2.0);
  return (stem - std::conj(stem)) * (2.0 * launch.volume / launch.length) *
         std::exp(-std::pow(across * launch.beam, 2) / 32) / std::sqrt(1 + kd + kd * kd);
}

/// Compares heights from one to two wavelengths astern, but no nearer than two lengths behind it.
template <class Spectrum>
Misfit against_michell(const WakeMaker& hull, float speed, float depth, const Spectrum& spectrum,
                       double* ratio = nullptr) {
  Sea sea({.depth = depth, .smallest_wave = 1e-4f});
  tow(sea, hull, {0, 0, speed}, 70);
  const SteadyWake exact(speed, std::min(depth, 1e4f), spectrum);
  Misfit misfit;
  double found = 0;
  Random random(1);
  for (int i = 0; i < 150; ++i) {
    const double z = -random.uniform(1, 2) * std::max(25.0, 2 * pi * speed * speed / g),
                 x = -z * random.uniform(0.05f, 0.5f);
    const double height = sea.sample({x, 0, z}).height;
    misfit.add(height, exact.height(x, z));
    found += height * height;
  }
  if (ratio != nullptr) *ratio = std::sqrt(found / misfit.size);
  return misfit;
}

TEST(Wake, FollowsMichellsIntegralInDeepAndShallowWater) {
  constexpr float deep = std::numeric_limits<float>::infinity();
  for (const auto& [froude, depth] :
       {std::pair{0.3, deep}, {0.4, deep}, {0.6, deep}, {1.2, deep}, {0.45, 3.6f}, {0.8, 2.5f}}) {
    WakeMaker slight = launch;  // Far from breaking, as linear theory needs.
    slight.volume /= 10;
    const auto spectrum = [](double k, double along, double across) {
      return launch_spectrum(k, along, across) / 10.0;
    };
    EXPECT_LT(report("misfit", against_michell(slight, at_froude(froude), depth, spectrum).value()),
              0.25)
        << froude;
  }
}

TEST(Wake, IsAboutAsHighAsAWigleyHulls) {
  // Half-breadth (B / 2)(1 − (2x / L)²)(1 − (z / T)²), with B = L / 10 and T = L / 16.
  constexpr double length = 10, beam = 1, draft = 0.625;
  const auto wigley = [&](double k, double along, double) {
    const double q = along * length / 2, kd = k * draft;
    const double down =
        draft * (1 / kd - 2 / std::pow(kd, 3) + 2 * std::exp(-kd) * (1 + kd) / std::pow(kd, 3));
    return -4i * beam * down * (std::sin(q) - q * std::cos(q)) / (q * q);
  };
  const WakeMaker hull{
      .length = length, .beam = beam, .draft = draft, .volume = 4 * length * beam * draft / 9};
  for (const double froude : {0.25, 0.316, 0.5, 0.8}) {
    double ratio = 0;
    against_michell(hull, at_froude(froude), 1e4f, wigley, &ratio);
    EXPECT_NEAR(report("height over Michell's", ratio), 1, 0.4) << froude;
  }
}

TEST(Wake, HasTransverseWavesThatKeepPaceInAnyDepth) {
  for (const float depth : {1000.0f, 3.0f}) {
    const float speed = at_froude(0.45);
    Sea sea({.depth = depth});
    tow(sea, launch, {0, 0, speed}, 70);
    std::vector<double> crossings;
    double last = 0;
    for (int i = 0; i < 860; ++i) {
      const double z = -12 - i * 0.05, height = sea.sample({0, 0, z}).height;
      if (last > 0 && height <= 0) crossings.push_back(z);
      last = height;
    }
    const double k =
        2 * pi * static_cast<double>(crossings.size() - 1) / (crossings.front() - crossings.back());
    EXPECT_NEAR(report("phase speed over the hull's", frequency(k, depth) / k / speed), 1, 0.01);
  }
}

TEST(Wake, StaysWithinTheMachAngleAboveTheCriticalSpeed) {
  const float depth = 2, speed = 2 * std::sqrt(9.81f * depth);
  Sea sea({.depth = depth});
  tow(sea, launch, {0, 0, speed}, 40);
  const std::vector<float> heights = cut_across(sea, {0, 0, -95}, 0.5f, 200);
  const auto tallest = [&](double from_degrees, double to_degrees) {
    float most = 0;
    for (int i = 0; i < 200; ++i) {
      const double angle = std::atan2(i * 0.5, 100) / degree;
      if (angle > from_degrees && angle < to_degrees) most = std::max(most, std::abs(heights[i]));
    }
    return most;
  };
  EXPECT_GT(tallest(25, 30), 0.2 * tallest(0, 45));  // Well outside Kelvin's angle.
  EXPECT_LT(tallest(35, 45), 0.02 * tallest(0, 45));
}

TEST(Wake, ScalesFromADinghyToATankerByFroudesLaw) {
  const auto profile = [](float scale) {
    Sea sea({.smallest_wave = 1e-4f});
    const float root = std::sqrt(scale);
    tow(sea, {0, {}, {}, {}, 10 * scale, 3 * scale, 0.7f * scale, 0, 10 * scale * scale * scale},
        {0, 0, 4 * root}, 40 * root, 10 / root);
    return cut_across(sea, {0, 0, -45 * scale}, 0.5f * scale, 40);
  };
  const std::vector<float> usual = profile(1);
  for (const float scale : {0.04f, 36.0f}) {
    const std::vector<float> scaled = profile(scale);
    Misfit misfit;
    for (std::size_t i = 0; i < usual.size(); ++i) misfit.add(scaled[i] / scale, usual[i]);
    EXPECT_LT(misfit.value(), 0.01) << scale;
  }
}

TEST(Wake, IsTheSameFarFromTheOriginAndInACurrent) {
  Sea near, far, river({.current = {1, 0, -2}});
  const DVec3 away{3e9, 0, -7e9};
  tow(near, launch, {0, 0, 4}, 40);
  tow(far, launch, {0, 0, 4}, 40, 10, away);
  tow(river, launch, {1, 0, 2}, 40);
  const std::vector<float> expected = cut_across(near, {0, 0, -45}, 0.5f, 40);
  EXPECT_GT(*std::ranges::max_element(expected), 0.02);
  const auto alike = testing::Pointwise(testing::FloatNear(1e-3f), expected);
  EXPECT_THAT(cut_across(far, away + DVec3{0, 0, -45}, 0.5f, 40), alike);
  EXPECT_THAT(cut_across(river, {0, 0, -45}, 0.5f, 40), alike);
}

TEST(Wake, FadesWithTheDepthOfADivedHull) {
  const auto tallest = [](float cover) {
    Sea sea({.smallest_wave = 1e-4f});
    tow(sea, {0, {}, {}, {}, 10, 3, 0.7f + cover, cover, 1}, {0, 0, 5}, 50);
    float most = 0;
    for (int i = 0; i < 80; ++i) most = std::max(most, sea.sample({0, 0, -40 - i * 0.25}).height);
    return most;
  };
  EXPECT_NEAR(tallest(4) / tallest(0), std::exp(-4 * g / 25), 0.01);
}

TEST(Wake, NeverJumpsAsAHullStartsTurnsAndVanishes) {
  // A smooth surface has a bounded acceleration, which a jump of 2 mm in one step would pass.
  constexpr double rate = 100, radius = 30, speed = 4.5;
  Random random(2);
  std::vector<DVec3> points;
  for (int i = 0; i < 48; ++i)
    points.push_back({random.uniform(-45, 45), 0, random.uniform(-45, 45)});
  std::vector<WaterSample> now(points.size()), last = now, earlier = now;
  Sea sea;
  double worst = 0, tallest = 0;
  for (int step = 1; step < 100 || sea.wave_count() > 0; ++step) {
    const double time = step / rate, angle = time * speed / radius;
    WakeMaker hull = launch;
    hull.position = DVec3{std::cos(angle), 0, std::sin(angle)} * radius;
    hull.velocity = to_float(DVec3{-std::sin(angle), 0, std::cos(angle)} * speed);
    sea.set_time(step_length(rate) * step, {&hull, time < 15 ? 1u : 0u});
    sea.sample(points, now);
    for (std::size_t i = 0; i < points.size(); ++i) {
      tallest = std::max<double>(tallest, now[i].height);
      if (std::abs(length(points[i]) - radius) < 4) continue;  // Under the hull itself.
      worst =
          std::max<double>(worst, std::abs(now[i].height - 2 * last[i].height + earlier[i].height));
    }
    earlier = std::exchange(last, now);
  }
  EXPECT_GT(tallest, 0.15);
  EXPECT_LT(report("worst second difference", worst), 2e-3);
  EXPECT_LT(to_seconds(sea.time()), 70);
}

TEST(Wake, GivesANormalAndAVelocityThatMatchItsHeights) {
  Sea sea;
  tow(sea, launch, {0, 0, 5}, 50);
  Misfit slope, rise, orbit;
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    const double z = -random.uniform(30, 80);
    const DVec3 point{-z * random.uniform(0, 0.3f), 1, z};
    const WaterSample sample = sea.sample(point);
    const double ahead = (sea.sample(point + DVec3{0, 0, 0.02}).height -
                          sea.sample(point - DVec3{0, 0, 0.02}).height) /
                         0.04;
    slope.add(-sample.normal.z / sample.normal.y, ahead);
    // The pattern is steady behind the hull, which gives these two by Bernoulli.
    rise.add(sample.velocity.y, -5 * ahead);
    orbit.add(sample.velocity.z, g * sample.height / 5);
  }
  EXPECT_LT(report("slope", slope.value()), 0.15);
  EXPECT_LT(report("rise", rise.value()), 0.15);
  EXPECT_LT(report("orbit", orbit.value()), 0.15);
}

TEST(Wake, IsNotMadeByAHullThatDriftsWithTheWater) {
  Sea sea({.current = {0, 0, 3}});
  tow(sea, launch, {0, 0, 3}, 5);
  WakeMaker carried = launch;
  carried.flow = {4, 0, 0};
  tow(sea, carried, {4, 0, 3}, 10);
  EXPECT_EQ(sea.wave_count(), 0u);
}

TEST(Wake, StaysBehindWhenItsHullJumps) {
  Sea stays, jumps;
  for (Sea* sea : {&stays, &jumps}) tow(*sea, launch, {0, 0, 4}, 30);
  stays.set_time(from_seconds(35));
  tow(jumps, launch, {0, 0, 4}, 35, 10, {5000, 0, 0});
  EXPECT_EQ(jumps.wave_count(), 2u);
  EXPECT_EQ(cut_across(jumps, {0, 0, -30}, 1, 30), cut_across(stays, {0, 0, -30}, 1, 30));
}

TEST(Wake, IsShorterInCompanyAndIsLeftOutOfACrowd) {
  const auto fleet = [](std::uint32_t count) {
    Sea sea;
    std::vector<WakeMaker> hulls(count, launch);
    for (int step = 1; step <= 450; ++step) {
      for (std::uint32_t i = 0; i < count; ++i) {
        hulls[i].body = i;
        hulls[i].velocity = {0, 0, 5};
        hulls[i].position = {0, 0, 0.5 * (step - 450)};
      }
      sea.set_time(step_length(10) * step, hulls);
    }
    return sea;
  };
  const Sea one = fleet(1), three = fleet(3), many = fleet(100);
  EXPECT_EQ(many.wave_count(), 24u);
  const DVec3 young{8, 0, -30}, old{40, 0, -125};
  ASSERT_GT(std::abs(one.sample(old).height), 0.005);
  EXPECT_NEAR(many.sample(young).height, 24 * one.sample(young).height, 1e-3);
  EXPECT_NEAR(three.sample(old).height, 3 * one.sample(old).height, 1e-4);
  EXPECT_EQ(many.sample(old).height, 0);
}

TEST(Wake, RefusesABadHullAndChangesNothing) {
  Sea sea;
  const auto with = [&](const WakeMaker& hull) {
    return [&sea, hull] { sea.set_time(from_seconds(1), {&hull, 1}); };
  };
  EXPECT_THAT(with({.length = 0}), refuses("length"));
  EXPECT_THAT(with({.velocity = {NAN, 0, 0}}), refuses("velocity"));
  EXPECT_THAT(with({.draft = 1, .cover = 2}), refuses("cover"));
  EXPECT_THAT(with({.body = no_body}), refuses("needs a body"));
  EXPECT_EQ(sea.time(), Time::zero());
}

}  // namespace
}  // namespace keel
