#include "geometry/collision/triangles.h"

#include "geometry/collision/facets.h"

namespace keel {

unsigned Facets::meeting(const Aabb& box, const Vec3& travel, float limit) const {
  const Vec3 slack = (absolute(box.low) + absolute(box.high) + absolute(travel)) * rounding;
  Four entry = 0, exit = limit;
  for (int axis = 0; axis < 3; ++axis) {
    // Standing still along an axis counts as creeping, which keeps 0 × ∞ out.
    const float rate = 1 / std::copysign(std::abs(travel[axis]) + 1e-18f, travel[axis]);
    const Four first = (low(axis) - (box.high[axis] + slack[axis])) * rate;
    const Four last = (high(axis) - (box.low[axis] - slack[axis])) * rate;
    entry = max(entry, min(first, last));
    exit = min(exit, max(first, last));
  }
  return live & bits(entry <= exit);
}

bool Facets::hide(const Vec3& point, const Vec3& normal, float tolerance) const {
  constexpr float least_slope = 1e-3f;
  unsigned lanes = meeting(widened({point, point}, tolerance));
  if (lanes == 0) return false;
  Four3 ways[3];
  Four rise = -huge, size = 0;
  for (int i = 0; i < 3; ++i) {
    ways[i] = corner(i) - splat(point);
    rise = max(rise, dot(ways[i], splat(normal)) - length(ways[i]) * least_slope);
    size = max(size, length(ways[i]));
  }
  lanes &= bits(rise > tolerance);
  if (lanes == 0) return false;

  const Four3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
  Four inside = huge, to_edge = huge;
  for (int from = 2, to = 0; to < 3; from = to++) {
    const Four3 edge = corner(to) - corner(from), gap = EdgeGaps(ways[from], edge, 0).gap;
    inside = min(inside, dot(cross(ways[from], edge), area));
    to_edge = min(to_edge, dot(gap, gap));
  }
  const Four close = size * rounding + tolerance;
  const four::Mask on_face = (inside > 0) & (abs(dot(ways[0], area)) <= close * length(area));
  return (lanes & bits(on_face | (to_edge <= close * close))) != 0;
}

bool Triangles::hides(const Vec3& point, const Vec3& normal, float tolerance) const {
  bool hidden = false;
  find(widened({point, point}, tolerance),
       [&](const Facets& facets) { hidden = hidden || facets.hide(point, normal, tolerance); });
  return hidden;
}

}  // namespace keel
