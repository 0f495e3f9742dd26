// Surfaces that collide by their triangles. Each triangle is solid from both sides, so winding
// does not matter, and none knows its neighbours, so welding does not either.
#pragma once

#include <array>
#include <memory>

#include "geometry/collision/piece.h"

namespace keel {

/// A triangle's corners, in its shape's frame.
using Facet = std::array<Vec3, 3>;

KEEL_INLINE Aabb bounds_of(const Facet& f) {
  return {math::min(math::min(f[0], f[1]), f[2]), math::max(math::max(f[0], f[1]), f[2])};
}

/// False for a triangle that rounding cannot tell from a line.
inline bool has_area(const Facet& f) {
  const DVec3 u = to_double(f[1]) - to_double(f[0]), v = to_double(f[2]) - to_double(f[0]);
  return norm(cross(u, v)) > 1e-7 * (dot(u, u) + dot(v, v)) + 1e-17;
}

/// In doubles, since a sliver's would otherwise be mostly rounding.
KEEL_INLINE Vec3 normal_of(const Facet& f) {
  const DVec3 corner = to_double(f[0]);
  return to_float(unit_or(cross(to_double(f[1]) - corner, to_double(f[2]) - corner), {0, 1, 0}));
}

/// Whether a contact's normal is a face's, from either side, to about a thousandth of a radian.
KEEL_INLINE bool is_square_on(const Vec3& contact, const Vec3& face) {
  return std::abs(dot(contact, face)) > 1 - 1e-6f;
}

/// To a point, from the nearest point of a triangle.
Vec3 from_triangle(const Facet& facet, const Vec3& point);

class Triangles {
 public:
  virtual ~Triangles() = default;

  virtual Aabb bounds() const = 0;

  /// Visits each triangle whose bounds meet `box`.
  virtual void find(const Aabb& box, FunctionRef<void(const Facet&)> visit) const = 0;

  /// As BoxHierarchy::sweep, but may also visit triangles close to the path.
  virtual void sweep(const Aabb& box, const Vec3& travel, float max_fraction,
                     FunctionRef<float(const Facet&)> visit) const = 0;

  /// Whether the surface rises, from a point on it, above the plane with this normal. A contact
  /// there is with an inner edge or corner, which nothing can really touch from that direction.
  bool hides(const Vec3& point, const Vec3& normal, float tolerance) const;
};

/// These refer to the vertices or heights that they are given.
std::unique_ptr<Triangles> mesh_triangles(const std::vector<Vec3>& vertices,
                                          const std::vector<Triangle>& triangles);
std::unique_ptr<Triangles> field_triangles(const HeightField& field);

/// One triangle as a piece.
class LoneTriangle {
 public:
  LoneTriangle(const Facet& facet, const Vec3& normal);
  LoneTriangle(const LoneTriangle&) = delete;
  LoneTriangle& operator=(const LoneTriangle&) = delete;

  const Piece& piece() const { return piece_; }

 private:
  Piece::Block block_;
  Piece::Face faces_[2];
  Piece piece_;
};

/// A ray that cannot slip between two triangles: seen along it, each shared corner lands on the
/// same spot for both.
class PiercingRay {
 public:
  PiercingRay(const Vec3& origin, const Vec3& travel)
      : origin_(origin),
        travel_(travel),
        u_(perpendicular(travel)),
        v_(cross(unit_or(travel, {}), u_)) {}

  /// The fraction of the travel at which the ray's line meets the triangle, or `huge`.
  KEEL_INLINE float pierce(const Facet& facet) const {
    const Vec3 a = facet[0] - origin_, b = facet[1] - origin_, c = facet[2] - origin_;
    const Vec3 x{dot(a, u_), dot(b, u_), dot(c, u_)}, y{dot(a, v_), dot(b, v_), dot(c, v_)};
    const Vec3 weights = cross(x, y);
    const float least = math::min(math::min(weights.x, weights.y), weights.z);
    const float most = math::max(math::max(weights.x, weights.y), weights.z);
    if ((least < 0) == (most > 0)) return huge;  // Beside the triangle, or edge on to it.
    const Vec3 depths{dot(a, travel_), dot(b, travel_), dot(c, travel_)};
    return dot(weights / (weights.x + weights.y + weights.z), depths) / dot(travel_, travel_);
  }

 private:
  Vec3 origin_, travel_, u_, v_;
};

}  // namespace keel
