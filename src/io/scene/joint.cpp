#include "io/scene/scene_data.h"

namespace keel::io {
namespace {

/// Reads a position or a speed along a joint's axis. Only a hinge's may be in degrees.
bool read_along_axis(Table& table, std::string_view key, JointType type, float& into) {
  return type == JointType::hinge ? table.read_angle(key, into) : table.read(key, into);
}

}  // namespace

Motor read_motor(const Value& value, JointType type) {
  Motor motor;
  Table table(value);
  read_along_axis(table, "speed", type, motor.speed);
  table.read_unbounded("max_force", motor.max_force);
  if (float target = 0; read_along_axis(table, "target", type, target)) motor.target = target;
  table.finish();
  return motor;
}

void read_joint(const Value& value, SceneData& scene) {
  JointDef def;
  Table table(value);
  const Value* name = table.find("name");
  table.read_choice("type", def.type,
                    {{"weld", JointType::weld},
                     {"hinge", JointType::hinge},
                     {"ball", JointType::ball},
                     {"slider", JointType::slider},
                     {"rope", JointType::rope},
                     {"spring", JointType::spring}});
  def.body = find_body(table.require("body"), scene);
  def.base = find_body(table.find("base"), scene);
  table.read("pivot", def.pivot);
  table.read("axis", def.axis);
  read_along_axis(table, "lower", def.type, def.lower);
  read_along_axis(table, "upper", def.type, def.upper);
  if (const Value* motor = table.find("motor")) def.motor = read_motor(*motor, def.type);
  table.read("base_pivot", def.base_pivot);
  table.read("length", def.length);
  table.read("stiffness", def.stiffness);
  table.read("damping", def.damping);
  table.read_unbounded("break_force", def.break_force);
  table.read_unbounded("break_torque", def.break_torque);
  table.read("collide", def.collide);
  table.finish();

  const JointId id = value.blame([&] { return scene.world.add_joint(def); });
  scene.joints.push_back({scene.joint_names.add(name, {id, def.type}), id});
}

}  // namespace keel::io
