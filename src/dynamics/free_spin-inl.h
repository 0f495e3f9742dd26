// The rotation of a body with no torque on it.
#if defined(KEEL_DYNAMICS_FREE_SPIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_DYNAMICS_FREE_SPIN_INL_H
#undef KEEL_DYNAMICS_FREE_SPIN_INL_H
#else
#define KEEL_DYNAMICS_FREE_SPIN_INL_H
#endif

#include "core/motion-inl.h"
#include "dynamics/integrator.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// One step of the implicit midpoint rule on Euler's equations, with the matching Cayley rotation.
/// The pair keeps energy and angular momentum exactly. The body may turn up to half a radian.
KEEL_INLINE void midpoint_turn(Attitude& attitude, const InertialOf<Float>& body, Float dt) {
  const Float3 spin = rotate(inverse(attitude.rotation), attitude.spin);
  const Float speed_squared = dot(spin, spin), angle_squared = speed_squared * dt * dt;
  // A Cayley rotation falls short of its angle θ. Stretching time by tan(θ/2) / (θ/2) makes it up.
  const Float stretch =
      angle_squared * (1.0f / 12 + angle_squared * (1.0f / 120 + angle_squared * (17.0f / 20160)));
  const Float half = (dt + dt * stretch) * 0.5f;

  Float3 change{};  // Of the spin in the body's frame, over half the step.
  Mask open = speed_squared > 0.0f;
  for (int pass = 0; pass < 24 && any(open); ++pass) {
    const Float3 middle = spin + change;
    const Float3 next = body.inverse_inertia * (cross(body.inertia * middle, middle) * half);
    const Float3 error = next - change;
    change = select(open, next, change);
    // The next pass would move it by about this error times half the angle.
    open = open & (dot(error, error) * angle_squared > speed_squared * 1e-16f);
  }

  const Float3 turn = (spin + change) * half;
  const Quaternion<Float> before = attitude.rotation;
  attitude.rotation = normalized(before * Quaternion<Float>{turn.x, turn.y, turn.z, 1.0f});
  attitude.spin += rotate(before, change) + rotate(attitude.rotation, change);
}

/// Turns by any angle. A fast body takes several short steps. What is left after the last is a
/// turn about the angular momentum, which keeps both invariants and only skips some of the wobble.
KEEL_INLINE void spin_freely(Attitude& attitude, const InertialOf<Float>& body, float dt) {
  constexpr float longest_turn = 0.5f;
  constexpr int max_turns = 64;
  Float left = dt;
  for (int turn = 0; turn < max_turns; ++turn) {
    const Mask moving = left > 0.0f;
    const Float time = min(longest_turn / length(attitude.spin), left);
    Attitude next = attitude;
    midpoint_turn(next, body, time);
    attitude.rotation = select(moving, next.rotation, attitude.rotation);
    attitude.spin = select(moving, next.spin, attitude.spin);
    left -= time;
    if (!any(left > 0.0f)) return;
  }
  const Mask moving = left > 0.0f;
  const Float3 momentum = body.inertia * rotate(inverse(attitude.rotation), attitude.spin);
  const Float3 axis = rotate(attitude.rotation, normalized(momentum));
  const auto [sine, cosine] =
      sine_cosine(dot(axis, attitude.spin) * left * static_cast<float>(0.25 / pi));
  const Quaternion<Float> rest{axis.x * sine, axis.y * sine, axis.z * sine, cosine};
  attitude.rotation = select(moving, normalized(rest * attitude.rotation), attitude.rotation);
  attitude.spin = select(moving, rotate(normalized(rest), attitude.spin), attitude.spin);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
