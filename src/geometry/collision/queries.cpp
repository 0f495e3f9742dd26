// Distances and casts between whole shapes.
#include "geometry/collision/collider.h"
#include "geometry/collision/facets.h"
#include "geometry/collision/pair.h"

namespace keel {
namespace {

constexpr int max_cast_steps = 32;

/// Moves b by Newton's method on the distance, which is convex and so never overshoots.
std::optional<CastHit> cast_piece(Pair pair, const Vec3& travel, float max_fraction) {
  const Vec3 start = pair.frame.origin;
  const float speed = norm(travel);
  float fraction = 0;
  for (int step = 0;; ++step) {
    const float tolerance = pair.noise() + rounding * speed * fraction;
    const auto gap = proximity(pair, speed * (max_fraction - fraction) + tolerance);
    if (!gap) return std::nullopt;
    if (gap->separation < -tolerance) return CastHit{fraction, gap->on_a, gap->normal};
    const float closing = -dot(travel, gap->normal);
    if (!(closing > rounding * speed)) return std::nullopt;
    if (gap->separation <= tolerance || step == max_cast_steps) {
      return CastHit{fraction, gap->on_a, gap->normal};
    }
    fraction += (gap->separation - tolerance / 2) / closing;
    if (fraction > max_fraction) return std::nullopt;
    pair.frame.origin = start + travel * fraction;
  }
}

/// A triangle's inner edges do not stop a shape that slides along the surface.
std::optional<CastHit> cast_at_triangle(const Triangles& triangles, const Facet& facet,
                                        const Piece& piece, const Frame& frame, const Vec3& travel,
                                        float max_fraction) {
  const Vec3 normal = normal_of(facet);
  const LoneTriangle triangle(facet, normal);
  const Pair pair{triangle.piece(), piece, frame};
  std::optional<CastHit> hit = cast_piece(pair, travel, max_fraction);
  if (!hit || is_square_on(hit->normal, normal) ||
      !triangles.hides(hit->point, hit->normal, pair.noise())) {
    return hit;
  }
  const Vec3 center = frame.point_out(piece.center) + travel * hit->fraction;
  hit->normal = dot(center - facet[0], normal) < 0 ? -normal : normal;
  const bool closing = -dot(travel, hit->normal) > rounding * norm(travel);
  return closing || proximity(pair, -pair.noise()) ? hit : std::nullopt;
}

}  // namespace

std::optional<Proximity> nearest(const Placed& a, const Placed& b, float reach) {
  if (b.collider->triangles && !a.collider->triangles) {
    const std::optional<Proximity> back = nearest(b, a, reach);
    if (!back) return std::nullopt;
    return Proximity{back->separation, -back->normal, back->on_b, back->on_a};
  }
  const Frame frame = relative(a.transform, b.transform);
  std::optional<Proximity> best;
  for (const Polytope& of_b : b.collider->pieces) {
    const auto measure = [&](const Piece& of_a) {
      if (const auto found = proximity({of_a, of_b.piece(), frame}, reach)) {
        best = found;
        reach = found->separation;
      }
    };
    for (const Polytope& of_a : a.collider->pieces) measure(of_a.piece());
    if (!a.collider->triangles) continue;
    const Aabb bounds = bounds_of(of_b.piece(), frame);
    const auto within_reach = [&] { return widened(bounds, math::max(reach, 0.0f)); };
    a.collider->triangles->find(within_reach(), [&](const Facets& facets) {
      facets.for_each(facets.meeting(within_reach()), [&](const Facet& facet) {
        measure(LoneTriangle(facet, normal_of(facet)).piece());
      });
    });
  }
  if (!best) return std::nullopt;
  return Proximity{best->separation, rotate(a.transform.rotation, best->normal),
                   point_out(a.transform, best->on_a), point_out(a.transform, best->on_b)};
}

std::optional<CastHit> cast_shape(const Placed& shape, const Vec3& travel, const Placed& target,
                                  float max_fraction, Simd simd) {
  if (shape.collider->triangles && !target.collider->triangles) {
    const std::optional<CastHit> back = cast_shape(target, -travel, shape, max_fraction, simd);
    if (!back) return std::nullopt;
    return CastHit{back->fraction, back->point + travel * back->fraction, -back->normal};
  }
  const Frame frame = relative(target.transform, shape.transform);
  const Vec3 along = rotate(inverse(target.transform.rotation), travel);
  std::optional<CastHit> first;
  const auto keep = [&](const std::optional<CastHit>& hit) {
    if (!hit) return;
    first = hit;
    max_fraction = hit->fraction;
  };
  for (const Polytope& polytope : shape.collider->pieces) {
    const Piece& moved = polytope.piece();
    for (const Polytope& fixed : target.collider->pieces) {
      keep(cast_piece({fixed.piece(), moved, frame}, along, max_fraction));
    }
    if (const Triangles* triangles = target.collider->triangles.get()) {
      const Aabb box = bounds_of(moved, frame);
      const auto visit = [&](std::size_t, const Facets& facets) {
        facets.for_each(facets.meeting(box, along, max_fraction), [&](const Facet& facet) {
          keep(cast_at_triangle(*triangles, facet, moved, frame, along, max_fraction));
        });
        return max_fraction;
      };
      BoxSweep path{box, along, max_fraction};
      triangles->sweep({&path, 1}, visit, simd);
    }
  }
  if (!first) return std::nullopt;
  return CastHit{first->fraction, point_out(target.transform, first->point),
                 rotate(target.transform.rotation, first->normal)};
}

}  // namespace keel
