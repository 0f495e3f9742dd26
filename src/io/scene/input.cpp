// Each input is checked as it is read, so that none is refused in mid-run.
#include <optional>

#include "dynamics/joints/settings.h"
#include "io/scene/boat.h"
#include "io/scene/damage.h"
#include "io/scene/flood.h"
#include "io/scene/scene_data.h"
#include "world/characters.h"

namespace keel::io {
namespace {

/// All in the body's frame.
struct BodyInput {
  std::optional<Vec3> force, impulse, point, angular_impulse;

  void apply(World& world, BodyId body) const {
    if (force) world.set_constant_force(body, *force);
    if (impulse && point) world.apply_local_impulse_at(body, *impulse, *point);
    if (impulse && !point) world.apply_local_impulse(body, *impulse);
    if (angular_impulse) world.apply_local_angular_impulse(body, *angular_impulse);
  }
};

struct Controls {
  std::optional<Vec3> walk;
  float jump = 0;
};

/// By character, and then by step.
using ControlScript = std::map<CharacterId, std::map<std::int64_t, Controls>>;

void read_body_input(const Value& value, Table& table, SceneData& scene) {
  BodyInput input;
  const Value* name = table.require("body");
  table.read("force", input.force);
  table.read("impulse", input.impulse);
  table.read("point", input.point);
  table.read("angular_impulse", input.angular_impulse);
  const std::int64_t step = finish_input(table, scene);

  if (input.point && !input.impulse) table.find("point")->refuse("point needs an impulse");
  if (!input.force && !input.impulse && !input.angular_impulse) {
    value.refuse("input needs a force, an impulse or an angular_impulse");
  }
  const SceneData::BodyRange range = scene.body_names.at(*name);
  if (scene.world.has_rail(scene.bodies[range.first].id)) {
    name->refuse("a body on a rail takes no force or impulse");
  }
  if (scene.world.type(scene.bodies[range.first].id) != BodyType::dynamic) {
    name->refuse("a static or kinematic body takes no force or impulse");
  }
  scene.script.emplace(step, [input, range](SceneData& running) {
    for (const SceneBody& body : std::span(running.bodies).subspan(range.first, range.count)) {
      if (running.world.contains(body.id)) input.apply(running.world, body.id);
    }
  });
}

void read_joint_input(const Value& value, Table& table, SceneData::Joint joint, SceneData& scene) {
  std::optional<Motor> motor;
  std::optional<float> length;
  if (const Value* found = table.find("motor")) motor = read_motor(*found, joint.type);
  table.read("length", length);
  const std::int64_t step = finish_input(table, scene);

  if (!motor && !length) value.refuse("input needs a motor or a length");
  value.blame([&] {
    JointSettings trial{.type = static_cast<float>(joint.type)};
    if (motor) set_motor(trial, *motor);
    if (length) set_length(trial, *length);
  });
  scene.script.emplace(step, [id = joint.id, motor, length](SceneData& running) {
    if (!running.world.contains(id)) return;
    if (motor) running.world.set_motor(id, *motor);
    if (length) running.world.set_length(id, *length);
  });
}

void read_character_input(const Value& value, Table& table, CharacterId character,
                          ControlScript& script, SceneData& scene) {
  Controls controls;
  table.read("walk", controls.walk);
  const bool jumps = table.read("jump", controls.jump);
  Controls& due = script[character][finish_input(table, scene)];

  if (!controls.walk && !jumps) value.refuse("input needs a walk or a jump");
  value.blame([&] { check_input({controls.walk.value_or(Vec3{}), controls.jump}); });
  if (controls.walk) due.walk = controls.walk;
  if (jumps) due.jump = controls.jump;
}

/// A walk goes on through later jumps. That is settled now, since the script can keep no state.
void schedule(const ControlScript& script, SceneData& scene) {
  for (const auto& [character, by_step] : script) {
    CharacterInput input;
    for (const auto& [step, controls] : by_step) {
      input = {controls.walk.value_or(input.walk), controls.jump};
      scene.script.emplace(step, [id = character, input](SceneData& running) {
        if (running.world.contains(id)) running.world.set_input(id, input);
      });
    }
  }
}

}  // namespace

std::int64_t finish_input(Table& table, const SceneData& scene) {
  const Value* time = table.require("time");
  table.finish();
  return first_step_at(read_seconds(*time), scene.rate);
}

void read_inputs(std::span<const Value> entries, SceneData& scene) {
  ControlScript controls;
  for (const Value& entry : entries) {
    Table table(entry);
    const Value *joint = table.find("joint"), *character = table.find("character");
    const int subjects =
        (joint != nullptr) + (character != nullptr) + (table.find("body") != nullptr);
    if (subjects > 1) entry.refuse("an input is for one body, joint or character");
    if (joint != nullptr) {
      read_joint_input(entry, table, scene.joint_names.at(*joint), scene);
    } else if (character != nullptr) {
      read_character_input(entry, table, scene.character_names.at(*character), controls, scene);
    } else if (read_damage_input(entry, table, scene) || read_flood_input(entry, table, scene) ||
               read_boat_input(entry, table, scene) || read_water_input(table, scene)) {
      continue;
    } else if (is_flight_input(table, scene)) {
      if (!read_flight_input(entry, table, scene)) read_body_input(entry, table, scene);
    } else if (is_rail_input(table)) {
      read_rail_input(entry, table, scene);
    } else {
      read_body_input(entry, table, scene);
    }
  }
  schedule(controls, scene);
}

}  // namespace keel::io
