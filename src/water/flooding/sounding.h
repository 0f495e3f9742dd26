// Measures the water under a plane in a compartment, and finds the plane that holds a pool.
#pragma once

#include "water/flooding/interior.h"

namespace keel {

using Pool = FloodState::Pool;

/// Heights are along `up`, and they and positions are from the chamber's centre.
struct Sounding {
  float volume, area;
  Vec3 moment;       ///< Of the volume.
  Vec3 area_moment;  ///< Of the section that the plane cuts.
  float bottom, top;
};

/// Exact, whatever the chamber's shape, and the same on every vector target.
Sounding sound(const Chamber& chamber, const Vec3& up, float level, Simd simd);

/// Heights along `up`, from the body's origin.
struct Gauge {
  double bottom = 0, top = 0, level = 0;
};

/// Lays a pool's water level, starting from where its surface was.
Gauge level_pool(const Chamber& chamber, Pool& pool, const Vec3& up, Simd simd);

inline double cubic_metres(std::int64_t drops) {
  return static_cast<double>(drops) * FloodState::drop;
}

/// No ship holds more, so that no count of drops overflows.
inline constexpr double max_flood_volume = 3e7;

/// Rounds towards zero.
inline std::int64_t drops_in(double volume) {
  return static_cast<std::int64_t>(math::clamp(volume, -max_flood_volume, max_flood_volume) /
                                   FloodState::drop);
}

inline double permeability(const Chamber& chamber, const Pool& pool) {
  return cubic_metres(pool.capacity) / chamber.measures.volume;
}

/// To within what floats can tell.
inline bool is_full(const Pool& pool) { return pool.capacity - pool.water <= pool.capacity >> 20; }

/// Adds drops, or takes them away, and moves the surface by about as much.
inline void pour(Pool& pool, std::int64_t drops, const Vec3& up) {
  if (drops == 0) return;
  pool.water += drops;
  if (pool.area > 0) pool.surface += up * static_cast<float>(cubic_metres(drops) / pool.area);
}

}  // namespace keel
