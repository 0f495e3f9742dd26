// A boat's orders, at the start or in an [[input]], and the water's multipliers.
#include "io/scene/boat.h"
#include "water/rig/fitting_out.h"
#include "water/scales.h"

namespace keel::io {
namespace {

/// Has the script do something to each body that an input names, if it is still there.
template <class Action>
void schedule_for_each(std::int64_t step, SceneData::BodyRange range, SceneData& scene,
                       const Action& action) {
  scene.script.emplace(step, [range, action](SceneData& running) {
    for (const SceneBody& body : std::span(running.bodies).subspan(range.first, range.count)) {
      if (running.world.contains(body.id)) action(running.world, body.id);
    }
  });
}

}  // namespace

BoatOrders::BoatOrders(Table& table) {
  given_ += table.read("throttle", throttle_);
  given_ += table.read("rudder", rudder_);
  given_ += table.read("right", right_);
  given_ += table.read("reef", reef_);
  if (float heading = 0; table.read_angle("heading", heading)) heading_ = heading;
  if (const Value* sheet = table.find("sheet")) {
    const auto* word = std::get_if<std::string>(&sheet->data);
    if (word != nullptr && *word != "auto") sheet->must_be("a number from 0 to 1, or \"auto\"");
    trims_itself_ = word != nullptr;
    if (!trims_itself_) sheet_ = sheet->as<float>();
    ++given_;
  }

  Route route;
  if (table.read("waypoints", route.waypoints)) {
    table.read("loop", route.loop);
    table.read("radius", route.radius);
    route_ = route;
    if (rudder_ || heading_)
      table.find("waypoints")->refuse("give waypoints, a heading or a rudder, and only one");
  }
  if (rudder_ && heading_)
    table.find("rudder")->refuse("give waypoints, a heading or a rudder, and only one");

  if (bool down = false; table.find("anchor") != nullptr) {
    table.read_choice("anchor", down, {{"drop", true}, {"weigh", false}});
    anchor_down_ = down;
    table.read("anchor_index", anchor_index_);
  }
  given_ += heading_ || route_ || anchor_down_;
}

BoatControls BoatOrders::over(BoatControls controls) const {
  controls.throttle = throttle_.value_or(controls.throttle);
  controls.rudder = rudder_.value_or(controls.rudder);
  controls.right = right_.value_or(controls.right);
  controls.reef = reef_.value_or(controls.reef);
  if (rudder_ || heading_) controls.heading = heading_;
  if (sheet_ || trims_itself_) controls.sheet = sheet_;
  return controls;
}

void BoatOrders::check(const Value& place, const World& world, BodyId body) const {
  place.blame([&] {
    rig::check(over({}));
    if (route_) rig::check(*route_);
    const std::size_t anchors = world.boat(body).anchors.size();
    if (anchor_down_ && anchors == 0) throw Error("anchor needs a [[body.anchor]] on the boat");
    if (anchor_index_ && *anchor_index_ >= anchors)
      throw Error("anchor_index must be below " + std::to_string(anchors) +
                  ", as it counts from 0");
  });
}

void BoatOrders::give(World& world, BodyId body) const {
  if (!world.has_boat(body)) return;
  world.set_boat_controls(body, over(world.boat_controls(body)));
  if (route_ || rudder_ || heading_) world.set_route(body, route_.value_or(Route{}));
  if (!anchor_down_) return;
  // It may have lost some since the scene was read.
  for (std::size_t i = world.boat(body).anchors.size(); i-- > 0;) {
    if (anchor_index_.value_or(i) != i) continue;
    *anchor_down_ ? world.drop_anchor(body, i) : world.weigh_anchor(body, i);
  }
}

bool read_boat_input(const Value& value, Table& table, SceneData& scene) {
  const Value* name = table.find("body");
  if (name == nullptr) return false;
  const SceneData::BodyRange range = scene.body_names.at(*name);
  const BodyId first = scene.bodies[range.first].id;
  if (!scene.world.has_boat(first)) return false;
  const BoatOrders orders(table);
  if (orders.empty()) return false;
  for (const char* key : {"force", "impulse", "angular_impulse", "water"}) {
    if (const Value* other = table.find(key))
      other->refuse(other->key + " needs an input of its own, apart from a boat's orders");
  }
  const std::int64_t step = finish_input(table, scene);
  orders.check(value, scene.world, first);
  schedule_for_each(step, range, scene,
                    [orders](World& world, BodyId body) { orders.give(world, body); });
  return true;
}

WaterScales read_water_scales(const Value& value, WaterScales scales) {
  Table table(value);
  table.read("buoyancy", scales.buoyancy);
  table.read("drag", scales.drag);
  table.read("friction", scales.friction);
  table.read("added_mass", scales.added_mass);
  table.read("wave_damping", scales.wave_damping);
  table.read("slamming", scales.slamming);
  table.read("righting", scales.righting);
  table.read("leeway", scales.leeway);
  table.read("sail_power", scales.sail_power);
  table.read("flood_rate", scales.flood_rate);
  table.read("wake", scales.wake);
  table.finish();
  value.blame([&] { check_water_scales(scales); });
  return scales;
}

bool read_water_input(Table& table, SceneData& scene) {
  const Value* water = table.find("water");
  if (water == nullptr) return false;
  const Value* name = table.require("body");
  const std::int64_t step = finish_input(table, scene);
  read_water_scales(*water);
  schedule_for_each(
      step, scene.body_names.at(*name), scene, [changes = *water](World& world, BodyId body) {
        world.set_water_scales(body, read_water_scales(changes, world.water_scales(body)));
      });
  return true;
}

}  // namespace keel::io
