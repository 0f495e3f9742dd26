#include "keel/timers.h"

#include "core/scalar_math.h"
#include "timing/step_checks.h"

namespace keel {

bool Alarm::advance(Time dt) {
  require_step(dt, "dt");
  if (left <= Time::zero()) return false;
  left -= dt;
  return left <= Time::zero();
}

Shots Repeater::advance(Time dt, bool held) {
  require_step(dt, "dt");
  require_step(wait, "wait");
  require_step(period, "period");
  if (period == Time::zero()) require_positive(0, "period");
  Shots shots;
  if (held && wait < dt) shots = {(dt - wait - Time(1)) / period + 1, wait};
  wait = math::max(wait + shots.count * period - dt, Time::zero());
  return shots;
}

}  // namespace keel
