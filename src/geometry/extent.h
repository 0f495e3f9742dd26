#pragma once

#include <string>

#include "geometry/surface.h"

namespace keel {

/// Four points that span a set well: each is the furthest from the span of those before.
struct Tetrahedron {
  std::array<std::size_t, 4> corners;
  std::array<double, 3> reaches;  ///< How far: a length, a width and a thickness.
};

Tetrahedron widest_tetrahedron(const std::vector<DVec3>& points);

/// Throws Error, starting with `name`, unless there are points, and they are finite, in range,
/// and not all in one plane.
void require_solid_extent(const std::vector<DVec3>& points, const std::string& name);

}  // namespace keel
