// How wakes and rings are born, how far they reach, and when they die.
#pragma once

#include <span>
#include <vector>

#include "core/scalar_math.h"
#include "water/sea_field.h"

namespace keel {

inline constexpr float least_gravity = 0.5f;  ///< Below it, nothing makes waves.
inline constexpr float deepest = 1e6f;        ///< m. It stands in for a sea with no floor.
inline constexpr double farthest_wave = 1e15;

/// From 0 at 0 to 1 at 1, and level beyond both.
KEEL_INLINE float ease(float x) {
  x = math::clamp(x, 0.0f, 1.0f);
  return x * x * (3 - 2 * x);
}

// trails.cpp

/// A hull makes no wake below this Froude number.
inline constexpr float least_froude = 0.06f;
/// Up to this share of √(gh), a hull's waves are too short to feel the floor.
inline constexpr float deep_froude = 0.45f;
/// In the fringe outside a wake's cusps, waves miss keeping pace with the hull. They count until
/// the miss, as a share of U², is least + young U / (g age), or the most.
inline constexpr float least_miss = 0.03f, young_miss = 3.2f, most_miss = 0.2f;

inline constexpr float shortest_hull = 1e-3f, longest_hull = 1e5f, fastest_hull = 1e4f,
                       largest_hull = 1e15f;

void check(const WakeMaker& hull);
/// Takes the hulls as they are at the field's time, and drops the trails that have died.
void lay_trails(WaveSet& waves, const SeaField& field, Time before,
                std::span<const WakeMaker> hulls, std::vector<std::uint64_t>& scratch);

// rings.cpp

/// A ring at one moment.
struct RingAge {
  float seconds;  ///< From its peak. It is negative while the hump gathers.
  float share;    ///< Of its height, as it is born and dies.
  float reach;    ///< m.
};
RingAge age_of(const Ring& ring, const SeaField& field);
void bury_rings(WaveSet& waves, Time now);

}  // namespace keel
