// How fast a gap may be closed, if it is to be closed exactly: of position, attitude or velocity.
// A rate here is a share of the gap each second.
#if defined(KEEL_FLIGHT_BRAKING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_FLIGHT_BRAKING_INL_H
#undef KEEL_FLIGHT_BRAKING_INL_H
#else
#define KEEL_FLIGHT_BRAKING_INL_H
#endif

#include "flight/pilot/envelope-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// The fastest rate from which it can stop just at the gap's end, when the rate can change once
/// each `step` and braking takes `seconds` to shed a rate of 1. As the step shrinks this becomes
/// the familiar v² = 2 a s; when the gap is small it closes in one step.
KEEL_INLINE Float closing_rate(Float seconds, Float step) {
  const Float stiffness = max(seconds, 1e-20f) * (1.0f / (step * step));
  const Float steps = floor(square_root(0.25f + stiffness * 2.0f) - 0.5f);  // Of full braking.
  return where(is_finite(stiffness),
               (stiffness + steps * (steps + 1.0f) * 0.5f) / (stiffness * (steps + 1.0f) * step));
}

/// The same for a goal of position or attitude, with a margin. It is now closing at `present`,
/// braking cannot start for `delay`, and thrusters take `lag` to spool fully.
KEEL_INLINE Float homing_rate(Float seconds, Float present, Float delay, float lag, float dt) {
  constexpr float braking_share = 0.8f;  // The rest of the thrust meets what was not foreseen.
  Float step = dt;
  if (lag > 0) {
    // A small gap takes only a little spooling. Counting all of it would never quite close one.
    const Float spooling = min(square_root(square_root(seconds) * lag), lag);
    delay += spooling;
    step += spooling * 2.0f;
  }
  const Float left = max(1.0f - max(present, 0.0f) * delay, 0.0f);
  return left * closing_rate(seconds * left * (1 / braking_share), step);
}

/// For a change of velocity or spin that takes `time` at full thrust: the fastest rate from which
/// thrusters can spool down just as it is complete. It counts on half of their speed of spooling.
KEEL_INLINE Float spooling_rate(Float time, float lag, float dt) {
  return closing_rate(time * (2 * lag), dt);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
