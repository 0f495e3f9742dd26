// The rows of a joint, in lanes.
//
// Every joint has the same six: the velocity and spin of the body against the base, at the pivot,
// along the joint's own axes. Its type says which are locked, and which one is the free row that
// limits, motors and springs act on. So one kernel serves all types, in any mix.
#if defined(KEEL_DYNAMICS_JOINTS_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_DYNAMICS_JOINTS_ROWS_INL_H
#undef KEEL_DYNAMICS_JOINTS_ROWS_INL_H
#else
#define KEEL_DYNAMICS_JOINTS_ROWS_INL_H
#endif

#include "dynamics/contact_rows-inl.h"
#include "dynamics/joints/joint_data.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// The locked rows' mobility as L D Lᵀ, which stays accurate for a small body on a long arm, where
/// an inverse by cofactors does not. A row that is not locked gets 1 / D = 0, and so drops out.
class LockedRows {
 public:
  KEEL_INLINE void factor(Symmetric6<Float> k, const Float6& locked) {
    HWY_UNROLL(6)
    for (int j = 0; j < 6; ++j) {
      factors_(j, j) = locked[j] / select(locked[j] > 0.0f, k(j, j), 1.0f);
      HWY_UNROLL(5)
      for (int i = j + 1; i < 6; ++i) {
        factors_(i, j) = k(i, j) * factors_(j, j);
        HWY_UNROLL(5)
        for (int m = j + 1; m <= i; ++m) k(i, m) -= factors_(i, j) * k(m, j);
      }
    }
  }

  /// The impulse on the locked rows that changes their speeds by `x`.
  KEEL_INLINE Float6 impulse_for(Float6 x) const {
    HWY_UNROLL(6)
    for (int j = 0; j < 6; ++j) {
      HWY_UNROLL(5)
      for (int i = j + 1; i < 6; ++i) x[i] -= factors_(i, j) * x[j];
      x[j] *= factors_(j, j);
    }
    HWY_UNROLL(5)
    for (int i = 5; i > 0; --i) {
      HWY_UNROLL(5)
      for (int j = 0; j < i; ++j) x[j] -= factors_(i, j) * x[i];
    }
    return x;
  }

 private:
  Symmetric6<Float> factors_;  ///< L below the diagonal, and 1 / D on it.
};

/// A body's side of a joint when the step begins, in the world's frame.
template <class T>
struct JointEndOf {
  Vector3<T> pivot;  ///< From the centre of mass.
  Quaternion<T> frame;
};

struct JointEnd {
  JointEndOf<Float> start;
  Symmetric6<Float> inverse_mass;
  Float shares;  ///< Among which its mass is split.
  Float3 lever;  ///< From the centre of mass to where the joint acts now.
};

struct JointRows {
  JointEnd body, base;
  Mask hinge, slider, line;  ///< A line is a rope or a spring.
  Mask driven;               ///< Something acts on the free row.
  Float6 locked, free;       ///< 1 for such a row, else 0.

  // For the bodies' present poses.
  Matrix3<Float> axes;
  Float6 error;
  Float position;  ///< Along the free row.
  LockedRows block;
  Float6 coupling;  ///< The speeds that a unit impulse on the free row gives,
  Float6 reaction;  ///< the impulse with which the locked rows answer it,
  Float mobility;   ///< and the free row's speed after both.
};

KEEL_INLINE void choose_rows(JointRows& rows, const JointSettingsOf<Float>& joint) {
  const auto is = [&](JointType type)
                      HWY_ATTR { return abs(joint.type - static_cast<float>(type)) < 0.5f; };
  rows.hinge = is(JointType::hinge);
  rows.slider = is(JointType::slider);
  rows.line = is(JointType::rope) | is(JointType::spring);
  rows.driven = rows.line | (joint.motor_force > 0.0f) | (joint.lower > -unlimited) |
                (joint.upper < unlimited);
  const Float pinned = where(~rows.line, 1.0f);
  const Float aligned = where(~is(JointType::ball), pinned);
  rows.locked = {{where(~rows.slider, pinned), pinned, pinned},
                 {where(~rows.hinge, aligned), aligned, aligned}};
  rows.free = {{where(rows.slider | rows.line, 1.0f), 0.0f, 0.0f},
               {where(rows.hinge, 1.0f), 0.0f, 0.0f}};
}

