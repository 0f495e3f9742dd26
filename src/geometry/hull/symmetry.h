// A symmetric hull is worked on as a sector: the half or quarter on the positive side of its
// mirrors, which pass through the origin. A sector is open along them.
#pragma once

#include <optional>

#include "geometry/surface.h"

namespace keel {

/// The axes that a solid's mirrors are normal to.
using Mirrors = std::vector<int>;

/// Where along `axis` a plane mirrors a closed surface, however its two sides are triangulated.
std::optional<double> find_mirror(const Surface& surface, const DVec3& centroid, int axis);

/// The part on the positive side of a mirror, with the vertices of the cut exactly on it.
Surface positive_half(const Surface& surface, int axis);

Surface whole_of(Surface sector, const Mirrors& mirrors);

/// `direction` without the parts that would take `point` off the mirrors that it is on.
inline DVec3 along_mirrors(DVec3 direction, const DVec3& point, const Mirrors& mirrors) {
  for (const int axis : mirrors) {
    if (point[axis] == 0) direction[axis] = 0;
  }
  return direction;
}

}  // namespace keel
