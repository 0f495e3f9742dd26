// The inputs that work doors, pumps and patches, and that add water.
#include <optional>

#include "io/scene/flood.h"

namespace keel::io {
namespace {

struct FloodOrder {
  std::optional<std::uint32_t> compartment, hole, door, pump;
  std::optional<float> open, power;
  std::optional<double> add_water;
  std::optional<bool> patch;

  /// What has broken off may have lost its index since.
  bool fits(const Flood& flood) const {
    const auto within = [](const auto& index, std::size_t count) {
      return !index || *index < count;
    };
    return within(compartment, flood.compartment_count()) && within(hole, flood.holes().size()) &&
           within(door, flood.doors().size()) && within(pump, flood.pumps().size());
  }

  void apply(Flood& flood) const {
    if (door) flood.set_door(*door, *open);
    if (pump) flood.set_pump(*pump, *power);
    if (hole && open) flood.set_hole(*hole, *open);
    if (add_water) flood.add_water(*compartment, *add_water);
    for (std::uint32_t i = 0; patch && i < flood.holes().size(); ++i) {
      const std::uint32_t its = flood.holes()[i].compartment;
      if (hole.value_or(i) == i && compartment.value_or(its) == its)
        flood.set_hole(i, *patch ? 0 : 1);
    }
  }
};

void require_complete(const FloodOrder& order, const Value& value) {
  const int subjects = int{order.compartment.has_value()} + int{order.hole.has_value()} +
                       int{order.door.has_value()} + int{order.pump.has_value()};
  if (subjects > 1) value.refuse("an input is for one compartment, hole, door or pump");
  if (order.door && (!order.open || order.patch)) value.refuse("a door takes open");
  if (order.pump && (!order.power || order.patch)) value.refuse("a pump takes power");
  if (order.hole && order.open.has_value() == order.patch.has_value())
    value.refuse("a hole takes open or patch");
  if (order.compartment && !order.add_water && !order.patch)
    value.refuse("a compartment takes add_water or patch");
  if (order.open && !order.door && !order.hole) value.refuse("open needs a door or a hole");
  if (order.power && !order.pump) value.refuse("power needs a pump");
  if (order.add_water && !order.compartment) value.refuse("add_water needs a compartment");
}

}  // namespace

bool read_flood_input(const Value& value, Table& table, SceneData& scene) {
  const Value *compartment = table.find("compartment"), *hole = table.find("hole");
  const Value *door = table.find("door"), *pump = table.find("pump");
  FloodOrder order;
  table.read("patch", order.patch);
  table.read("add_water", order.add_water);
  if (!compartment && !hole && !door && !pump && !order.patch && !order.add_water) return false;
  const Value* name = table.require("body");
  if (float share = 0; read_share(table, "open", share)) order.open = share;
  if (float share = 0; read_share(table, "power", share)) order.power = share;
  const std::int64_t step = finish_input(table, scene);

  const SceneData::BodyRange range = scene.body_names.at(*name);
  const BodyId first = scene.bodies[range.first].id;
  if (!scene.flood_names.contains(first)) name->refuse("this body has no [[body.compartment]]");
  const FloodNames& names = *scene.flood_names.at(first);
  if (compartment != nullptr) order.compartment = names.compartments.at(*compartment);
  if (hole != nullptr) order.hole = names.holes.at(*hole);
  if (door != nullptr) order.door = names.doors.at(*door);
  if (pump != nullptr) order.pump = names.pumps.at(*pump);
  require_complete(order, value);
  Flood trial = scene.world.flood(first);
  value.blame([&] { order.apply(trial); });

  scene.script.emplace(step, [order, range](SceneData& running) {
    for (const SceneBody& body : std::span(running.bodies).subspan(range.first, range.count)) {
      World& world = running.world;
      if (world.contains(body.id) && world.has_flood(body.id) && order.fits(world.flood(body.id)))
        order.apply(world.edit_flood(body.id));
    }
  });
  return true;
}

}  // namespace keel::io