KEEL_INLINE JointEndOf<Float> turned(const JointEndOf<Float>& end, const Float3& rotation_vector) {
  const Quaternion<Float> turn = rotation_by(rotation_vector);
  return {rotate(turn, end.pivot), turn * end.frame};
}

/// The angle about x of a rotation whose w is not negative, in the turn that is nearest to `last`.
KEEL_INLINE Float twist_of(const Quaternion<Float>& q, Float last) {
  // The tangent of a quarter of the angle, and then of an eighth, where Gregory's series is short.
  Float t = q.x / max(q.w + square_root(q.x * q.x + q.w * q.w), 1e-12f);
  t = t / (1.0f + square_root(1.0f + t * t));
  Float series = 0.0f;
  for (int n = 15; n > 0; n -= 2) series = 1.0f / static_cast<float>(n) - series * (t * t);
  const Float angle = series * t * 8.0f;
  constexpr auto turn = static_cast<float>(2 * pi);
  return angle + floor((last - angle) * (1 / turn) + 0.5f) * turn;
}

/// Places the rows. `offset` goes from the base's centre of mass to the body's.
KEEL_INLINE void place_rows(JointRows& rows, const Float3& offset, const JointEndOf<Float>& body,
                            const JointEndOf<Float>& base) {
  const Float3 gap = offset + (body.pivot - base.pivot);
  rows.body.lever = body.pivot;
  rows.base.lever = select(rows.slider, base.pivot + gap, base.pivot);
  rows.axes = to_matrix(base.frame);
  if (any(rows.line)) {  // Its other axes carry nothing, so they need not be square to this one.
    const Float distance = length(gap);
    rows.axes.x = select(rows.line & (distance > 1e-9f), gap * (1.0f / distance), rows.axes.x);
  }

  Quaternion<Float> q = inverse(base.frame) * body.frame;
  q = select(q.w < 0.0f, Quaternion<Float>{-q.x, -q.y, -q.z, -q.w}, q);
  // For a hinge it is the cross product of the two axes, which the twist leaves alone.
  const Float3 half_bend =
      select(rows.hinge, Float3{0.0f, q.w * q.y - q.x * q.z, q.w * q.z + q.x * q.y},
             Float3{q.x, q.y, q.z});
  rows.error = {transposed(rows.axes) * gap, half_bend + half_bend};
  const Float travel = where(rows.slider | rows.line, rows.error.linear.x);
  rows.position = any(rows.hinge) ? select(rows.hinge, twist_of(q, rows.position), travel) : travel;
}

/// Works out how the rows answer to impulses.
KEEL_INLINE void weigh_rows(JointRows& rows) {
  Symmetric6<Float> k =
      rotate(transposed(rows.axes),
             yield_at(rows.body.inverse_mass, rows.body.lever) * rows.body.shares +
                 yield_at(rows.base.inverse_mass, rows.base.lever) * rows.base.shares);
  // A trace on each diagonal outweighs the rounding so far, and keeps it positive definite.
  const Float linear = (k(0, 0) + k(1, 1) + k(2, 2)) * 5e-7f;
  const Float angular = (k(3, 3) + k(4, 4) + k(5, 5)) * 5e-7f;
  k = from_blocks(linear_block(k) + Symmetric3<Float>{linear, linear, linear}, coupling_block(k),
                  angular_block(k) + Symmetric3<Float>{angular, angular, angular});
  rows.block.factor(k, rows.locked);
  if (!any(rows.driven)) return;
  rows.coupling = k * rows.free;
  rows.reaction = rows.block.impulse_for(rows.coupling * Float(-1.0f));
  rows.mobility =
      max(dot(rows.coupling, rows.free + rows.reaction), select(rows.hinge, angular, linear));
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
