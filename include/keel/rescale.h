// Per-frame rules in closed form. `frames` is a step's length in the frames that the rule was tuned
// at: any number from 0 to 10⁹. A whole number gives what repeating the rule would, and two steps
// give what one of their joint length does, so the motion is the same at any rate.
#pragma once

#include "keel/math.h"

namespace keel {

/// For `value *= kept`, with `kept` from 0 to 1.
double rescale_damping(double kept, double frames);

/// For `value += (target - value) * share`, with `share` from 0 to 1.
double rescale_smoothing(double share, double frames);

/// The chance that something with this chance in each frame happens at least once.
double rescale_chance(double chance, double frames);

/// One step of `speed += acceleration; speed *= friction; position += speed`. Speed and
/// acceleration stay in their tuned units, per frame. One of these serves any number of things.
class Friction {
 public:
  /// `friction` is from 0 to 1, where 1 is none.
  Friction(double friction, double frames);

  void apply(double& position, double& speed, double acceleration) const;
  void apply(DVec3& position, DVec3& velocity, const DVec3& acceleration) const;

  /// How much further it goes before it stops or turns back: a stopping distance, or the rest of a
  /// jump, whose top falls between steps. Infinite if it never does.
  double reach(double speed, double acceleration) const;

 private:
  double friction_;
  double rate_ = 0;         ///< −log(friction).
  double kept_ = 1;         ///< Of the speed.
  double coasted_ = 0;      ///< Distance for a unit of speed, and speed for a unit of acceleration.
  double accelerated_ = 0;  ///< Distance for a unit of acceleration.
};

/// One step of a damped spring towards a target. It is stable at any length of step.
class Spring {
 public:
  /// In seconds. A damping ratio of 1 is the quickest that does not overshoot.
  Spring(double hertz, double damping_ratio, double seconds);

  /// For `speed += (target - position) * stiffness; speed *= friction; position += speed`. It
  /// throws for one so stiff that it changes sides in every frame, which has no curve in between.
  static Spring per_frame(double stiffness, double friction, double frames);

  void apply(double& position, double& speed, double target) const;
  void apply(DVec3& position, DVec3& velocity, const DVec3& target) const;

 private:
  Spring() = default;

  // The new stretch and speed, for a unit of the old stretch and for a unit of the old speed.
  double stretch_kept_ = 1, stretch_from_speed_ = 0;
  double speed_from_stretch_ = 0, speed_kept_ = 1;
};

}  // namespace keel
