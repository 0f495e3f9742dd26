// [body.boat] and its fittings.
#include "io/scene/boat.h"

#include "water/rig/fitting_out.h"

namespace keel::io {
namespace {

void read_keys(Table& table, Propeller& propeller) {
  table.read("power", propeller.power);
  table.read("thrust", propeller.thrust);
  table.read("direction", propeller.direction);
  table.read("diameter", propeller.diameter);
  table.read("efficiency", propeller.efficiency);
  table.read("astern", propeller.astern);
  table.read_angle("max_angle", propeller.max_angle);
  table.read("spool_time", propeller.spool_time);
}

void read_keys(Table& table, Foil& foil) {
  if (const Value* area = table.require("area")) foil.area = area->as<float>();
  table.read("span", foil.span);
  table.read_rotation("rotation", foil.rotation);
  table.read_angle("incidence", foil.incidence);
  table.read_angle("max_angle", foil.max_angle);
  table.read("ride_depth", foil.ride_depth);
}

void read_keys(Table& table, Sail& sail) {
  if (const Value* area = table.require("area")) sail.area = area->as<float>();
  table.read("height", sail.height);
  table.read_angle("min_angle", sail.min_angle);
  table.read_angle("max_angle", sail.max_angle);
}

void read_keys(Table& table, Anchor& anchor) {
  table.read("holding", anchor.holding);
  table.read("rode", anchor.rode);
  table.read("scope", anchor.scope);
  table.read("winch_speed", anchor.winch_speed);
}

template <class Fitting, class... Kind>
void read_fittings(std::span<const Value> values, std::vector<Fitting>& fittings, Kind... kind) {
  for (const Value& value : values) {
    Fitting& fitting = fittings.emplace_back();
    Table table(value);
    table.read("position", fitting.position);
    read_keys(table, fitting);
    table.finish();
    value.blame([&] { rig::check(fitting, kind...); });
  }
}

}  // namespace

BoatTables::BoatTables(Table& body)
    : boat(body.find("boat")),
      propellers(body.list("propeller")),
      rudders(body.list("rudder")),
      keels(body.list("keel")),
      hydrofoils(body.list("hydrofoil")),
      sails(body.list("sail")),
      anchors(body.list("anchor")) {}

void read_boat(const Value& body, const BoatTables& tables, std::span<const SceneBody> copies,
               SceneData& scene) {
  BoatDef def;
  read_fittings(tables.propellers, def.propellers);
  read_fittings(tables.rudders, def.rudders, rig::FoilKind::rudder);
  read_fittings(tables.keels, def.keels, rig::FoilKind::keel);
  read_fittings(tables.hydrofoils, def.hydrofoils, rig::FoilKind::hydrofoil);
  read_fittings(tables.sails, def.sails);
  read_fittings(tables.anchors, def.anchors);
  const bool bare = def.propellers.empty() && def.rudders.empty() && def.keels.empty() &&
                    def.hydrofoils.empty() && def.sails.empty() && def.anchors.empty();
  if (tables.boat == nullptr && bare) return;

  std::optional<BoatOrders> orders;
  if (tables.boat != nullptr) {
    Table table(*tables.boat);
    table.read("rudder_time", def.rudder_time);
    table.read_angle("max_heel", def.max_heel);
    table.read_angle("close_hauled", def.close_hauled);
    orders.emplace(table);
    table.finish();
  }
  const Value& place = tables.boat != nullptr ? *tables.boat : body;
  World& world = scene.world;
  if (world.sea() == nullptr) place.refuse("a boat needs a [sea]");
  for (const SceneBody& copy : copies) {
    place.blame([&] { world.set_boat(copy.id, def); });
    def.hull = world.boat(copy.id).hull;  // The copies are alike.
  }
  if (!orders) return;
  orders->check(place, world, copies[0].id);
  for (const SceneBody& copy : copies) orders->give(world, copy.id);
}

}  // namespace keel::io
