// Newton's method on the level, within a bracket. A plane that tilts about the middle of the old
// surface holds the same water to second order, so one sounding is nearly always enough.
#include <utility>

#include "water/flooding/sounding.h"

namespace keel {
namespace {

/// A last correction of this share of the depth leaves an error of about its square.
constexpr float close_enough = 3e-3f;
constexpr int max_soundings = 48;

float find_level(const Chamber& chamber, Pool& pool, const Vec3& up, float level, Sounding found,
                 Simd simd) {
  const auto share = static_cast<float>(double(pool.water) / double(pool.capacity));
  const auto wanted = static_cast<float>(share * chamber.measures.volume);
  const float bottom = found.bottom, top = found.top, finest = 2e-7f * (top - bottom);
  float low = bottom, high = top, rise = 0;
  for (int i = 0; i < max_soundings; ++i) {
    const float missing = wanted - found.volume;
    float next = bottom + share * (top - bottom);
    if (level > bottom && level < top) {
      const float clearance = math::min(level - bottom, top - level);
      rise = found.area > 0 ? missing / found.area : 0;
      if (found.area > 0 && math::abs(rise) <= close_enough * clearance + finest) break;
      (missing > 0 ? low : high) = level;
      next = level + std::exchange(rise, 0.0f);
    }
    if (high - low <= finest) break;
    level = next > low && next < high ? next : (low + high) / 2;
    found = sound(chamber, up, level, simd);
  }

  // Rounding is all that there is to a sliver, so its middle is kept within the chamber's box.
  const Chamber::Measures& measures = chamber.measures;
  const auto placed = [&](const Vec3& from_center) {
    return math::min(math::max(measures.center + from_center, measures.low), measures.high);
  };
  const Vec3 middle = found.area > 0 ? found.area_moment / found.area : up * level;
  const float layer = rise * found.area, volume = found.volume + layer;
  pool.center =
      placed(volume > 0 ? (found.moment + (middle + up * (rise / 2)) * layer) / volume : middle);
  pool.surface = placed(middle + up * rise);
  pool.area = math::max(found.area, 0.0f) * static_cast<float>(permeability(chamber, pool));
  return math::clamp(level + rise, bottom, top);
}

}  // namespace

Gauge level_pool(const Chamber& chamber, Pool& pool, const Vec3& up, Simd simd) {
  const Chamber::Measures& measures = chamber.measures;
  const bool partial = pool.water > 0 && !is_full(pool);
  const Vec3 old = math::min(math::max(pool.surface, measures.low), measures.high);
  float level = partial ? dot(up, old - measures.center) : 0;
  const Sounding found = sound(chamber, up, level, simd);
  if (partial) {
    level = find_level(chamber, pool, up, level, found, simd);
  } else {
    level = pool.water > 0 ? found.top : found.bottom;
    pool.center = measures.center;
    pool.surface = measures.center + up * level;
    pool.area = 0;
  }
  if (!is_full(pool)) pool.pressure = 0;
  const double origin = dot(to_double(up), to_double(measures.center));
  return {origin + found.bottom, origin + found.top, origin + level};
}

}  // namespace keel
