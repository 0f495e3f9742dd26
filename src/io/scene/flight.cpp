// [body.flight] and [[body.thruster]], and the inputs that fly them.
#include <algorithm>
#include <functional>
#include <optional>

#include "flight/allocation/rig.h"
#include "flight/fleet.h"
#include "io/scene/scene_data.h"

namespace keel::io {
namespace {

/// One number for all six ways, or a table of axes, each a number or [negative, positive].
AxisLimits read_limits(const Value& value) {
  AxisLimits limits;
  if (!std::holds_alternative<Value::Entries>(value.data)) {
    if (std::holds_alternative<Value::List>(value.data))
      value.must_be("a number, or a table such as { x = [NEGATIVE, POSITIVE], y = ..., z = ... }");
    const auto all = value.as<float>();
    return {{all, all, all}, {all, all, all}};
  }
  Table table(value);
  for (int axis = 0; axis < 3; ++axis) {
    const Value* ends = table.find(std::string_view("xyz").substr(axis, 1));
    if (ends == nullptr) continue;
    const bool pair = std::holds_alternative<Value::List>(ends->data);
    limits.negative[axis] = (pair ? ends->items(2)[0] : *ends).as<float>();
    limits.positive[axis] = (pair ? ends->items(2)[1] : *ends).as<float>();
  }
  table.finish();
  return limits;
}

Thruster read_thruster(const Value& value) {
  Thruster thruster;
  Table table(value);
  table.read("position", thruster.position);
  table.read("direction", thruster.direction);
  if (const Value* force = table.require("force")) thruster.force = force->as<float>();
  table.read("reverse_force", thruster.reverse_force);
  table.read_angle("gimbal", thruster.gimbal);
  table.read("spool_time", thruster.spool_time);
  table.read("exhaust_speed", thruster.exhaust_speed);
  table.read("boost_factor", thruster.boost_factor);
  table.read("health", thruster.health);
  table.finish();
  value.blame([&] { return flight::checked_thrusters({&thruster, 1}); });
  return thruster;
}

void read_def(Table& table, CraftDef& def) {
  if (const Value* thrust = table.find("thrust")) def.thrust = read_limits(*thrust);
  table.read_choice("envelope", def.envelope,
                    {{"box", EnvelopeShape::box}, {"ellipsoid", EnvelopeShape::ellipsoid}});
  if (const Value* torque = table.find("torque")) def.torque = read_limits(*torque);
  table.read("exhaust_speed", def.exhaust_speed);
  table.read("boost_factor", def.boost_factor);
  if (const Value* limit = table.find("g_limit")) def.g_limit = read_limits(*limit);
  table.read("fuel", def.fuel);
  table.read("burn_seconds", def.burn_seconds);
  table.read("cool_seconds", def.cool_seconds);
}

/// The controls that one table changes. The others stay as they are.
class ControlEdits {
 public:
  ControlEdits(Table& table, const SceneData& scene) {
    using enum FlightMode;
    using enum Piloting;
    FlightControls read;
    table.read_choice("mode", read.mode,
                      {{name_of(least_drift), least_drift},
                       {name_of(max_thrust), max_thrust},
                       {name_of(stable), stable},
                       {name_of(anti_drift), anti_drift}});
    if (table.find("mode") != nullptr) set(&FlightControls::mode, read.mode);
    table.read_choice("piloting", read.piloting,
                      {{"coupled", coupled},
                       {"decoupled", decoupled},
                       {"hover", hover},
                       {"match", match},
                       {"arrive", arrive},
                       {"dock", dock},
                       {"off", off}});
    if (table.find("piloting") != nullptr) set(&FlightControls::piloting, read.piloting);
    take(table, "velocity", &FlightControls::velocity);
    take(table, "strafe", &FlightControls::strafe);
    take(table, "speed_limit", &FlightControls::speed_limit);
    take(table, "brake", &FlightControls::brake);
    take(table, "steer", &FlightControls::steer);
    take(table, "boost", &FlightControls::boost);
    take(table, "spin", &FlightControls::spin);
    take(table, "spin_limit", &FlightControls::spin_limit);
    take(table, "position", &FlightControls::position);
    take(table, "approach", &FlightControls::approach);
    Quat attitude;
    table.read_rotation("attitude", attitude);
    if (table.find("attitude") != nullptr || table.find("attitude_deg") != nullptr) {
      set(&FlightControls::attitude, std::optional(attitude));
    } else if (table.find("spin") != nullptr) {  // Taking the stick gives up an attitude.
      set(&FlightControls::attitude, std::optional<Quat>());
    }
    if (const Value* name = table.find("target")) {
      target_ = name->as<std::string>().empty() ? BodyId{} : find_body(name, scene);
      set(&FlightControls::target, target_);
    }
  }

