// Thrusters and fuel stay with their piece.
#include <algorithm>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"
#include "world/handover.h"

namespace keel {
namespace {

/// One that has gone keeps its place in the list, so that the others keep their numbers.
bool is_gone(const Thruster& thruster) {
  return thruster.force == 0 && thruster.reverse_force == 0;
}

void take_off(Thruster& thruster) {
  thruster = {.position = thruster.position, .direction = thruster.direction, .health = 0};
}

/// A body that was no craft becomes one that drifts, until the game gives it orders.
void fit_craft(WorldImpl& world, std::uint32_t body, const CraftDef& def) {
  CraftSet& set = world.state.craft;
  const Inertial& inertial = world.state.inertials[body];
  const bool is_new = !set.fleet.contains(body);
  set.fleet.fit(body, def, {inertial.mass, inertial.inertia});
  set_tank(set, body, def.fuel);
  if (is_new) set.fleet.set_controls(body, {.piloting = Piloting::off});
}

/// Returns a craft of the thrusters that go, in their new frame, with their share of the fuel.
CraftDef part_with(WorldImpl& world, const Handover& handover) {
  CraftSet& set = world.state.craft;
  flight::Fleet& fleet = set.fleet;
  CraftDef gone = fleet.def(handover.from);
  gone.thrusters.clear();
  for (Thruster& thruster : fleet.own(fleet.thrusters, fleet.places[handover.from])) {
    if (is_gone(thruster) || !handover.goes(thruster.position)) continue;
    gone.thrusters.push_back(thruster);
    gone.thrusters.back().position = handover.carry(thruster.position);
    gone.thrusters.back().direction = rotate(handover.frame.rotation, thruster.direction);
    take_off(thruster);
  }
  if (!gone.fuel) return gone;
  const double left = *gone.fuel * (1 - handover.share);
  fleet.set_fuel(handover.from, math::max(left, 0.0));
  std::ranges::find(set.tanks, handover.from, &Tank::body)->weighed *= 1 - handover.share;
  gone.fuel = *gone.fuel - left;
  return gone;
}

}  // namespace

void hand_over_craft(WorldImpl& world, const Handover& handover) {
  const flight::Fleet& fleet = world.state.craft.fleet;
  if (!fleet.contains(handover.from)) return;
  const CraftDef gone = part_with(world, handover);
  if (gone.thrusters.empty()) return;
  if (!fleet.contains(handover.to)) return fit_craft(world, handover.to, gone);
  CraftDef def = fleet.def(handover.to);
  while (!def.thrusters.empty() && is_gone(def.thrusters.back())) def.thrusters.pop_back();
  def.thrusters.insert(def.thrusters.end(), gone.thrusters.begin(), gone.thrusters.end());
  if (def.fuel && gone.fuel) def.fuel = *def.fuel + *gone.fuel;
  fit_craft(world, handover.to, def);
}

void lose_thrusters(WorldImpl& world, std::uint32_t part) {
  WorldState& state = world.state;
  const std::uint32_t body = state.parts[part].body;
  flight::Fleet& fleet = state.craft.fleet;
  if (!fleet.contains(body)) return;
  const Aabb box = box_of(state, state.parts[part]);
  const Aabb near = widened(box, norm(box.high - box.low));
  for (Thruster& thruster : fleet.own(fleet.thrusters, fleet.places[body])) {
    const Vec3& point = thruster.position;
    if (meet(near, {point, point}) && part_at(state, body, point) == part) take_off(thruster);
  }
}

void stow_craft(WorldImpl& world, std::uint32_t host, std::uint32_t guest, std::uint32_t berth) {
  WorldState& state = world.state;
  const flight::Fleet& fleet = state.craft.fleet;
  if (!fleet.contains(guest)) return;
  const std::size_t own = fleet.thruster_settings(guest).size();
  const std::size_t hosts = fleet.contains(host) ? fleet.thruster_settings(host).size() : 0;
  if (state.bodies[host].type == BodyType::dynamic && own > 0 && own + hosts <= max_thrusters &&
      (hosts > 0 || !fleet.contains(host)))
    return;
  const Inertial& inertial = state.inertials[guest];
  state.damage.stowed.fit(berth, fleet.def(guest), {inertial.mass, inertial.inertia});
  forget_craft(world, guest);
}

void unstow_craft(WorldImpl& world, std::uint32_t guest, std::uint32_t berth) {
  flight::Fleet& stowed = world.state.damage.stowed;
  if (!stowed.contains(berth)) return;
  fit_craft(world, guest, stowed.def(berth));
  stowed.remove(berth);
}

}  // namespace keel
