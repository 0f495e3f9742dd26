// Giving a boat its fittings and orders, and reading them back.
#include <algorithm>

#include "keel/error.h"
#include "water/rig/fitting_out.h"
#include "water/rig/passage.h"

namespace keel::rig {
namespace {

/// Gives each new fitting the state of the old one in its place.
template <class Record>
void carry_over(std::vector<Record>& fresh, const std::vector<Record>& old) {
  for (std::size_t i = 0; i < math::min(fresh.size(), old.size()); ++i) {
    const auto def = fresh[i].def;
    fresh[i] = old[i];
    fresh[i].def = def;
  }
}

/// Copies one field of each of a boat's fittings into the lists of a BoatDef or a BoatStatus.
template <class Lists, class Field>
void list_fittings(const Flotilla& flotilla, const BoatRecord& boat, Lists& lists,
                   const Field& field) {
  for (const auto& record : slice(flotilla.propellers, boat.propellers))
    lists.propellers.push_back(field(record));
  for (const FoilRecord& foil : slice(flotilla.foils, boat.foils)) {
    auto& list = foil.kind == FoilKind::rudder ? lists.rudders
                 : foil.kind == FoilKind::keel ? lists.keels
                                               : lists.hydrofoils;
    list.push_back(field(foil));
  }
  for (const auto& record : slice(flotilla.sails, boat.sails)) lists.sails.push_back(field(record));
  for (const auto& record : slice(flotilla.anchors, boat.anchors))
    lists.anchors.push_back(field(record));
}

}  // namespace

void Flotilla::set(std::uint32_t body, const BoatDef& def, const HullForm& hull, float density) {
  BoatDef whole = def;
  whole.hull = hull;
  check(whole);
  Outfit fresh = fit_out(def, hull, density);
  fresh.boat.body = body;
  if (find(body) != nullptr) {
    const Outfit old = outfit(body);
    fresh.boat.helm = old.boat.helm;
    fresh.boat.orders = old.boat.orders;
    fresh.boat.readings = old.boat.readings;
    fresh.waypoints = old.waypoints;
    carry_over(fresh.propellers, old.propellers);
    carry_over(fresh.sails, old.sails);
    carry_over(fresh.anchors, old.anchors);
    connect(fresh);
  }
  put(fresh);
}

BoatDef Flotilla::def(std::uint32_t body) const {
  const BoatRecord& boat = at(body);
  BoatDef def{.rudder_time = boat.rudder_time,
              .max_heel = boat.max_heel,
              .close_hauled = boat.close_hauled,
              .hull = boat.hull};
  list_fittings(*this, boat, def, [](const auto& record) { return record.def; });
  return def;
}

void Flotilla::set_controls(std::uint32_t body, const BoatControls& controls) {
  check(controls);
  at(body).orders = {controls.throttle,
                     controls.rudder,
                     controls.right,
                     controls.heading.value_or(0),
                     controls.sheet.value_or(0),
                     controls.reef,
                     controls.heading ? 1u : 0u,
                     controls.sheet ? 1u : 0u};
}

BoatControls Flotilla::controls(std::uint32_t body) const {
  const Orders& orders = at(body).orders;
  BoatControls controls{.throttle = orders.throttle,
                        .rudder = orders.rudder,
                        .right = orders.right,
                        .reef = orders.reef};
  if (orders.holds_heading != 0) controls.heading = orders.heading;
  if (orders.sheets_by_hand != 0) controls.sheet = orders.sheet;
  return controls;
}

void Flotilla::set_route(std::uint32_t body, const Route& route) {
  check(route);
  Outfit changed = outfit(body);
  changed.waypoints = route.waypoints;
  HelmRecord& helm = changed.boat.helm;
  helm.radius = route.radius;
  helm.loop = route.loop ? 1 : 0;
  helm.waypoint = helm.on_leg = 0;
  if (route.waypoints.empty()) helm.tack = 0;
  put(changed);
}

Route Flotilla::route(std::uint32_t body) const {
  const BoatRecord& boat = at(body);
  const auto own = slice(waypoints, boat.waypoints);
  return {{own.begin(), own.end()}, boat.helm.loop != 0, boat.helm.radius};
}

void Flotilla::order_anchor(std::uint32_t body, std::size_t anchor, bool down) {
  const auto own = slice(anchors, at(body).anchors);
  if (anchor >= own.size()) {
    throw Error("anchor " + std::to_string(anchor) + " does not exist: the boat has " +
                std::to_string(own.size()) + ", counted from 0");
  }
  own[anchor].down = down ? 1 : 0;
}

BoatStatus Flotilla::status(std::uint32_t body) const {
  const BoatRecord& boat = at(body);
  const Readings& readings = boat.readings;
  const std::uint32_t waypoint_count = boat.waypoints.count;
  BoatStatus status{
      .heading = bearing_of(readings.bow),
      .speed = readings.way.z,
      .leeway = bearing_of({0 - readings.way.x, 0, readings.way.z}),
      .heel = bearing_of({readings.up.x, 0, readings.up.y}),
      .rudder = boat.helm.rudder,
      .planing = readings.planing,
      .apparent_wind = readings.apparent_wind,
      .waypoint = waypoint_count > 0 ? math::min(boat.helm.waypoint, waypoint_count - 1) : 0,
      .arrived = waypoint_count > 0 && boat.helm.waypoint == waypoint_count};
  list_fittings(*this, boat, status, [](const auto& record) { return record.state; });
  return status;
}

}  // namespace keel::rig
