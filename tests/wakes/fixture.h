// Tows, and the integrals that wakes and rings are checked against.
#pragma once

#include <cmath>
#include <complex>
#include <vector>

#include "support/worlds.h"

namespace keel {

/// Ten metres long, with a block coefficient of 0.48.
inline constexpr WakeMaker launch{.length = 10, .beam = 3, .draft = 0.7f, .volume = 10};

/// Steps a sea to `seconds`, with a hull that passes `through` then.
inline void tow(Sea& sea, WakeMaker hull, const Vec3& velocity, double seconds, double rate = 10,
                const DVec3& through = {}) {
  hull.velocity = velocity;
  while (to_seconds(sea.time()) < seconds - 1e-6) {
    const Time next = sea.time() + step_length(rate);
    hull.position = through + to_double(velocity) * (to_seconds(next) - seconds);
    sea.set_time(next, {&hull, 1});
  }
}

inline World on_a_sea(const SeaDef& sea = {}, const WorldDef& def = {.threads = 1}) {
  World world(def);
  world.set_sea(sea);
  return world;
}

inline double frequency(double k, double depth) { return std::sqrt(g * k * std::tanh(k * depth)); }

inline double bessel(int order, double x) {
  const int count = 12 + static_cast<int>(x * 0.6);
  double sum = 0;
  for (int i = 0; i < count; ++i) {
    const double angle = pi * (i + 0.5) / count;
    sum += std::cos(order * angle - x * std::sin(angle));
  }
  return sum / count;
}

/// The root of the mean square of a difference, over that of what was expected.
struct Misfit {
  double error = 0, size = 0;

  void add(double found, double expected) {
    error += (found - expected) * (found - expected);
    size += expected * expected;
  }
  double value() const { return std::sqrt(error / size); }
};

/// Michell's free waves behind a hull that goes along +Z through the origin, summed over every
/// direction with no approximation. `spectrum(k, along, across)` is the Fourier transform of the
/// rate at which the hull's section grows from bow to stern.
class SteadyWake {
 public:
  template <class Spectrum>
  SteadyWake(double speed, double depth, const Spectrum& spectrum) {
    constexpr int count = 900;
    constexpr double last = 5, step = last / count;  // Of the wavenumber across the track.
    for (int i = 0; i < count; ++i) {
      const double across = (i + 0.5) * step;
      double along = g / (speed * speed) + across;
      for (int pass = 0; pass < 30; ++pass)
        along = frequency(std::hypot(along, across), depth) / speed;
      const double k = std::hypot(along, across);
      const double group = (frequency(k * 1.0001, depth) - frequency(k, depth)) / (k * 1e-4);
      waves_.push_back(
          {along, across,
           spectrum(k, along, across) * (speed * step / (pi * (speed - group * along / k)))});
    }
  }

  double height(double x, double z) const {
    double sum = 0;
    for (const Wave& wave : waves_) {
      sum += (wave.size * std::polar(1.0, wave.along * z)).real() * std::cos(wave.across * x);
    }
    return sum;
  }

 private:
  struct Wave {
    double along, across;
    std::complex<double> size;
  };
  std::vector<Wave> waves_;
};

/// Heights on a line across a wake, from the track outwards.
inline std::vector<float> cut_across(const Sea& sea, const DVec3& start, float spacing, int count) {
  std::vector<DVec3> points;
  for (int i = 0; i < count; ++i) points.push_back(start + DVec3{i * spacing, 0, 0});
  std::vector<WaterSample> samples(points.size());
  sea.sample(points, samples);
  std::vector<float> heights;
  for (const WaterSample& sample : samples) heights.push_back(sample.height);
  return heights;
}

/// The angle of the outer edge of a wake that runs back from a point along −Z. On a caustic, waves
/// have 0.66 of the height that they reach just inside it.
inline double half_angle(const Sea& sea, const DVec3& apex, double near, double far,
                         double widest) {
  constexpr int rays = 120, steps = 120;
  std::vector<double> tallest(rays);
  for (int step = 0; step < steps; ++step) {
    const double astern = near + (far - near) * step / steps;
    const auto heights = cut_across(sea, apex - DVec3{0, 0, astern},
                                    static_cast<float>(astern * widest / rays), rays);
    for (int ray = 0; ray < rays; ++ray)
      tallest[ray] = std::max<double>(tallest[ray], std::abs(heights[ray]));
  }
  const double peak = *std::ranges::max_element(tallest);
  int edge = rays - 1;
  while (tallest[edge] < 0.66 * peak) --edge;
  return std::atan((edge + 0.5) * widest / rays) / degree;
}

}  // namespace keel
