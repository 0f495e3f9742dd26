// A batch of contacts as the solver works on it.
//
// A contact is solved in its own frame, on the six numbers of the two bodies' relative motion at
// its centre: x is the normal. The bodies are read before that and written after, once each.
#if defined(KEEL_DYNAMICS_CONTACT_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_DYNAMICS_CONTACT_ROWS_INL_H
#undef KEEL_DYNAMICS_CONTACT_ROWS_INL_H
#else
#define KEEL_DYNAMICS_CONTACT_ROWS_INL_H
#endif

#include "core/records-inl.h"
#include "dynamics/contact_solver.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

struct DryResponse {
  Float linear;
  Symmetric3<Float> angular;

  KEEL_INLINE static DryResponse of(const Symmetric6<Float>& s) {
    return {s(0, 0), angular_block(s)};
  }
  KEEL_INLINE Float6 to(const Float6& impulse) const {
    return {impulse.linear * linear, angular * impulse.angular};
  }
};

struct WetResponse {
  Symmetric6<Float> inverse_mass;

  KEEL_INLINE static WetResponse of(const Symmetric6<Float>& s) { return {s}; }
  KEEL_INLINE Float6 to(const Float6& impulse) const { return inverse_mass * impulse; }
};

/// A point's normal motion, given the relative motion at the contact's centre.
struct ContactPoint {
  Float y, z;  ///< From the centre.
  Float mass, gap, push;

  KEEL_INLINE Float along_normal(const Float6& motion) const {
    return motion.linear.x + (motion.angular.y * z - motion.angular.z * y);
  }
};

template <int Points, class Responds>
struct ContactRows {
  static constexpr int point_count = Points;
  using BodyResponse = Responds;

  // What every pass reads.
  std::uint32_t a[lanes], b[lanes];
  unsigned movable_a, movable_b;
  bool any_blow;
  Float3 normal, tangent, arm_a, arm_b;
  Float3 start_velocity;  ///< Of b's path from a's, in the world's frame.
  Responds response_a, response_b;
  /// The relative motion that a unit of impulse gives. One point needs only its linear part.
  std::conditional_t<Points == 1, Symmetric3<Float>, Symmetric6<Float>> yield;
  ContactPoint points[Points];
  Float friction, friction_y, friction_z, friction_mass, twist, twist_mass;
  Float start_gaps[Points], total, slipped;

  Float approach[Points];  ///< At the start of the step.

  /// Kept only if some lane's bodies are meeting, and not just resting.
  struct Blow {
    Float6 motion{};            ///< At the start of the step.
    Float6 impulse{};           ///< So far.
    Float3 slip{};              ///< Of b's centre from where the arms assume it to be.
    Float3 stray_turn{};        ///< The angular momentum that this slip has made from nothing.
    Float wait{}, time_left{};  ///< Before the arms' moment, and after the landing.
  } blow;

  KEEL_INLINE Matrix3<Float> axes() const { return {normal, tangent, cross(normal, tangent)}; }

  /// Of b from a, in the contact's frame. `path` is the linear part that the bodies leave out.
  KEEL_INLINE Float6 relative(const Float6& of_a, const Float6& of_b, const Float3& path) const {
    const Float6 motion = motion_at(of_b, arm_b) - motion_at(of_a, arm_a);
    const Matrix3<Float> into = transposed(axes());
    if constexpr (Points == 1) return {into * (motion.linear + path), {}};
    return {into * (motion.linear + path), into * motion.angular};
  }

  /// Adds an impulse on b, in the contact's frame, to both bodies' motions.
  KEEL_INLINE void apply(const Float6& impulse, Float6& of_a, Float6& of_b) const {
    const Float3 push = axes() * impulse.linear;
    Float3 turn_a = cross(arm_a, push), turn_b = cross(arm_b, push);
    if constexpr (Points > 1) {
      const Float3 turn = axes() * impulse.angular;
      turn_a += turn;
      turn_b += turn;
    }
    of_a = of_a - response_a.to({push, turn_a});
    of_b = of_b + response_b.to({push, turn_b});
  }

  KEEL_INLINE Float speed_at(const ContactPoint& point, const Float6& motion) const {
    if constexpr (Points == 1) return motion.linear.x;
    return point.along_normal(motion);
  }

  /// Adds a push at a point to `impulse`, and its effect along the normal to `motion`.
  KEEL_INLINE void push_at(const ContactPoint& point, Float push, Float6& impulse,
                           Float6& motion) const {
    impulse.linear.x += push;
    if constexpr (Points == 1) {
      motion.linear.x += yield.xx * push;
    } else {
      const Float about_y = push * point.z, about_z = -(push * point.y);
      impulse.angular.y += about_y;
      impulse.angular.z += about_z;
      motion.linear.x += effect(0, push, about_y, about_z);
      motion.angular.y += effect(4, push, about_y, about_z);
      motion.angular.z += effect(5, push, about_y, about_z);
    }
  }

  /// Adds the effect across the normal of all the pushes so far.
  KEEL_INLINE void carry_across(const Float6& impulse, Float6& motion) const {
    const Float push = impulse.linear.x;
    if constexpr (Points == 1) {
      motion.linear.y += yield.xy * push;
      motion.linear.z += yield.xz * push;
    } else {
      motion.linear.y += effect(1, push, impulse.angular.y, impulse.angular.z);
      motion.linear.z += effect(2, push, impulse.angular.y, impulse.angular.z);
      motion.angular.x += effect(3, push, impulse.angular.y, impulse.angular.z);
    }
  }

 private:
  KEEL_INLINE Float effect(int row, Float push, Float about_y, Float about_z) const {
    return yield(row, 0) * push + (yield(row, 4) * about_y + yield(row, 5) * about_z);
  }
};

/// An inverse mass about the point `r`. It moves as a mass does with its two halves exchanged.
KEEL_INLINE Symmetric6<Float> yield_at(const Symmetric6<Float>& inverse_mass, const Float3& r) {
  const auto exchanged = [](const Symmetric6<Float>& s) HWY_ATTR {
    return from_blocks(angular_block(s), transposed(coupling_block(s)), linear_block(s));
  };
  return exchanged(acting_at(exchanged(inverse_mass), -r));
}

/// Any unit vector across a unit normal (Duff and others, 2017).
KEEL_INLINE Float3 across(const Float3& n) {
  const Float sign = copy_sign(1.0f, n.z), k = -1.0f / (sign + n.z);
  return {1.0f + sign * n.x * n.x * k, sign * n.x * n.y * k, -sign * n.x};
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
