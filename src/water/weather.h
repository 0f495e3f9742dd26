// A sea's waves as they change from one definition to another. Immutable.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "keel/sea.h"
#include "water/spectrum.h"

namespace keel {

struct Weather {
  struct Cascade {
    Lattice lattice;
    Dispersion dispersion;
    Amplitudes from, to;  ///< Both are full-sized, if need be with zeros.
  };

  SeaDef def;
  float gravity = 0;
  Time start{}, duration{};
  float from_choppiness = 0, to_choppiness = 0;
  DVec3 from_current{};
  DVec3 drift_at_zero{};  ///< Where the drift would have been at time 0, had from_current held.
  std::vector<Cascade> cascades;
  std::uint64_t hash = 0;

  /// How far the change has gone, eased at both ends: 0 to 1.
  float blend(Time time) const;
  float choppiness(Time time) const;
  DVec3 current(Time time) const;
  DVec3 drift(Time time) const;
};

/// Exact at both ends, so that a finished blend is the new sea to the bit.
template <class T>
KEEL_INLINE T mix(T from, T to, T share) {
  return from * (1 - share) + to * share;
}

/// The sums of a cascade's amplitudes part of the way through a blend; the arrays are left empty.
Amplitudes blended_sums(const Weather::Cascade& cascade, double blend);

/// Makes a weather again from its fields before `cascades`, and each rung's `from`, which may be
/// empty. Throws Error if they are invalid.
std::shared_ptr<const Weather> rebuilt_weather(Weather weather,
                                               std::array<Amplitudes, max_cascades> from);

/// Both throw Error for an invalid definition.
std::shared_ptr<const Weather> steady_weather(const SeaDef& def, float gravity);
std::shared_ptr<const Weather> changing_weather(const Weather& from, const SeaDef& def, Time start,
                                                Time duration);

}  // namespace keel
