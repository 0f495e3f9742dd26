#include "geometry/extent.h"

#include <algorithm>

#include "core/checks.h"
#include "geometry/limits.h"

namespace keel {

Tetrahedron widest_tetrahedron(const std::vector<DVec3>& points) {
  // Three times over: find the farthest offset, and take its direction out of all the others.
  std::vector<DVec3> offsets = points;
  for (DVec3& offset : offsets) offset -= points[0];
  Tetrahedron widest{};
  for (int dimension = 0; dimension < 3; ++dimension) {
    const auto found =
        std::ranges::max_element(offsets, {}, [](const DVec3& v) { return dot(v, v); });
    const DVec3 farthest = *found;
    const double reach = length(farthest);
    if (reach == 0) break;
    widest.corners[dimension + 1] = found - offsets.begin();
    widest.reaches[dimension] = reach;
    for (DVec3& offset : offsets) offset -= farthest * (dot(offset, farthest) / (reach * reach));
  }
  return widest;
}

void require_solid_extent(const std::vector<DVec3>& points, const std::string& name) {
  if (points.empty()) throw Error(name + " is empty");
  const std::string coordinate = name + " coordinates";
  for (const DVec3& point : points) {
    for (int axis = 0; axis < 3; ++axis) {
      require_between(point[axis], -max_shape_size, max_shape_size, coordinate);
    }
  }

  const auto [size, width, thickness] = widest_tetrahedron(points).reaches;
  if (thickness <= size * min_thickness_ratio) throw Error(name + " is flat, so it has no volume");
  if (size < min_shape_size) {
    throw Error(name + " is " + to_text(size) + " m across, and must be at least " +
                to_text(min_shape_size));
  }
}

}  // namespace keel
