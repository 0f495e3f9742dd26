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
/// Returns half of the change in `spin`, which is in the body's frame.
KEEL_INLINE Float3 midpoint_turn(Quaternion<Float>& rotation, const Float3& spin,
                                 const InertialOf<Float>& body, Float dt) {
  const Float speed_squared = dot(spin, spin), angle_squared = speed_squared * dt * dt;
  // A Cayley rotation falls short of its angle θ. Stretching time by tan(θ/2) / (θ/2) makes it up.
  const Float stretch =
      angle_squared * (1.0f / 12 + angle_squared * (1.0f / 120 + angle_squared * (17.0f / 20160)));
  const Float half = (dt + dt * stretch) * 0.5f;

  Float3 change{};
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
  rotation = normalized(rotation * Quaternion<Float>{turn.x, turn.y, turn.z, 1.0f});
  return change;
}

inline constexpr float longest_turn = 0.5f;

/// Rounding leaves a rotation a little long on average, which would feed a spin step after step.
KEEL_INLINE Float3 as_long_as(const Float3& v, const Float3& model) {
  return v + v * ((dot(model, model) - dot(v, v)) / (dot(v, v) * 2.0f + 1e-30f));
}

/// Finishes the step of bodies that have time `left`, in more short turns. What remains after the
/// last is a turn about the angular momentum, which keeps both invariants and only skips wobble.
inline void spin_on(Attitude& attitude, Float3 spin, const Float3& momentum,
                    const InertialOf<Float>& body, Float left) {
  constexpr int max_turns = 8;
  const Mask fast = left > 0.0f;
  for (int turn = 0; turn < max_turns && any(left > 0.0f); ++turn) {
    const Mask moving = left > 0.0f;
    const Float time = min(longest_turn / length(spin), left);
    Quaternion<Float> next = attitude.rotation;
    spin = select(moving, spin + midpoint_turn(next, spin, body, time) * 2.0f, spin);
    attitude.rotation = select(moving, next, attitude.rotation);
    left -= time;
  }
  const Float3 axis = normalized(body.inertia * spin);
  const auto [sine, cosine] = sine_cosine(dot(axis, spin) * left * static_cast<float>(0.25 / pi));
  Quaternion<Float> rotation = normalized(
      attitude.rotation * Quaternion<Float>{axis.x * sine, axis.y * sine, axis.z * sine, cosine});
  // The rounding of so many turns is taken out against the angular momentum that they started with.
  rotation = nudged(rotation, cross(rotate(rotation, axis), normalized(momentum)));
  attitude.rotation = select(fast, rotation, attitude.rotation);
  attitude.spin = select(fast, as_long_as(rotate(rotation, spin), spin), attitude.spin);
}

/// Turns by any angle.
KEEL_INLINE void spin_freely(Attitude& attitude, const InertialOf<Float>& body, Float dt) {
  const Quaternion<Float> before = attitude.rotation;
  const Float3 start = attitude.spin, spin = rotate(inverse(before), start);
  const Float time = min(longest_turn / length(spin), dt);
  const Float3 change = midpoint_turn(attitude.rotation, spin, body, time);
  // Adding only the change leaves a steady spin exactly as it was.
  attitude.spin += rotate(before, change) + rotate(attitude.rotation, change);
  if (any(time < dt)) {
    spin_on(attitude, as_long_as(spin, start) + change * 2.0f, rotate(before, body.inertia * spin),
            body, dt - time);
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
