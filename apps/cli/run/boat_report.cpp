#include "run/boat_report.h"

#include <fmt/format.h>

#include <cmath>

namespace keel::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr double knot = 1852.0 / 3600;

const char* name_of(AnchorPhase phase) {
  constexpr const char* names[] = {"stowed",  "falling",  "hanging",
                                   "holding", "dragging", "weighing"};
  return names[static_cast<int>(phase)];
}

template <class T>
Json json_of(const Vector3<T>& v) {
  return {v.x, v.y, v.z};
}

Json json_of(const PropellerState& state) {
  return {{"throttle", state.throttle},
          {"angle", state.angle},
          {"thrust", state.thrust},
          {"wash", state.wash},
          {"immersion", state.immersion}};
}

Json json_of(const FoilState& state) {
  return {{"angle", state.angle},
          {"attack", state.attack},
          {"stall", state.stall},
          {"immersion", state.immersion},
          {"force", json_of(state.force)}};
}

Json json_of(const SailState& state) {
  return {{"boom", state.boom}, {"reef", state.reef},   {"attack", state.attack},
          {"fill", state.fill}, {"stall", state.stall}, {"force", json_of(state.force)}};
}

Json json_of(const AnchorState& state) {
  return {{"phase", name_of(state.phase)},
          {"position", json_of(state.position)},
          {"rode", state.rode},
          {"tension", state.tension},
          {"depth", state.depth}};
}

template <class State>
Json json_of(const std::vector<State>& states) {
  Json list = Json::array();
  for (const State& state : states) list.push_back(json_of(state));
  return list;
}

}  // namespace

Json boat_json(const BoatStatus& status) {
  return {{"heading", status.heading},
          {"speed", status.speed},
          {"leeway", status.leeway},
          {"heel", status.heel},
          {"rudder", status.rudder},
          {"planing", status.planing},
          {"apparent_wind", json_of(status.apparent_wind)},
          {"waypoint", status.waypoint},
          {"arrived", status.arrived},
          {"propellers", json_of(status.propellers)},
          {"rudders", json_of(status.rudders)},
          {"keels", json_of(status.keels)},
          {"hydrofoils", json_of(status.hydrofoils)},
          {"sails", json_of(status.sails)},
          {"anchors", json_of(status.anchors)}};
}

std::string describe_boat(const BoatStatus& status) {
  std::string text = fmt::format("makes {:.1f} knots{}, heading {}°", std::abs(status.speed) / knot,
                                 status.speed < -0.05 * knot ? " astern" : "",
                                 std::lround(status.heading / degree));
  if (status.planing > 0.5f) text += ", on the plane";
  if (status.arrived) text += ", at the end of its route";
  for (const AnchorState& anchor : status.anchors) {
    if (anchor.phase != AnchorPhase::stowed)
      text += fmt::format(", anchor {}", name_of(anchor.phase));
  }
  return text;
}

}  // namespace keel::cli
