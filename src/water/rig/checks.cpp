#include "core/checks.h"

#include "water/rig/fitting_out.h"

namespace keel::rig {
namespace {

// Far beyond real use, and low enough that floats cannot overflow.
constexpr double max_size = 1e4, max_effort = 1e12;
constexpr double min_size = 1e-4;

void check_place(const Vec3& position) {
  if (position != usual_place) require_within(to_double(position), 1e6, "position");
}

/// Zero leaves it to be worked out.
void check_size(float size, std::string_view name) {
  if (size != 0) require_between(size, min_size, max_size, name);
}

void check_area(float area) {
  require_positive(area, "area");
  require_between(area, min_size * min_size, max_size * max_size, "area");
}

void check(const HullForm& hull) {
  require_within(to_double(hull.stern), 1e6, "stern");
  require_between(hull.length, min_size, max_size, "length");
  require_between(hull.beam, 0, max_size, "beam");
  require_between(hull.draft, min_size * min_size, max_size, "draft");
  require_between(hull.freeboard, 0, max_size, "freeboard");
  require_positive(hull.volume, "volume");
  require_between(hull.volume, 0, max_effort, "volume");
  require_between(hull.planing_beam, 0, max_size, "planing_beam");
  require_between(hull.planing_draft, -max_size, max_size, "planing_draft");
  require_between(hull.deadrise, 0, 1, "deadrise");
}

template <class Fitting, class... Kind>
void check_each(const std::vector<Fitting>& fittings, const std::string& name, Kind... kind) {
  if (fittings.size() > max_fittings)
    throw Error("a boat has at most " + std::to_string(max_fittings) + " " + name + "s");
  for (std::size_t i = 0; i < fittings.size(); ++i) {
    try {
      rig::check(fittings[i], kind...);
    } catch (const Error& error) {
      throw Error(name + " " + std::to_string(i) + ": " + error.what());
    }
  }
}

}  // namespace

void check(const Propeller& propeller) {
  require_between(propeller.power, 0, max_effort, "power");
  require_between(propeller.thrust, 0, max_effort, "thrust");
  if ((propeller.power > 0) == (propeller.thrust > 0))
    throw Error("a propeller needs a power or a thrust, and not both");
  check_place(propeller.position);
  require_direction(propeller.direction, "direction");
  require_between(length(propeller.direction), 1e-6, 1e6, "direction's length");
  check_size(propeller.diameter, "diameter");
  require_between(propeller.efficiency, 0.01, 1, "efficiency");
  require_between(propeller.astern, 0, 1, "astern");
  require_between(propeller.max_angle, 0, static_cast<float>(pi / 2), "max_angle");
  check_size(propeller.spool_time, "spool_time");
}

void check(const Foil& foil, FoilKind kind) {
  check_area(foil.area);
  check_place(foil.position);
  if (kind == FoilKind::hydrofoil && foil.position == usual_place)
    throw Error("a hydrofoil needs a position");
  check_size(foil.span, "span");
  checked_rotation(foil.rotation, "rotation");
  require_between(foil.incidence, -pi / 2, pi / 2, "incidence");
  require_between(foil.max_angle, 0, static_cast<float>(pi / 2), "max_angle");
  check_size(foil.ride_depth, "ride_depth");
  if (kind != FoilKind::hydrofoil && foil.ride_depth > 0)
    throw Error("ride_depth is only for a hydrofoil");
}

void check(const Sail& sail) {
  check_area(sail.area);
  check_place(sail.position);
  check_size(sail.height, "height");
  require_between(sail.max_angle, 0, static_cast<float>(pi / 2), "max_angle");
  require_between(sail.min_angle, 0, sail.max_angle, "min_angle");
}

void check(const Anchor& anchor) {
  check_place(anchor.position);
  require_between(anchor.holding, 0, max_effort, "holding");
  check_size(anchor.rode, "rode");
  require_between(anchor.scope, 1.5, 100, "scope");
  require_between(anchor.winch_speed, 1e-3, 100, "winch_speed");
}

void check(const BoatControls& controls) {
  require_between(controls.throttle, -1, 1, "throttle");
  require_between(controls.rudder, -1, 1, "rudder");
  require_between(controls.right, -1, 1, "right");
  require_between(controls.heading.value_or(0), -1000, 1000, "heading");
  require_between(controls.sheet.value_or(0), 0, 1, "sheet");
  require_between(controls.reef, 0, 1, "reef");
}

void check(const Route& route) {
  if (route.waypoints.size() > max_waypoints)
    throw Error("waypoints must number at most " + std::to_string(max_waypoints));
  for (const DVec3& waypoint : route.waypoints) require_within(waypoint, 1e15, "waypoints");
  require_between(route.radius, 0, 1e6, "radius");
}

void check(const BoatDef& def) {
  check_each(def.propellers, "propeller");
  check_each(def.rudders, "rudder", FoilKind::rudder);
  check_each(def.keels, "keel", FoilKind::keel);
  check_each(def.hydrofoils, "hydrofoil", FoilKind::hydrofoil);
  check_each(def.sails, "sail");
  check_each(def.anchors, "anchor");
  check_size(def.rudder_time, "rudder_time");
  require_between(def.max_heel, 0.01, static_cast<float>(pi / 2), "max_heel");
  require_between(def.close_hauled, 0.1, 1.5, "close_hauled");
  if (def.hull) check(*def.hull);
}

}  // namespace keel::rig
