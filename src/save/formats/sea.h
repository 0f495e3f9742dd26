// A sea is stored as its definition, with whatever waves it is blending from.
#pragma once

#include "keel/water.h"
#include "save/formats/common.h"
#include "water/weather.h"

namespace keel::save {

struct StoredWeather {
  Weather weather{};  ///< With no cascades.
  std::array<Amplitudes, max_cascades> from{};
};

KEEL_FIELDS(SeaDef, density, wave_height, wave_period, wave_direction, wave_spread, spectrum,
            swell_height, swell_period, swell_direction, swell_spread, depth, choppiness, current,
            seed, resolution, wakes, smallest_wave, splash_speed)
KEEL_FIELDS(Weather, def, gravity, start, duration, from_choppiness, to_choppiness_, from_current,
            drift_at_zero, cascades_, hash_)
KEEL_FIELDS(Amplitudes, cosine_real, cosine_imaginary, sine_real, sine_imaginary, variance,
            wavenumber_moment)
KEEL_FIELDS(StoredWeather, weather, from)
KEEL_FIELDS(WaterScales, buoyancy, drag, friction, added_mass, wave_damping, slamming, righting,
            leeway, sail_power, flood_rate, wake)
KEEL_FIELDS(HullMemory, added_mass, flow)

template <>
struct Conversion<std::shared_ptr<const Weather>> {
  using Stored = std::optional<StoredWeather>;

  static Stored to_stored(const std::shared_ptr<const Weather>& weather) {
    if (weather == nullptr) return {};
    StoredWeather stored{*weather};
    for (Weather::Cascade& cascade : std::exchange(stored.weather.cascades, {})) {
      stored.from[cascade.lattice.rung] = std::move(cascade.from);
    }
    return stored;
  }

  static std::shared_ptr<const Weather> from_stored(Stored stored) {
    return stored ? rebuilt_weather(stored->weather, std::move(stored->from)) : nullptr;
  }
};

}  // namespace keel::save
