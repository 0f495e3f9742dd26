#include "dynamics/joints/settings.h"

#include "core/checks.h"

namespace keel {
namespace {

// Limits on input, far above real use and low enough that floats cannot overflow.
constexpr double max_travel = 1e7, max_rate = 1e6, max_strength = 1e20;

constexpr float default_stiffness = 1000;

void require_axis(JointType type, const std::string& name) {
  if (type == JointType::hinge || type == JointType::slider) return;
  throw Error(name + " is only for a hinge or a slider");
}

void require_line(JointType type, const std::string& name) {
  if (!is_line(type)) throw Error(name + " is only for a rope or a spring");
}

float checked_strength(float strength, std::string_view name) {
  if (strength != unlimited) require_between(strength, 0, max_strength, name);
  return strength;
}

/// A frame whose x lies along `axis`.
Quat frame_along(const Vec3& axis) {
  require_direction(axis, "axis");
  const Vec3 u = to_float(normalized(to_double(axis)));
  // The shortest arc from x; or where that is ill-defined, a half turn and then the arc from −x.
  if (u.x >= 0) return normalized(Quat{0, -u.z, u.y, 1 + u.x});
  return normalized(Quat{0, u.z, -u.y, 1 - u.x}) * Quat{0, 1, 0, 0};
}

void set_limits(JointSettings& joint, const JointDef& def) {
  if (def.lower != -unlimited) {
    require_axis(def.type, "lower");
    require_between(def.lower, -max_travel, max_travel, "lower");
  }
  if (def.upper != unlimited) {
    require_axis(def.type, "upper");
    require_between(def.upper, -max_travel, max_travel, "upper");
  }
  if (def.lower > def.upper) throw Error("lower must not be above upper");
  joint.lower = def.lower;
  joint.upper = def.upper;
}

void set_elasticity(JointSettings& joint, const JointDef& def) {
  const bool elastic = def.type == JointType::spring || def.stiffness;
  if (def.stiffness) require_line(def.type, "stiffness");
  if (def.damping != 0 && !elastic) throw Error("damping needs a spring, or a rope with stiffness");
  if (!elastic) return;
  joint.elastic = 1;
  joint.stiffness = def.stiffness.value_or(default_stiffness);
  joint.damping = def.damping;
  require_between(joint.stiffness, 0, max_strength, "stiffness");
  require_between(joint.damping, 0, max_strength, "damping");
}

}  // namespace

bool is_line(JointType type) { return type == JointType::rope || type == JointType::spring; }

JointSettings checked_settings(const JointDef& def, const Quat& body, const Quat& base,
                               double span) {
  if (def.type > JointType::spring) throw Error("type must be one of JointType's");
  if (def.base_pivot) require_line(def.type, "base_pivot");
  const Quat frame = frame_along(def.axis);
  JointSettings joint{.type = static_cast<float>(def.type),
                      .body_frame = normalized(inverse(body) * frame),
                      .base_frame = normalized(inverse(base) * frame),
                      .break_force = checked_strength(def.break_force, "break_force"),
                      .break_torque = checked_strength(def.break_torque, "break_torque")};
  set_limits(joint, def);
  set_elasticity(joint, def);
  if (def.motor) set_motor(joint, *def.motor);
  if (is_line(def.type)) set_length(joint, span);
  if (def.length) set_length(joint, *def.length);
  return joint;
}

void set_motor(JointSettings& joint, const Motor& motor) {
  require_axis(type_of(joint), "motor");
  require_between(motor.speed, -max_rate, max_rate, "speed");
  require_between(motor.target.value_or(0), -max_travel, max_travel, "target");
  joint.motor_force = checked_strength(motor.max_force, "max_force");
  joint.motor_speed = motor.speed;
  joint.motor_target = motor.target.value_or(0);
  joint.servo = motor.target ? 1 : 0;
}

void set_length(JointSettings& joint, double length) {
  require_line(type_of(joint), "length");
  require_between(length, 0, max_travel, "length");
  joint.length = static_cast<float>(length);
  if (joint.elastic == 0) joint.upper = joint.length;
}

}  // namespace keel
