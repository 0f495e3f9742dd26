#include "keel/clock.h"

#include <algorithm>

#include "core/checks.h"

namespace keel {

Clock::Clock(const ClockDef& def) : dt_(step_length(def.rate)) {
  require_positive(def.max_frame, "max_frame");
  max_frame_ = std::max(from_seconds(def.max_frame), dt_);
}

Ticks Clock::advance(double frame_seconds) {
  require_not_negative(frame_seconds, "the frame's time");
  owed_ += std::min(from_seconds(frame_seconds), max_frame_);
  const Ticks due{{steps_, dt_}, owed_ / dt_};
  owed_ %= dt_;
  steps_ += due.count;
  return due;
}

float Clock::blend() const { return static_cast<float>(to_seconds(owed_) / to_seconds(dt_)); }

}  // namespace keel
