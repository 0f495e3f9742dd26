// Small pieces of geometry that all of collision shares.
#pragma once

#include <cmath>

#include "core/scalar_math.h"
#include "geometry/collision/collision.h"

namespace keel {

/// Beyond any distance, yet safe to add to.
inline constexpr float huge = 1e30f;

/// What rounding may do to a float coordinate after a few operations, as a share of its size.
inline constexpr float rounding = 5e-7f;

/// As length(), without its call.
template <class T>
KEEL_INLINE T norm(const Vector3<T>& v) {
  return std::sqrt(dot(v, v));
}

/// `v` at unit length, or `otherwise` if it has no direction.
template <class T>
KEEL_INLINE Vector3<T> unit_or(const Vector3<T>& v, const Vector3<T>& otherwise) {
  const T squared = dot(v, v);
  return squared > T(1e-36f) ? v * (1 / std::sqrt(squared)) : otherwise;
}

/// Some unit vector at right angles to `v`.
template <class T>
Vector3<T> perpendicular(const Vector3<T>& v) {
  using V = Vector3<T>;
  return unit_or(std::abs(v.x) > std::abs(v.z) ? V{-v.y, v.x, 0} : V{0, -v.z, v.y}, V{0, 1, 0});
}

KEEL_INLINE Vec3 absolute(const Vec3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
KEEL_INLINE int largest_axis(const Vec3& v) {
  return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2;
}

inline constexpr Aabb no_bounds{{huge, huge, huge}, {-huge, -huge, -huge}};

KEEL_INLINE void include(Aabb& box, const Vec3& point) {
  box = {math::min(box.low, point), math::max(box.high, point)};
}
KEEL_INLINE Aabb joined(const Aabb& a, const Aabb& b) {
  return {math::min(a.low, b.low), math::max(a.high, b.high)};
}
KEEL_INLINE Aabb swept(const Aabb& box, const Vec3& travel) {
  return joined(box, {box.low + travel, box.high + travel});
}
KEEL_INLINE bool meet(const Aabb& a, const Aabb& b) {
  const Vec3 gaps = math::max(a.low - b.high, b.low - a.high);
  return math::max(math::max(gaps.x, gaps.y), gaps.z) <= 0;
}
KEEL_INLINE Aabb widened(const Aabb& box, float by) {
  return {box.low - Vec3{by, by, by}, box.high + Vec3{by, by, by}};
}

/// A Transform as a matrix, which is quicker to apply many times.
struct Frame {
  Mat3 axes;
  Vec3 origin;

  KEEL_INLINE Vec3 point_out(const Vec3& p) const { return axes * p + origin; }
  KEEL_INLINE Vec3 point_in(const Vec3& p) const { return direction_in(p - origin); }
  KEEL_INLINE Vec3 direction_in(const Vec3& d) const {
    return {dot(axes.x, d), dot(axes.y, d), dot(axes.z, d)};
  }
};

inline constexpr Frame same_frame{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {}};

KEEL_INLINE Vec3 point_out(const Transform& t, const Vec3& p) {
  return rotate(t.rotation, p) + t.position;
}

/// The frame `inner`, seen from `outer`.
KEEL_INLINE Frame relative(const Transform& outer, const Transform& inner) {
  const Quat back = inverse(outer.rotation);
  return {to_matrix(back * inner.rotation), rotate(back, inner.position - outer.position)};
}

}  // namespace keel
