// Distances and casts between whole shapes.
#include "geometry/collision/collider.h"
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

}  // namespace

std::optional<Proximity> nearest(const Placed& a, const Placed& b, float reach) {
  const Frame frame = relative(a.transform, b.transform);
  std::optional<Proximity> best;
  for (const Polytope& of_a : a.collider->pieces) {
    for (const Polytope& of_b : b.collider->pieces) {
      if (const auto found = proximity({of_a.piece(), of_b.piece(), frame}, reach)) {
        best = found;
        reach = found->separation;
      }
    }
  }
  if (!best) return std::nullopt;
  return Proximity{best->separation, rotate(a.transform.rotation, best->normal),
                   point_out(a.transform, best->on_a), point_out(a.transform, best->on_b)};
}

std::optional<CastHit> cast_shape(const Placed& shape, const Vec3& travel, const Placed& target,
                                  float max_fraction) {
  const Frame frame = relative(target.transform, shape.transform);
  const Vec3 along = rotate(inverse(target.transform.rotation), travel);
  std::optional<CastHit> first;
  for (const Polytope& fixed : target.collider->pieces) {
    for (const Polytope& moved : shape.collider->pieces) {
      if (const auto hit = cast_piece({fixed.piece(), moved.piece(), frame}, along, max_fraction)) {
        first = hit;
        max_fraction = hit->fraction;
      }
    }
  }
  if (!first) return std::nullopt;
  return CastHit{first->fraction, point_out(target.transform, first->point),
                 rotate(target.transform.rotation, first->normal)};
}

}  // namespace keel
