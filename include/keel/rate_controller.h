// Runs logic that was written for one frame rate at another. It needs no world.
#pragma once

#include <cstdint>

namespace keel {

/// A frame of the design rate is a virtual frame, and one of the actual rate is a tick. Both rates
/// are from 0.01 to 100,000 a second.
class RateController {
 public:
  RateController(double design_rate, double actual_rate);

  /// In mid-game. The virtual frame under way keeps its progress.
  void set_actual_rate(double rate);
  double design_rate() const { return design_rate_; }
  double actual_rate() const { return actual_rate_; }

  /// Virtual frames in a tick. It scales a lone addition, and is the `frames` of keel/rescale.h.
  double delta_factor() const;
  /// How many times a tick repeats logic that both adds and multiplies. At least 1.
  int frameskip() const;
  /// Virtual frames in each of those repeats: from 0.75 to 1.5, unless the delta factor is lower.
  double skip_delta_factor() const;
  /// Ticks in a virtual frame, to the nearest whole number. At least 1.
  int ticks_per_virtual() const;

  /// The friction for one repeat of `speed += acceleration * skip_delta_factor(); speed *=
  /// friction` that keeps the top speed. Friction, in keel/rescale.h, keeps the whole curve.
  double skip_friction(double friction) const;
  /// What an alarm that loses 1 a tick starts from, to last this many virtual frames. At least 1.
  std::int64_t alarm_ticks(double frames) const;

  /// Call once a tick. Returns how many virtual frames end in it. The count keeps its fraction, so
  /// they come at the design rate even where neither rate divides the other.
  int tick();

 private:
  double design_rate_;
  double actual_rate_;
  double counter_ = 0;  ///< Gains the design rate in a tick, and a virtual frame costs the actual.
};

}  // namespace keel
