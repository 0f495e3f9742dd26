#include "water/weather.h"

#include <algorithm>
#include <cmath>

#include "core/checks.h"
#include "core/hash.h"
#include "core/scalar_math.h"

namespace keel {
namespace {

void check_train(const std::string& name, float height, float period, float direction,
                 float spread) {
  require_between(height, 0, 100, name + "_height");
  require_between(period, 0.3, 30, name + "_period");
  require_finite(direction, name + "_direction");
  require_between(spread, 0.02, 1.4, name + "_spread");
}

void check(const SeaDef& def, float gravity) {
  require_positive(def.density, "density");
  check_train("wave", def.wave_height, def.wave_period, def.wave_direction, def.wave_spread);
  check_train("swell", def.swell_height, def.swell_period, def.swell_direction, def.swell_spread);
  if (!(def.depth >= 0.01f)) throw Error("depth must be 0.01 or more, not " + to_text(def.depth));
  require_between(def.choppiness, 0, 2, "choppiness");
  require_finite(def.current, "current");
  if (def.current.y != 0) throw Error("current must be horizontal, with a y of 0");
  if (def.resolution != 64 && def.resolution != 128 && def.resolution != 256) {
    throw Error("resolution must be 64, 128 or 256, not " + to_text(def.resolution));
  }
  if (def.wakes > Wakes::off) throw Error("wakes must be on, visual or off");
  require_between(def.smallest_wave, 1e-5, 100, "smallest_wave");
  require_between(def.splash_speed, 0.01, 1e9, "splash_speed");
  require_not_negative(gravity, "a sea's downward gravity");
  if (def.wave_height > 0 || def.swell_height > 0) {
    require_between(gravity, 0.5, 50, "the downward gravity that waves need");
  }
}

constexpr std::vector<float> Amplitudes::* arrays[] = {
    &Amplitudes::cosine_real, &Amplitudes::cosine_imaginary, &Amplitudes::sine_real,
    &Amplitudes::sine_imaginary};

Amplitudes frozen(const Weather::Cascade& cascade, float blend) {
  Amplitudes now = blended_sums(cascade, blend);
  for (const auto array : arrays) {
    for (int i = 0; i < cascade.lattice.size(); ++i) {
      (now.*array).push_back(mix((cascade.from.*array)[i], (cascade.to.*array)[i], blend));
    }
  }
  return now;
}

/// Fills in the cascades and the hash of a weather whose other fields are set.
std::shared_ptr<const Weather> finish(Weather weather, std::array<Amplitudes, max_cascades> from) {
  const SeaDef& def = weather.def;
  SeaSpectrum to = make_spectrum(def, weather.gravity);
  weather.to_choppiness = to.choppiness;
  Hasher hash;
  for (int rung = 0; rung < max_cascades; ++rung) {
    if (from[rung].variance == 0 && to.rungs[rung].variance == 0) continue;
    const Lattice lattice{rung, def.resolution};
    Weather::Cascade cascade{lattice, make_dispersion(lattice, def.depth, weather.gravity),
                             std::move(from[rung]), std::move(to.rungs[rung])};
    for (const auto array : arrays) {
      (cascade.from.*array).resize(lattice.size());
      (cascade.to.*array).resize(lattice.size());
      hash.add(rung).add(cascade.from.*array).add(cascade.to.*array);
    }
    weather.cascades.push_back(std::move(cascade));
  }
  hash.add(def.density).add(def.depth).add(def.current).add(weather.gravity);
  hash.add(weather.start).add(weather.duration).add(weather.from_current);
  hash.add(weather.from_choppiness).add(weather.to_choppiness).add(weather.drift_at_zero);
  hash.add(def.wakes).add(def.smallest_wave).add(def.splash_speed);
  weather.hash = hash.value();
  return std::make_shared<const Weather>(std::move(weather));
}

/// From 0 at the start of the change to 1 at its end.
double progress(const Weather& weather, Time time) {
  if (weather.duration == Time::zero()) return 1;
  return math::clamp(to_seconds(time - weather.start) / to_seconds(weather.duration), 0.0, 1.0);
}

}  // namespace

float Weather::blend(Time time) const {
  const double x = progress(*this, time);
  return static_cast<float>(x * x * (3 - 2 * x));
}

float Weather::choppiness(Time time) const {
  return mix(from_choppiness, to_choppiness, blend(time));
}

DVec3 Weather::current(Time time) const {
  return from_current + (to_double(def.current) - from_current) * blend(time);
}

DVec3 Weather::drift(Time time) const {
  const double x = progress(*this, time), length = to_seconds(duration);
  const double blended_seconds =
      x < 1 ? length * x * x * x * (1 - x / 2) : to_seconds(time - start) - length / 2;
  return drift_at_zero + from_current * to_seconds(time) +
         (to_double(def.current) - from_current) * blended_seconds;
}

Amplitudes blended_sums(const Weather::Cascade& cascade, double blend) {
  // Waves with one seed are in phase, so it is their heights that blend and not their variances.
  const auto sum = [&](double Amplitudes::* field) {
    return math::square(
        mix(square_root(cascade.from.*field), square_root(cascade.to.*field), blend));
  };
  Amplitudes sums;
  sums.variance = sum(&Amplitudes::variance);
  sums.wavenumber_moment = sum(&Amplitudes::wavenumber_moment);
  return sums;
}

std::shared_ptr<const Weather> rebuilt_weather(Weather weather,
                                               std::array<Amplitudes, max_cascades> from) {
  check(weather.def, weather.gravity);
  require_not_negative(to_seconds(weather.duration), "a blend's duration");
  for (const Amplitudes& waves : from) require_between(waves.variance, 0, 1e6, "a variance");
  return finish(std::move(weather), std::move(from));
}

std::shared_ptr<const Weather> steady_weather(const SeaDef& def, float gravity) {
  check(def, gravity);
  Weather weather;
  weather.def = def;
  weather.gravity = gravity;
  weather.from_current = to_double(def.current);
  return finish(std::move(weather), {});
}

std::shared_ptr<const Weather> changing_weather(const Weather& from, const SeaDef& def, Time start,
                                                Time duration) {
  check(def, from.gravity);
  require_not_negative(to_seconds(duration), "a blend's duration");
  if (def.density != from.def.density || def.depth != from.def.depth ||
      def.resolution != from.def.resolution) {
    throw Error("a sea cannot blend to another density, depth or resolution");
  }
  Weather weather;
  weather.def = def;
  weather.gravity = from.gravity;
  weather.start = start;
  weather.duration = duration;
  weather.from_choppiness = from.choppiness(start);
  weather.from_current = from.current(start);
  weather.drift_at_zero = from.drift(start) - weather.from_current * to_seconds(start);
  std::array<Amplitudes, max_cascades> waves;
  for (const Weather::Cascade& cascade : from.cascades) {
    waves[cascade.lattice.rung] = frozen(cascade, from.blend(start));
  }
  return finish(std::move(weather), std::move(waves));
}

}  // namespace keel
