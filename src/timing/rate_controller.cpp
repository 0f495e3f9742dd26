#include "keel/rate_controller.h"

#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/scalar_math.h"

namespace keel {
namespace {

double checked_rate(double rate, std::string_view name) {
  require_between(rate, 0.01, 100'000, name);
  return rate;
}

/// Halves round up, so a ratio of 1.5 is split into two of 0.75.
double nearest_count(double ratio) { return math::max(1.0, std::floor(ratio + 0.5)); }

}  // namespace

RateController::RateController(double design_rate, double actual_rate)
    : design_rate_(checked_rate(design_rate, "design_rate")),
      actual_rate_(checked_rate(actual_rate, "actual_rate")) {}

void RateController::set_actual_rate(double rate) {
  const FloatMode mode;
  counter_ = counter_ * checked_rate(rate, "actual_rate") / actual_rate_;
  actual_rate_ = rate;
}

double RateController::delta_factor() const {
  const FloatMode mode;
  return design_rate_ / actual_rate_;
}

int RateController::frameskip() const {
  const FloatMode mode;
  return static_cast<int>(nearest_count(delta_factor()));
}

double RateController::skip_delta_factor() const {
  const FloatMode mode;
  return delta_factor() / frameskip();
}

int RateController::ticks_per_virtual() const {
  const FloatMode mode;
  return static_cast<int>(nearest_count(actual_rate_ / design_rate_));
}

// The top speed a f / (1 − f) must equal a k g / (1 − g), which is solved for g.
double RateController::skip_friction(double friction) const {
  const FloatMode mode;
  require_between(friction, 0, 1, "friction");
  return friction / (friction + skip_delta_factor() * (1 - friction));
}

std::int64_t RateController::alarm_ticks(double frames) const {
  const FloatMode mode;
  require_between(frames, 0, 1e11, "frames");
  return static_cast<std::int64_t>(nearest_count(frames / delta_factor()));
}

int RateController::tick() {
  const FloatMode mode;
  counter_ += design_rate_;
  const int frames = static_cast<int>(counter_ / actual_rate_);
  counter_ -= frames * actual_rate_;
  return frames;
}

}  // namespace keel
