// Where a character is, in the frame of a body or of the world.
#pragma once

#include "dynamics/walking/walk.h"
#include "keel/id.h"

namespace keel {

struct WorldState;

struct Stance {
  DVec3 position{}, previous{};  ///< Of the feet, after and before the last step.
  DVec3 velocity{};
  Posture posture{};
  Vec3 previous_up{0, 1, 0};
  float unused = 0;
};

/// A body's own frame through the last step. It works in doubles, so that going into it and out
/// again moves nothing.
class BodyFrame {
 public:
  /// An empty or stale id gives the world's frame.
  BodyFrame(const WorldState& state, BodyId body);

  Stance to_world(const Stance& local) const;
  Stance to_local(const Stance& world) const;
  Vec3 to_world(const Vec3& direction) const;
  DVec3 to_local(const DVec3& direction) const;
  Posture to_local(const Posture& posture) const;

  /// How far the body's point that is now at `point` came in the last step.
  DVec3 travel_at(const DVec3& point) const;
  DVec3 velocity_at(const DVec3& point) const;

 private:
  using Rotation = Quaternion<double>;

  DVec3 center_, previous_center_;  ///< Of mass, in the world.
  Rotation rotation_, previous_rotation_;
  DVec3 local_center_, velocity_, spin_;
};

}  // namespace keel
