#include "geometry/collision/triangles.h"

#include "geometry/collision/facets.h"
#include "geometry/collision/simplex.h"

namespace keel {

Vec3 from_triangle(const Facet& facet, const Vec3& point) {
  const auto from = [&](int i) { return Difference{to_double(point) - to_double(facet[i]), i, 0}; };
  const Difference corners[3] = {from(0), from(1), from(2)};
  return to_float(closest_on_triangle(corners, 0, 1, 2).point);
}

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

bool Triangles::hides(const Vec3& point, const Vec3& normal, float tolerance) const {
  constexpr float least_slope = 1e-3f;
  bool hidden = false;
  const Aabb box = widened({point, point}, tolerance);
  const auto check = [&](const Facet& facet) {
    if (hidden) return;
    bool rises = false;
    for (const Vec3& corner : facet) {
      rises |= dot(corner - point, normal) > least_slope * norm(corner - point) + tolerance;
    }
    hidden = rises && norm(from_triangle(facet, point)) <= tolerance;
  };
  find(box, [&](const Facets& facets) { facets.for_each(facets.meeting(box), check); });
  return hidden;
}

LoneTriangle::LoneTriangle(const Facet& facet, const Vec3& normal)
    : block_{{facet[0].x, facet[1].x, facet[2].x, facet[0].x},
             {facet[0].y, facet[1].y, facet[2].y, facet[0].y},
             {facet[0].z, facet[1].z, facet[2].z, facet[0].z}},
      faces_{{normal, dot(normal, facet[0]), 0, 3}, {-normal, -dot(normal, facet[0]), 3, 3}} {
  static constexpr std::uint8_t loops[] = {0, 1, 2, 0, 2, 1};
  const Aabb bounds = bounds_of(facet);
  piece_.kind = Piece::Kind::triangle;
  piece_.vertex_count = 3;
  piece_.center = (bounds.low + bounds.high) * 0.5f;
  piece_.half = (bounds.high - bounds.low) * 0.5f;
  piece_.core_reach = norm(piece_.half);
  piece_.blocks = &block_;
  piece_.faces = faces_;
  piece_.loops = loops;
}

}  // namespace keel
