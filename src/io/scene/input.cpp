#include <optional>

#include "io/scene/scene_data.h"

namespace keel::io {
namespace {

/// All in the body's frame.
struct Input {
  std::optional<Vec3> force, impulse, point, angular_impulse;

  void apply(World& world, BodyId body) const {
    if (force) world.set_constant_force(body, *force);
    if (impulse && point) world.apply_local_impulse_at(body, *impulse, *point);
    if (impulse && !point) world.apply_local_impulse(body, *impulse);
    if (angular_impulse) world.apply_local_angular_impulse(body, *angular_impulse);
  }
};

}  // namespace

void read_input(const Value& value, SceneData& scene) {
  Input input;
  Table table(value);
  const Value* time = table.require("time");
  const Value* name = table.require("body");
  table.read("force", input.force);
  table.read("impulse", input.impulse);
  table.read("point", input.point);
  table.read("angular_impulse", input.angular_impulse);
  table.finish();

  if (input.point && !input.impulse) table.find("point")->refuse("point needs an impulse");
  if (!input.force && !input.impulse && !input.angular_impulse) {
    value.refuse("input needs a force, an impulse or an angular_impulse");
  }
  const SceneData::BodyRange range = scene.body_names.at(*name);
  if (scene.world.type(scene.bodies[range.first].id) != BodyType::dynamic) {
    name->refuse("a static or kinematic body takes no force or impulse");
  }
  const std::int64_t step = first_step_at(read_seconds(*time), scene);
  scene.script.emplace(step, [input, range](SceneData& running) {
    for (const SceneBody& body : std::span(running.bodies).subspan(range.first, range.count)) {
      if (running.world.contains(body.id)) input.apply(running.world, body.id);
    }
  });
}

}  // namespace keel::io
