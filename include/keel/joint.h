// What ties a body to another, or to the fixed world. docs/joints.md is the guide.
#pragma once

#include <cstdint>
#include <optional>

#include "keel/id.h"
#include "keel/math.h"

namespace keel {

enum class JointType : std::uint32_t {
  weld,    ///< Allows no motion.
  hinge,   ///< Turns about the axis.
  ball,    ///< Turns any way about the pivot.
  slider,  ///< Moves along the axis.
  rope,    ///< Keeps two pivots from being further apart than its length.
  spring   ///< Pushes and pulls two pivots towards its length.
};

/// Drives a hinge (rad, rad/s and N m) or a slider (m, m/s and N).
struct Motor {
  float speed = 0;              ///< Zero makes it a brake.
  float max_force = unlimited;  ///< Zero turns it off.
  /// A position to go to and hold, at no more than the size of `speed`.
  std::optional<float> target{};
};

/// Points and the axis are in the world's frame, with the bodies where they are now.
struct JointDef {
  JointType type = JointType::weld;
  BodyId body{};
  BodyId base{};                 ///< What it is joined to. None is the fixed world.
  std::optional<DVec3> pivot{};  ///< Else the body's centre of mass.

  // Of a hinge or a slider, whose position starts at zero.
  Vec3 axis{0, 1, 0};
  float lower = -unlimited, upper = unlimited;
  std::optional<Motor> motor{};

  // Of a rope or a spring.
  /// The other end. Else the base's centre of mass, or with no base, the pivot.
  std::optional<DVec3> base_pivot{};
  std::optional<float> length{};     ///< Else the distance between the pivots.
  std::optional<float> stiffness{};  ///< N/m. Else a spring has 1,000, and a rope does not stretch.
  float damping = 0;                 ///< N s/m.

  float break_force = unlimited;   ///< N.
  float break_torque = unlimited;  ///< N m, about the pivot.
  /// Whether the two still collide. Else they do only if it is a rope or a spring.
  std::optional<bool> collide{};
};

/// As the last step left it.
struct JointState {
  /// Of the body against the base: a hinge's angle with whole turns counted, a slider's travel, or
  /// the distance between the ends of a rope or a spring.
  float position = 0;
  float speed = 0;  ///< The rate of that.
  Vec3 force{};     ///< On the body, in the world's frame: the mean over the step.
  Vec3 torque{};    ///< Likewise, about the pivot.
};

}  // namespace keel
