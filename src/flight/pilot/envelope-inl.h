// All the forces, or all the torques, that a craft can give: a box, an ellipsoid, real thrusters,
// or what one of them shares with a g limit. The laws of flight ask it only how long a change
// takes.
#if defined(KEEL_FLIGHT_ENVELOPE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_FLIGHT_ENVELOPE_INL_H
#undef KEEL_FLIGHT_ENVELOPE_INL_H
#else
#define KEEL_FLIGHT_ENVELOPE_INL_H
#endif

#include <limits>

#include "core/lanes-inl.h"
#include "flight/pilot/engines.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

inline constexpr float forever = std::numeric_limits<float>::infinity();

KEEL_INLINE Mask is_finite(Float x) { return x < forever; }
KEEL_INLINE Mask is_set(Float flag) { return flag > 0.0f; }
KEEL_INLINE Float largest_part(const Float3& v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); }
KEEL_INLINE Float3 where(Mask mask, const Float3& v) {
  return {where(mask, v.x), where(mask, v.y), where(mask, v.z)};
}
KEEL_INLINE Float3 times(const Float3& a, const Float3& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
KEEL_INLINE Float3 over(const Float3& a, const Float3& b) {
  return {a.x / b.x, a.y / b.y, a.z / b.z};
}
KEEL_INLINE Float3 clamp(const Float3& v, const Float3& low, const Float3& high) {
  return {clamp(v.x, low.x, high.x), clamp(v.y, low.y, high.y), clamp(v.z, low.z, high.z)};
}
/// Shortened to `limit`, if it is longer.
KEEL_INLINE Float3 no_longer_than(const Float3& v, Float limit) {
  return v * min(limit / length(v), 1.0f);
}
/// The limits on the side of each axis that `v` is on.
KEEL_INLINE Float3 facing(const AxisLimitsOf<Float>& limits, const Float3& v) {
  return {select(v.x < 0.0f, limits.negative.x, limits.positive.x),
          select(v.y < 0.0f, limits.negative.y, limits.positive.y),
          select(v.z < 0.0f, limits.negative.z, limits.positive.z)};
}
KEEL_INLINE AxisLimitsOf<Float> operator*(const AxisLimitsOf<Float>& limits, Float k) {
  return {limits.negative * k, limits.positive * k};
}
KEEL_INLINE Float3 axis_vector(int index) {
  Vec3 unit;
  unit[index / 2] = index % 2 == 0 ? -1.0f : 1.0f;
  return splat(unit);
}

/// The larger t for which square × t² + 2 half × t = rest, in the form that does not cancel.
KEEL_INLINE Float larger_root(Float square, Float half, Float rest) {
  const Float root = square_root(max(half * half + square * rest, 0.0f));
  return select(half > 0.0f, rest, root - half) / select(half > 0.0f, root + half, square);
}

/// The part of an envelope that is left for manoeuvring, once other forces have been held off.
struct Room {
  Float3 origin;                     ///< The thrust that gives no acceleration.
  AxisLimitsOf<Float> box, per_box;  ///< From there to the box's faces, and their inverses.
  Mask outside;
};

struct Envelope {
  AxisLimitsOf<Float> box;  ///< Infinite with thrusters.
  /// A craft with thrusters has a batch to itself, so any lane speaks for all.
  flight::Engines* engines;
  flight::Engines::Kind kind;
  bool plain;                     ///< Whether it is known to be just the box in every lane.
  Mask rounded;                   ///< Whether the ellipsoid applies as well.
  Mask projected;                 ///< Whether that is the thrust's own shape, and no mere limit.
  AxisLimitsOf<Float> ellipsoid;  ///< Its half-axes.

  KEEL_INLINE Envelope(const AxisLimitsOf<Float>& limits, flight::Engines* thrusters,
                       flight::Engines::Kind of_kind, bool just_a_box)
      : box(limits),
        engines(thrusters),
        kind(of_kind),
        plain(just_a_box),
        rounded(mask_of(0)),
        projected(rounded),
        ellipsoid(limits) {}

  KEEL_INLINE bool is_plain() const { return plain || (engines == nullptr && !any(rounded)); }
  KEEL_INLINE Mask is_box() const { return engines != nullptr ? mask_of(0) : ~rounded; }

  KEEL_INLINE Room room_from(const Float3& origin) const {
    const Float3 below = box.negative + origin, above = box.positive - origin,
                 one{1.0f, 1.0f, 1.0f};
    const Float least =
        min(min(min(below.x, above.x), min(below.y, above.y)), min(below.z, above.z));
    return {origin, {below, above}, {over(one, below), over(one, above)}, least < 0.0f};
  }

  /// The seconds that a change takes at the most thrust along it; infinite if there is none. `face`
  /// gets the normal of the flat face that sets that thrust, or zero for a curved one.
  KEEL_INLINE Float time_for(const Room& room, const Float3& change, Float3* face = nullptr) const {
    const Float3 each = times(change, facing(room.per_box, change));
    // No change on an axis with no thrust gives a NaN, which max passes over in its first place.
    Float time = max(abs(each.x), max(abs(each.y), max(abs(each.z), 0.0f)));
    time = select(room.outside, forever, time);
    if (face != nullptr) {
      const Mask x = ~(abs(each.x) < time), y = ~x & ~(abs(each.y) < time);
      *face = {where(x, 1.0f), where(y, 1.0f), where(~(x | y), 1.0f)};
    }
    return is_plain() ? time : time_beyond_box(room.origin, change, time, face);
  }

  /// The most that the product of the thrust with `way` can be, whatever else the thrust does.
  KEEL_INLINE Float support(const Float3& way) const {
    if (!plain && engines != nullptr) return engines->support(kind, PerLane3(way)[0]);
    const Float3 each = times(way, facing(box, way));
    return abs(each.x) + abs(each.y) + abs(each.z);
  }

  /// As time_for. Where no thrust lies along the change, this counts on half of the best that leans
  /// its way, so that a crippled craft still does what it can.
  KEEL_INLINE Float hopeful_time_for(const Room& room, const Float3& change) const {
    const Float time = time_for(room, change);
    if (all(is_finite(time))) return time;
    const Float best = max(support(change) - dot(room.origin, change), 0.0f);
    return select(is_finite(time), time, min(dot(change, change) * 2.0f / best, forever));
  }

  /// The thrust nearest to `demand`. A g limit then scales it back.
  KEEL_INLINE Float3 nearest(const Float3& demand) const {
    const Float3 boxed = clamp(demand, -box.negative, box.positive);
    return is_plain() ? boxed : nearest_beyond_box(demand, boxed);
  }

 private:
  Float time_beyond_box(const Float3& origin, const Float3& change, Float time,
                        Float3* face) const {
    if (engines != nullptr) {
      const auto [seconds, normal] =
          engines->time_for(kind, PerLane3(origin)[0], PerLane3(change)[0]);
      time = seconds;
      if (face != nullptr) *face = splat(normal);
    }
    if (!any(rounded)) return time;

    // Each octant has its own half-axes, and the line may leave by any. So each pass takes those of
    // the octant that the last one ended in.
    const Float size = largest_part(change);
    const Float3 way = change * (1.0f / size);
    Float3 end = way;
    Float reach = 0.0f;
    for (int pass = 0; pass < 4; ++pass) {
      const Float3 half_axes = facing(ellipsoid, end);
      const Float3 from = over(origin, half_axes), along = over(way, half_axes);
      reach = larger_root(dot(along, along), dot(from, along), 1.0f - dot(from, from));
      end = origin + way * reach;
    }
    const Float3 start = over(origin, facing(ellipsoid, origin));
    const Float moving = select(reach > 0.0f, size / reach, forever);
    const Float curved = select(dot(start, start) < 1.0f, where(size > 0.0f, moving), forever);
    const Mask limits = rounded & (projected | (curved > time));
    if (face != nullptr) *face = where(~limits, *face);
    return select(limits, curved, time);
  }

  Float3 nearest_beyond_box(const Float3& demand, Float3 thrust) const {
    if (engines != nullptr) {
      if (kind == flight::Engines::Kind::torque) return demand;  // Allocation puts it first anyway.
      thrust = splat(engines->nearest_force(PerLane3(demand)[0]));
    }
    if (any(projected)) {
      // The nearest point is demand × r² / (r² + μ) on each axis. Newton's method finds μ from
      // below, on the inverse of the point's scaled length, which is almost straight in μ.
      const Float3 radii = facing(ellipsoid, demand), squares = times(radii, radii);
      const Float3 pull = times(demand, radii);
      Float mu = 0.0f;
      Float3 scaled{};
      for (int pass = 0; pass < 8; ++pass) {
        const Float3 shifted = squares + Float3{mu, mu, mu};
        scaled = over(pull, shifted);
        const Float squared = dot(scaled, scaled);
        mu += max((square_root(squared) - 1.0f) * (squared / dot(scaled, over(scaled, shifted))),
                  0.0f);
      }
      thrust = select(projected, times(scaled, radii), thrust);
    }
    const Float excess = length(over(thrust, facing(ellipsoid, thrust)));
    return select(rounded & (excess > 1.0f), thrust * (1.0f / excess), thrust);
  }
};

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
