#include "keel/clock.h"

#include <cmath>
#include <utility>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/scalar_math.h"

namespace keel {
namespace {

/// Rounds a count of Time's units, and carries the rest to the next call. Dropping it could cost a
/// 60 Hz game a tenth of a second a month.
Time round_carrying(double count, double& rest) {
  const double whole = std::floor(count + rest + 0.5);
  rest += count - whole;
  return Time(static_cast<std::int64_t>(whole));
}

}  // namespace

Clock::Clock(const ClockDef& def)
    : dt_(step_length(def.rate)),
      max_frame_(def.max_frame),
      snap_(def.snap),
      pacer_(def.refresh_rate) {
  require_positive(def.max_frame, "max_frame");
  require_between(def.max_frame, 0, 1e6, "max_frame");
}

Ticks Clock::advance(double frame_seconds) {
  const FloatMode mode;
  require_not_negative(frame_seconds, "the frame's time");
  constexpr double units = Time::period::den;
  const double cap = math::max(max_frame_ * units, static_cast<double>(dt_.count()));
  Time real = round_carrying(math::min(frame_seconds * units, cap), real_rest_);
  if (snap_ && frame_seconds * units < cap) real = pacer_.pace(real);

  Time game = std::exchange(single_steps_, 0) * dt_;
  if (!paused_) game += round_carrying(static_cast<double>(real.count()) * speed_, game_rest_);
  const Ticks due{{steps_, dt_}, (owed_ + game) / dt_, {owed_, game}};
  owed_ += game - due.count * dt_;
  time_ += due.count * dt_;
  steps_ += due.count;
  return due;
}

float Clock::blend() const {
  const FloatMode mode;
  // More than a step is owed only just after the rate has gone up.
  return static_cast<float>(static_cast<double>(math::min(owed_, dt_).count()) /
                            static_cast<double>(dt_.count()));
}

void Clock::set_rate(double rate) { dt_ = step_length(rate); }

void Clock::set_speed(double speed) {
  require_between(speed, 0, 1000, "speed");
  speed_ = speed;
}

void Clock::single_step() {
  paused_ = true;
  ++single_steps_;
}

}  // namespace keel
