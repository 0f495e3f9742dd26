#pragma once

#include <span>
#include <vector>

#include "keel/math.h"

namespace keel {

/// From one point to the next, as u goes from 0 to 1.
struct Cubic {
  DVec3 start, linear, square, cube;

  DVec3 at(double u) const { return start + (linear + (square + cube * u) * u) * u; }
  DVec3 slope(double u) const { return linear + (square * 2 + cube * (3 * u)) * u; }
  DVec3 bend(double u) const { return square * 2 + cube * (6 * u); }
};

/// The cubic spline through points, with its knots spaced by the chords. An open one has no
/// curvature at its ends. No two neighbours may be the same.
std::vector<Cubic> fit_spline(std::span<const DVec3> points, bool closed);

}  // namespace keel
