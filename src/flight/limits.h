// Limits on input, far above real use and low enough that floats cannot overflow.
#pragma once

#include "core/checks.h"

namespace keel::flight {

inline constexpr double max_arm = 1e6;
inline constexpr double max_force = 1e15;
inline constexpr double max_seconds = 1e6;
inline constexpr double max_distance = 1e15;
inline constexpr double max_speed = 1e9;
inline constexpr double max_spin = 1e6;

inline void check_engine(float exhaust_speed, float boost_factor) {
  require_between(exhaust_speed, 1e-3, max_speed, "exhaust_speed");
  require_between(boost_factor, 1, 1000, "boost_factor");
}

/// For input that comes every step: it is quick, and leaves naming the culprit to the checks.
KEEL_INLINE bool is_finite(const Vec6& v) { return dot(v * 0.0f, v) == 0; }

}  // namespace keel::flight
