// A joint as the solver sees it. The records are all floats, so that they move into lanes whole.
#pragma once

#include <cstdint>

#include "keel/joint.h"

namespace keel {

/// What only the game changes.
template <class T>
struct JointSettingsOf {
  T type{};  ///< A JointType.
  /// In each body's own frame. They coincide at position zero, and x is the joint's axis.
  Quaternion<T> body_frame{}, base_frame{};
  T lower{}, upper{};
  T motor_speed{}, motor_force{}, motor_target{};
  T servo{};  ///< 1 if the motor has a target.
  T length{}, stiffness{}, damping{};
  T elastic{};  ///< 1 for a spring, and for a rope that stretches.
  T break_force{}, break_torque{};

  friend bool operator==(const JointSettingsOf&, const JointSettingsOf&) = default;
};
using JointSettings = JointSettingsOf<float>;

inline JointType type_of(const JointSettings& joint) {
  return static_cast<JointType>(static_cast<std::uint32_t>(joint.type));
}

/// What a step leaves. It holds forces, not impulses, so that the next step may be of any length.
template <class T>
struct JointMemoryOf {
  Vector6<T> reaction{};  ///< Of the locked rows on the body, in the world's frame.
  T drive{};              ///< Of the motor or the spring, along the free row.
  T lower{}, upper{};     ///< Of each limit, away from itself.
  T position{}, speed{};
  Vector6<T> load{};  ///< All of them together, as a mean over the step.
  T broken{};         ///< 1 if so.
};
using JointMemory = JointMemoryOf<float>;

/// Of a joint's two bodies when the last step ended. What they have gained since is from impulses.
struct JointSpins {
  Vec3 body, base;
};

/// The arrays that an ActiveJoint has a place in.
struct JointArrays {
  const JointSettings* settings = nullptr;
  JointMemory* memories = nullptr;
  const JointSpins* spins = nullptr;
};

/// A joint that takes part in a step.
struct ActiveJoint {
  std::uint32_t joint;       ///< Its place among the settings and the memories.
  std::uint32_t body, base;  ///< The base is `none` for the world.
  Vec3 body_pivot;           ///< From the centre of mass, in the body's frame.
  DVec3 base_pivot;          ///< Likewise, or a point in the world.
};

}  // namespace keel