  bool empty() const { return edits_.empty(); }
  BodyId target() const { return target_; }

  FlightControls over(FlightControls controls) const {
    for (const auto& edit : edits_) edit(controls);
    return controls;
  }

 private:
  template <class T>
  void set(T FlightControls::* field, const T& value) {
    edits_.emplace_back([field, value](FlightControls& controls) { controls.*field = value; });
  }

  template <class T>
  void take(Table& table, std::string_view key, T FlightControls::* field) {
    if (const Value* value = table.find(key)) set(field, value->as<T>());
  }

  std::vector<std::function<void(FlightControls&)>> edits_;
  BodyId target_{};
};

struct FlightInput {
  ControlEdits controls;
  std::optional<double> fuel{};
  std::optional<std::uint32_t> thruster{};
  std::optional<float> health{};

  void apply(World& world, BodyId body) const {
    if (!world.contains(body) || !world.has_craft(body)) return;
    if (!controls.target() || world.contains(controls.target()))
      world.set_controls(body, controls.over(world.controls(body)));
    if (fuel) world.set_fuel(body, *fuel);
    if (thruster) world.set_thruster_health(body, *thruster, *health);
  }
};

}  // namespace

void read_flight(const Value& body, std::span<const SceneBody> copies, SceneData& scene) {
  Table own(body);
  const Value* flight = own.find("flight");
  CraftDef def;
  for (const Value& thruster : own.list("thruster"))
    def.thrusters.push_back(read_thruster(thruster));
  if (flight == nullptr && def.thrusters.empty()) return;

  FlightControls controls;
  if (flight != nullptr) {
    Table table(*flight);
    read_def(table, def);
    controls = ControlEdits(table, scene).over({});
    table.finish();
  }
  (flight != nullptr ? *flight : body).blame([&] {
    for (const SceneBody& copy : copies) {
      scene.world.set_craft(copy.id, def);
      scene.world.set_controls(copy.id, controls);
    }
  });
}

bool is_flight_input(Table& table, const SceneData& scene) {
  const Value* name = table.find("body");
  return name != nullptr &&
         scene.world.has_craft(scene.bodies[scene.body_names.at(*name).first].id);
}

bool read_flight_input(const Value& value, Table& table, SceneData& scene) {
  FlightInput input{ControlEdits(table, scene)};
  table.read("fuel", input.fuel);
  table.read("thruster", input.thruster);
  table.read("health", input.health);
  if (input.controls.empty() && !input.fuel && !input.thruster && !input.health) return false;
  for (const char* key : {"force", "impulse", "angular_impulse"}) {
    if (const Value* push = table.find(key))
      push->refuse(push->key + " needs an input of its own, apart from a craft's controls");
  }
  const std::int64_t step = finish_input(table, scene);
  if (input.thruster.has_value() != input.health.has_value())
    value.refuse("thruster and health go together");

  // Trying it on a copy of the first craft refuses now what would be refused in mid-run.
  const SceneData::BodyRange range = scene.body_names.at(*table.find("body"));
  const auto copies = std::span(scene.bodies).subspan(range.first, range.count);
  value.blame([&] {
    if (std::ranges::count(copies, input.controls.target(), &SceneBody::id) > 0)
      throw Error("target must be another body than the craft");
    World trial({.threads = 1});
    const BodyId stand_in = trial.add_body(
        {.shape = trial.add_shape(Sphere{1}), .mass = scene.world.mass(copies[0].id)});
    trial.set_craft(stand_in, scene.world.craft(copies[0].id));
    flight::checked(input.controls.over({}));
    if (input.fuel) trial.set_fuel(stand_in, *input.fuel);
    if (input.thruster) trial.set_thruster_health(stand_in, *input.thruster, *input.health);
  });
  scene.script.emplace(step, [input, range](SceneData& running) {
    for (const SceneBody& body : std::span(running.bodies).subspan(range.first, range.count)) {
      if (running.world.contains(body.id)) input.apply(running.world, body.id);
    }
  });
  return true;
}

}  // namespace keel::io
