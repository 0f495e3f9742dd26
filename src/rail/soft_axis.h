// A key's axis, which moves towards what is pressed in straight ramps.
#pragma once

#include <limits>

#include "core/scalar_math.h"
#include "keel/rail.h"

namespace keel {

/// A quantity that changes at a steady rate until it reaches its goal, and then stays there.
struct Ramp {
  double from = 0, goal = 0;
  double slope = 0;
  double seconds = std::numeric_limits<double>::infinity();  ///< To the goal, unless it is there.

  static Ramp at_rate(double from, double goal, double rate) {
    if (from == goal) return {from, goal};
    return {from, goal, goal > from ? rate : -rate, math::abs(goal - from) / rate};
  }

  /// It lands on the goal exactly, and rounding never takes it past.
  double at(double time) const {
    if (time >= seconds) return goal;
    return math::clamp(from + slope * time, math::min(from, goal), math::max(from, goal));
  }
};

/// An axis's next ramp. To change sides, it first falls to zero.
inline Ramp axis_ramp(const RailDef& def, double axis, double key) {
  const double goal = (axis < 0 && key > 0) || (axis > 0 && key < 0) ? 0 : key;
  return Ramp::at_rate(axis, goal,
                       math::abs(goal) > math::abs(axis) ? def.axis_rise : def.axis_fall);
}

}  // namespace keel
