// [body.rail], and the inputs that fly it.
#include <algorithm>
#include <array>
#include <optional>

#include "core/checks.h"
#include "io/scene/scene_data.h"
#include "rail/rules.h"

namespace keel::io {
namespace {

void read_angle(Table& table, std::string_view key, double& into) {
  float radians = 0;
  if (table.read_angle(key, radians)) into = radians;
}

ChaseCameraDef read_camera(const Value& value) {
  ChaseCameraDef def;
  Table table(value);
  table.read("distance", def.distance);
  table.read("height", def.height);
  table.read("look_ahead", def.look_ahead);
  table.read("follow", def.follow);
  table.read("stretch", def.stretch);
  table.read("hertz", def.hertz);
  table.read("bank_share", def.bank_share);
  read_angle(table, "field_of_view", def.field_of_view);
  read_angle(table, "boost_widening", def.boost_widening);
  table.finish();
  return def;
}

RailDef read_def(Table& table) {
  RailDef def;
  table.read("throttle", def.throttle);
  table.read("boost_factor", def.boost_factor);
  table.read("kick", def.kick);
  table.read("reset_factor", def.reset_factor);
  table.read("drain_seconds", def.drain_seconds);
  table.read("refill_seconds", def.refill_seconds);
  table.read("axis_rise", def.axis_rise);
  table.read("axis_fall", def.axis_fall);
  table.read("side_speed", def.side_speed);
  table.read("half_width", def.half_width);
  table.read("half_height", def.half_height);
  table.read("softness", def.softness);
  read_angle(table, "bank", def.bank);
  read_angle(table, "full_bank_turn", def.full_bank_turn);
  read_angle(table, "lean", def.lean);
  if (const Value* camera = table.find("camera")) def.camera = read_camera(*camera);
  return def;
}

/// The controls that one input changes. The others stay as they are.
struct RailKeys {
  std::optional<bool> boost, brake;
  std::optional<float> right, up;
  std::optional<double> throttle;

  RailInput over(const RailInput& old) const {
    return {boost.value_or(old.boost), brake.value_or(old.brake), right.value_or(old.right),
            up.value_or(old.up)};
  }

  void apply(World& world, BodyId body) const {
    if (!world.contains(body) || !world.has_rail(body)) return;
    world.set_rail_input(body, over(world.rail_input(body)));
    if (throttle) world.set_rail_throttle(body, *throttle);
  }
};

}  // namespace

void read_rail(const Value& value, std::span<const SceneBody> bodies, SceneData& scene) {
  Table table(value);
  const RailDef def = read_def(table);
  RailPathDef curve;
  const bool has_path = table.read("path", curve.points);
  table.read("closed", curve.closed);
  table.read("up", curve.up);
  double start = 0;
  table.read("start", start);
  table.finish();
  if (curve.closed && !has_path) table.find("closed")->refuse("closed needs a path");

  value.blame([&] {
    require_between(start, -1e15, 1e15, "start");
    // A grid's copies fly in formation, each as far from the first as the grid put it.
    const RailPath path(curve);
    const DVec3 origin = has_path ? scene.world.pose(bodies[0].id).position : DVec3{};
    for (const SceneBody& body : bodies) {
      const DVec3 shift = scene.world.pose(body.id).position - origin;
      scene.world.set_rail(body.id, Rail(def, path.shifted(shift)), start);
    }
  });
}

bool is_rail_input(Table& table) {
  return std::ranges::count_if(std::array{"boost", "brake", "right", "up", "throttle"},
                               [&](const char* key) { return table.find(key) != nullptr; }) > 0;
}

void read_rail_input(const Value& value, Table& table, SceneData& scene) {
  RailKeys controls;
  const Value* name = table.require("body");
  table.read("boost", controls.boost);
  table.read("brake", controls.brake);
  table.read("right", controls.right);
  table.read("up", controls.up);
  table.read("throttle", controls.throttle);
  const std::int64_t step = finish_input(table, scene);

  const SceneData::BodyRange range = scene.body_names.at(*name);
  if (!scene.world.has_rail(scene.bodies[range.first].id)) {
    name->refuse(
        "boost, brake, right, up and throttle are for a body with a [body.rail]; a craft takes "
        "boost "
        "and brake too, and a boat right and throttle");
  }
  value.blame([&] {
    check_rail(controls.over({}));
    check_throttle(controls.throttle.value_or(0));
  });
  scene.script.emplace(step, [controls, range](SceneData& running) {
    for (const SceneBody& body : std::span(running.bodies).subspan(range.first, range.count)) {
      if (running.world.contains(body.id)) controls.apply(running.world, body.id);
    }
  });
}

}  // namespace keel::io
