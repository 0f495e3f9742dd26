#include "keel/time.h"

#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"

namespace keel {

Time from_seconds(double seconds) {
  const FloatMode mode;
  require_between(seconds, -9.4e9, 9.4e9, "seconds");
  return Time(std::llround(seconds * Time::period::den));
}

double to_seconds(Time time) {
  const FloatMode mode;
  return static_cast<double>(time.count()) / Time::period::den;
}

Time step_length(double rate) {
  const FloatMode mode;
  require_between(rate, 0.01, 100'000, "rate");
  return from_seconds(1 / rate);
}

}  // namespace keel
