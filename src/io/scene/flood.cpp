#include "io/scene/flood.h"

#include <utility>

namespace keel::io {
namespace {

CompartmentDef read_compartment(const Value& value) {
  CompartmentDef def;
  Table table(value);
  table.read("name", def.name);
  table.read("box", def.box);
  table.read("convex", def.convex);
  table.read("position", def.position);
  table.read_rotation("rotation", def.rotation);
  std::uint32_t count = 1;
  table.read("count", count);
  def.count = count;
  table.read("permeability", def.permeability);
  table.read("open", def.open);
  table.read("clip", def.clip);
  table.read("hollow", def.hollow);
  table.read("water", def.water);
  table.read("fill", def.fill);
  table.finish();
  return def;
}

/// Reads the keys that holes and doors share, as their last.
void finish_opening(Table& table, auto& def) {
  table.read("position", def.position);
  table.read("area", def.area);
  table.read("discharge", def.discharge);
  read_share(table, "open", def.open);
  table.finish();
}

HoleDef read_hole(const Value& value, std::uint32_t index, FloodNames& names) {
  HoleDef def;
  Table table(value);
  const Value *name = table.find("name"), *compartment = table.find("compartment");
  finish_opening(table, def);
  if (compartment != nullptr) def.compartment = names.compartments.at(*compartment);
  names.holes.add(name, index);
  return def;
}

DoorDef read_door(const Value& value, std::uint32_t index, FloodNames& names) {
  DoorDef def;
  Table table(value);
  const Value *name = table.find("name"), *from = table.require("from"), *to = table.require("to");
  finish_opening(table, def);
  def.from = names.compartments.at(*from);
  def.to = names.compartments.at(*to);
  names.doors.add(name, index);
  return def;
}

Pump read_pump(const Value& value, std::uint32_t index, FloodNames& names) {
  Pump pump;
  Table table(value);
  const Value *name = table.find("name"), *from = table.find("from"), *to = table.find("to");
  table.read("rate", pump.rate);
  read_share(table, "power", pump.power);
  table.finish();
  if (from == nullptr && to == nullptr) value.refuse("a pump needs a compartment in from or to");
  pump.from = from != nullptr ? names.compartments.at(*from) : outboard;
  pump.to = to != nullptr ? names.compartments.at(*to) : outboard;
  names.pumps.add(name, index);
  return pump;
}

/// If a ship is refused, this finds the line by trying its compartments one more at a time.
void set_compartments(const FloodTables& tables, FloodDef def, BodyId body, World& world) {
  try {
    return world.set_flood(body, def);
  } catch (const Error&) {
    const std::vector<CompartmentDef> all = std::exchange(def.compartments, {});
    const Value& first = tables.rules != nullptr ? *tables.rules : tables.compartments.front();
    first.blame([&] { world.set_flood(body, def); });
    for (std::size_t i = 0; i < all.size(); ++i) {
      def.compartments.push_back(all[i]);
      tables.compartments[i].blame([&] { world.set_flood(body, def); });
    }
  }
}

}  // namespace

bool read_share(Table& table, std::string_view key, float& into) {
  const Value* value = table.find(key);
  if (value == nullptr) return false;
  const bool* flag = std::get_if<bool>(&value->data);
  into = flag == nullptr ? value->as<float>() : *flag ? 1.0f : 0.0f;
  return true;
}

void read_flood(const FloodTables& tables, std::span<const SceneBody> copies, SceneData& scene) {
  if (tables.compartments.empty()) {
    if (!tables.holes.empty())
      tables.holes[0].refuse("the hole is in no compartment: its body has no [[body.compartment]]");
    for (const auto list : {tables.doors, tables.pumps}) {
      if (!list.empty()) list[0].refuse("a " + list[0].key + " needs a [[body.compartment]]");
    }
    if (tables.rules == nullptr) return;
  }
  FloodDef def;
  if (tables.rules != nullptr) {
    Table table(*tables.rules);
    table.read("automatic_holes", def.automatic_holes);
    table.read("max_holes", def.max_holes);
    table.read("plating", def.plating);
    table.finish();
  }
  for (const Value& value : tables.compartments)
    def.compartments.push_back(read_compartment(value));
  set_compartments(tables, def, copies[0].id, scene.world);

  // Each fitting is tried on a copy, so that a refusal has its own line.
  Flood trial = scene.world.flood(copies[0].id);
  const auto names = std::make_shared<FloodNames>();
  std::uint32_t next = 0;
  for (std::size_t i = 0; i < def.compartments.size(); ++i) {
    for (std::size_t k = 0; k < def.compartments[i].count; ++k, ++next) {
      if (!trial.name(next).empty())
        names->compartments.add(trial.name(next), next, tables.compartments[i]);
    }
  }
  const auto read_all = [&](std::span<const Value> values, auto& defs, auto read, auto add) {
    for (const Value& value : values) {
      defs.push_back(read(value, static_cast<std::uint32_t>(defs.size()), *names));
      value.blame([&] { (trial.*add)(defs.back()); });
    }
  };
  read_all(tables.holes, def.holes, read_hole, &Flood::add_hole);
  read_all(tables.doors, def.doors, read_door, &Flood::add_door);
  read_all(tables.pumps, def.pumps, read_pump, &Flood::add_pump);
  for (const SceneBody& body : copies) {
    scene.world.set_flood(body.id, def);
    scene.flood_names[body.id] = names;
  }
}

}  // namespace keel::io
