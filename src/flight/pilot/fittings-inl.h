// What a craft may have beyond a box of thrust: an ellipsoid, a g limit and an afterburner.
#if defined(KEEL_FLIGHT_FITTINGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_FLIGHT_FITTINGS_INL_H
#undef KEEL_FLIGHT_FITTINGS_INL_H
#else
#define KEEL_FLIGHT_FITTINGS_INL_H
#endif

#include "flight/pilot/envelope-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

using Fittings = flight::FittingsOf<Float>;

/// Shapes the envelope of force by the afterburner, an ellipsoid and a g limit.
inline void fit_out(Envelope& envelope, const Fittings& fittings) {
  envelope.box = envelope.box * select(fittings.lit > fittings.overheated, fittings.boost, 1.0f);
  const AxisLimitsOf<Float>& box = envelope.box;
  AxisLimitsOf<Float>& round = envelope.ellipsoid;
  round = fittings.g_limit * static_cast<float>(standard_gravity);
  envelope.projected = is_set(fittings.ellipsoid);
  Float corner = 0.0f;  // Of the box, against the g limit.
  for (int i = 0; i < 3; ++i) {
    const Float share =
        max(box.negative[i] / round.negative[i], box.positive[i] / round.positive[i]);
    corner += share * share;
    round.negative[i] =
        select(envelope.projected, min(round.negative[i], box.negative[i]), round.negative[i]);
    round.positive[i] =
        select(envelope.projected, min(round.positive[i], box.positive[i]), round.positive[i]);
  }
  envelope.rounded = envelope.projected | (corner > 1.0f);
}

/// The share of its afterburner that a force draws on.
inline Float boost_used(const Float3& force, const AxisLimitsOf<Float>& limits,
                        const Fittings& fittings) {
  const Float3 shares = over(force, facing(limits, force));
  const Float share = select(is_set(fittings.ellipsoid), length(shares),
                             max(abs(shares.x), max(abs(shares.y), max(abs(shares.z), 0.0f))));
  return (share - 1.0f) / (fittings.boost - 1.0f);
}

inline void warm_or_cool(Fittings& fittings, Float used, float dt) {
  const Mask burning =
      (fittings.lit > fittings.overheated) & (fittings.boost > 1.0f) & (used > 1e-4f);
  const Float change = select(burning, used / fittings.burn_seconds, -1.0f / fittings.cool_seconds);
  fittings.heat = min(max(fittings.heat + change * dt, 0.0f), 1.0f);
  fittings.overheated =
      where(~(fittings.heat < 1.0f) | (is_set(fittings.overheated) & (fittings.heat > 0.5f)), 1.0f);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
