// A surface's triangles, four at a time.
#pragma once

#include <bit>

#include "geometry/collision/four.h"
#include "geometry/collision/triangles.h"

namespace keel {

/// The shortest ways to four edges from a core that lies along y, between ± `half`.
struct EdgeGaps {
  Four3 gap;
  Four y = 0;  ///< Where on the core each starts.

  KEEL_INLINE EdgeGaps(Four3 from, const Four3& edge, float half) {
    if (half > 0) {
      const Four abreast =
          -(from.x * edge.x + from.z * edge.z) / (edge.x * edge.x + edge.z * edge.z + 1e-24f);
      y = clamp(from.y + edge.y * clamp(abreast, 0, 1), -half, half);
      from.y = from.y - y;
    }
    gap = from + edge * clamp(-dot(from, edge) / (dot(edge, edge) + 1e-24f), 0, 1);
  }
};

struct Facets {
  Four coordinates[3][3];  ///< By corner, then axis.
  unsigned live = 0;       ///< One bit for each lane that counts. The others repeat a triangle.

  KEEL_INLINE Four3 corner(int i) const {
    return {coordinates[i][0], coordinates[i][1], coordinates[i][2]};
  }
  KEEL_INLINE void set_corner(int i, const Four3& corner) {
    for (int axis = 0; axis < 3; ++axis) coordinates[i][axis] = corner[axis];
  }
  KEEL_INLINE Facet operator[](int lane) const {
    return {lane_of(corner(0), lane), lane_of(corner(1), lane), lane_of(corner(2), lane)};
  }
  KEEL_INLINE Four low(int axis) const {
    return min(min(coordinates[0][axis], coordinates[1][axis]), coordinates[2][axis]);
  }
  KEEL_INLINE Four high(int axis) const {
    return max(max(coordinates[0][axis], coordinates[1][axis]), coordinates[2][axis]);
  }

  /// The live lanes whose bounds meet a box.
  KEEL_INLINE unsigned meeting(const Aabb& box) const {
    const auto along = [&](int axis) {
      return (low(axis) <= box.high[axis]) & (high(axis) >= box.low[axis]);
    };
    return live & bits(along(0) & along(1) & along(2));
  }

  /// The live lanes whose bounds a moving box meets, by the fraction `limit` of its travel.
  unsigned meeting(const Aabb& box, const Vec3& travel, float limit) const;

  /// As Triangles::hides.
  bool hide(const Vec3& point, const Vec3& normal, float tolerance) const;

  /// Calls `visit` with the triangle of each of some lanes.
  template <class Visit>
  KEEL_INLINE void for_each(unsigned lanes, const Visit& visit) const {
    for (; lanes != 0; lanes &= lanes - 1) visit((*this)[std::countr_zero(lanes)]);
  }
};

}  // namespace keel
