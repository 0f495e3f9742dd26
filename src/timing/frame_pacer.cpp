#include <algorithm>
#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"
#include "keel/clock.h"
#include "timing/step_checks.h"

namespace keel {
namespace {

/// A debt is repaid over about this many frames, so that no one of them is seen to be longer.
constexpr int repayment_frames = 64;

bool is_close(Time frame, Time ideal, Time refresh) {
  return std::chrono::abs(frame - ideal) * 3 <= refresh;
}

Time beyond(Time value, Time limit) { return value - std::clamp(value, -limit, limit); }

}  // namespace

void FramePacer::set_refresh_rate(double hertz) {
  if (hertz != 0) require_between(hertz, 1, 100'000, "refresh_rate");
  measures_ = hertz == 0;
  window_ = {};
  adopt(hertz);
}

void FramePacer::adopt(double hertz) {
  refresh_rate_ = hertz;
  refresh_ = hertz > 0 ? step_length(hertz) : Time::zero();
}

Time FramePacer::pace(Time frame) {
  require_step(frame, "the frame's time");
  const Time ideal =
      refresh_rate_ > 0 ? (frame + refresh_ / 2) / refresh_ * refresh_ : Time::zero();
  const bool snaps = ideal > Time::zero() && is_close(frame, ideal, refresh_);
  Time paced = frame;
  if (snaps) {
    // Jitter cancels out within half a refresh and is left alone. What passes that is a real
    // difference of rate, and what passes a whole refresh is not this display at all.
    const Time debt = debt_ + frame - ideal;
    paced = ideal + beyond(debt, refresh_ / 2) / repayment_frames;
    paced += beyond(debt_ + frame - paced, std::max(refresh_, std::chrono::abs(debt_)));
  } else {
    paced += std::clamp(debt_, -frame, frame) / repayment_frames;
  }
  debt_ += frame - paced;
  if (measures_) measure(frame, snaps);
  return paced;
}

void FramePacer::measure(Time frame, bool snapped) {
  Window& seen = window_;
  seen = {seen.frames + 1, seen.snapped + (snapped ? 1 : 0), seen.total + frame,
          std::min(seen.shortest, frame), std::max(seen.longest, frame)};
  if (seen.total < std::chrono::seconds(1)) return;
  const FloatMode mode;
  const Time mean = seen.total / seen.frames;
  // Displays run at or very near whole rates, so rounding also takes out the error of measuring.
  const double hertz = std::floor(static_cast<double>(seen.frames) / to_seconds(seen.total) + 0.5);
  const bool even = is_close(seen.shortest, mean, mean) && is_close(seen.longest, mean, mean);
  if (even && hertz >= 10 && hertz <= 100'000) {
    adopt(hertz);
  } else if (seen.snapped * 10 < seen.frames * 9) {  // A few missed refreshes change nothing.
    adopt(0);
  }
  seen = {};
}

}  // namespace keel
