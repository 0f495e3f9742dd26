// Paths for tests of rail flight.
#pragma once

#include <cmath>

#include "keel/rail_path.h"

namespace keel {

/// A level circle that starts at the origin along +Z and turns left, towards +X.
inline RailPath circle(double radius, int points = 48) {
  RailPathDef def{.points = {}, .closed = true};
  for (int i = 0; i < points; ++i) {
    const double angle = 2 * pi * i / points;
    def.points.push_back({radius * (1 - std::cos(angle)), 0, radius * std::sin(angle)});
  }
  return RailPath(def);
}

}  // namespace keel
