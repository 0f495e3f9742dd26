// Rate and attitude control. There are no gains: a craft turns as fast as it can still stop from,
// and each step asks for the very impulse that gives that spin.
#if defined(KEEL_FLIGHT_ATTITUDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_FLIGHT_ATTITUDE_INL_H
#undef KEEL_FLIGHT_ATTITUDE_INL_H
#else
#define KEEL_FLIGHT_ATTITUDE_INL_H
#endif

#include "flight/pilot/braking-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// A body as it is at the moment when the step's forces act, in its own frame at that moment.
struct Stance {
  Quaternion<Float> rotation;
  Matrix3<Float> to_world, to_body;
  Float3 spin, momentum;
};

KEEL_INLINE Stance stance_after(const Quaternion<Float>& rotation, const Float3& world_spin,
                                const Symmetric3<Float>& inertia, float seconds) {
  const Float3 spin = rotate(inverse(rotation), world_spin), half = spin * (seconds / 2);
  const Float squared = min(dot(half, half), 2.0f);
  const Float3 tangent = half * (1.0f + squared * (1.0f / 3 + squared * (2.0f / 15)));
  const auto turn = normalized(Quaternion<Float>{tangent.x, tangent.y, tangent.z, 1.0f});
  const Quaternion<Float> then = rotation * turn;
  const Matrix3<Float> axes = to_matrix(then);
  return {then, axes, transposed(axes), spin, rotate(inverse(turn), inertia * spin)};
}

/// The rotation vector that takes a stance to an attitude, the short way round. It falls a little
/// short at large angles, where that only adds to the margin.
KEEL_INLINE Float3 turn_to(const Stance& stance, const Quaternion<Float>& attitude) {
  const Quaternion<Float> error = inverse(stance.rotation) * attitude;
  const Float3 sine{error.x, error.y, error.z};
  const Float squared = dot(sine, sine);
  const Float twice_arc_sine =
      2.0f + squared * (1.0f / 3 + squared * (3.0f / 20 + squared * 0.25f));
  return sine * select(error.w < 0.0f, -twice_arc_sine, twice_arc_sine);
}

struct Helm {
  const Envelope& envelope;
  const Stance& stance;
  const Symmetric3<Float>& inertia;
  Float3 known;       ///< Other torque, in the body's frame, like the next.
  Float3 frame_spin;  ///< Of the attitude that it holds.
  float dt, lead, lag;
};

struct Turning {
  Float3 demand, torque;  ///< The two differ only where the demand cannot be met.
  Float error;            ///< The square of the angle or the spin that it is out by.
};

KEEL_INLINE Turning turn(const Helm& helm, const flight::OrdersOf<Float>& orders, Mask off,
                         flight::HoldOf<Float>& hold) {
  constexpr float at_rest = 1e-3f;      // rad/s.
  constexpr float least_angle = 4e-6f;  // A few roundings of a quaternion.
  constexpr float longest_turn = 0.5f;  // In one step; beyond it, the step is hard to foresee.
  const Stance& stance = helm.stance;
  const Mask steered = off | (dot(orders.spin, orders.spin) > 0.0f);
  const Mask latches =
      ~steered & ~is_set(hold.holding) &
      ((hold.holding < 0.0f) | (dot(stance.spin, stance.spin) < at_rest * at_rest));
  const Mask holding = ~steered & (latches | is_set(hold.holding));
  hold.attitude = select(latches, stance.rotation, hold.attitude);
  hold.holding = where(holding, 1.0f);

  const Room room = helm.envelope.room_from(-helm.known);
  Float3 error = turn_to(stance, hold.attitude);
  error = where(holding & (dot(error, error) > least_angle * least_angle), error);
  Float3 wanted = select(holding, helm.frame_spin, orders.spin);
  if (const Mask turns = dot(error, error) > 0.0f; any(turns)) {
    const Float seconds = helm.envelope.hopeful_time_for(room, -(helm.inertia * error));
    const Float present =
        helm.lag > 0 ? dot(stance.spin - helm.frame_spin, error) / dot(error, error) : 0.0f;
    const Float rate = homing_rate(seconds, present, 0.0f, helm.lag, helm.dt);
    const Float limit = min(orders.spin_limit, longest_turn / helm.dt);
    wanted = select(turns, wanted + error * min(limit / length(error), rate), wanted);
  }

  // The momentum that gives that spin at the end of the step, by when the body has turned further.
  const Float3 momentum = helm.inertia * wanted, slip = wanted - stance.spin;
  const Float3 widest{longest_turn, longest_turn, longest_turn};
  const Float3 swing = clamp(wanted * (helm.dt - helm.lead), -widest, widest);
  const Mask acts = (dot(slip, slip) > 1e-18f) | (dot(wanted, wanted) > 0.0f);
  const Float3 impulse = where(acts, momentum + cross(swing, momentum) - stance.momentum);
  const Float time = helm.envelope.time_for(room, impulse);
  const Mask blocked = ~is_finite(time);
  Float rate = 1.0f / max(time, helm.dt);
  if (any(blocked)) {
    const Float hopeful = helm.envelope.hopeful_time_for(room, impulse);
    rate = select(blocked, 1.0f / select(is_finite(hopeful), max(hopeful, helm.dt), helm.dt), rate);
  }
  if (helm.lag > 0) rate = select(blocked, rate, min(rate, spooling_rate(time, helm.lag, helm.dt)));
  const Float3 demand = where(~off, room.origin + impulse * rate);
  Float3 torque = demand;
  if (any(blocked)) torque = select(blocked, helm.envelope.nearest(demand), demand);
  return {demand, torque, max(dot(error, error), dot(slip, slip))};
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
