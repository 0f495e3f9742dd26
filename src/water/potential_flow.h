#pragma once

#include <span>

#include "keel/math.h"

namespace keel {

struct Facet {
  DVec3 a, b, c;  ///< Anticlockwise from outside.

  DVec3 center() const { return (a + b + c) / 3; }
  /// The outward normal times the area.
  DVec3 area_vector() const { return cross(b - a, c - a) / 2; }
};

/// The added mass of a closed surface in an unbounded ideal fluid of unit density, about the
/// origin.
Symmetric6<double> solve_added_mass(std::span<const Facet> surface);

}  // namespace keel
