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

/// Twice its area, along its normal. In doubles, since a sliver's would be mostly rounding.
KEEL_INLINE Vec3 area_of(const Facet& f) {
  const DVec3 corner = to_double(f[0]);
  return to_float(cross(to_double(f[1]) - corner, to_double(f[2]) - corner));
}

KEEL_INLINE Vec3 normal_of(const Facet& f) { return unit_or(area_of(f), {0, 1, 0}); }

/// Whether a contact's normal is a face's, from either side, to about a thousandth of a radian.
KEEL_INLINE bool is_square_on(const Vec3& contact, const Vec3& face) {
  return std::abs(dot(contact, face)) > 1 - 1e-6f;
}

struct Facets;

class Triangles {
 public:
  virtual ~Triangles() = default;

  const Aabb& bounds() const { return bounds_; }

  /// Visits each triangle whose bounds meet `box`, among some that are close to it.
  virtual void find(const Aabb& box, FunctionRef<void(const Facets&)> visit) const = 0;

  /// As BoxHierarchy::sweep, but may also visit triangles close to the path.
  virtual void sweep(std::span<BoxSweep> sweeps, SweepVisitor<const Facets&> visit,
                     Simd simd) const = 0;

  /// Whether the surface rises, from a point on it, above the plane with this normal. A contact
  /// there is with an inner edge or corner, which nothing can really touch from that direction.
  bool hides(const Vec3& point, const Vec3& normal, float tolerance) const;

 protected:
  Aabb bounds_ = no_bounds;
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

inline LoneTriangle::LoneTriangle(const Facet& facet, const Vec3& normal)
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
