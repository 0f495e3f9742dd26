// Poses for drawing between steps. It needs no world.
#pragma once

#include "keel/math.h"

namespace keel {

/// `blend` goes from 0 to 1. It turns the short way round.
Pose interpolate(const Pose& from, const Pose& to, float blend);

/// Something's last two poses.
struct PoseTrail {
  Pose previous{}, current{};

  /// After each step.
  void push(const Pose& pose) { *this = {current, pose}; }
  /// It is drawn there at once, and never on the way.
  void teleport(const Pose& pose) { *this = {pose, pose}; }
  Pose at(float blend) const { return interpolate(previous, current, blend); }
};

}  // namespace keel
