// Making bodies into craft, and the fuel that they carry.
#include <algorithm>

#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// Fuel may be at most this share of a body's mass.
constexpr double fullest = 0.999;

std::uint32_t craft_key(const WorldState& state, BodyId body) {
  const std::uint32_t index = state.index_of(body);
  if (!state.craft.fleet.contains(index))
    throw Error("the body is not a craft; give it thrust with set_craft first");
  return index;
}

auto tank_place(CraftSet& set, std::uint32_t body) {
  return std::ranges::lower_bound(set.tanks, body, {}, &Tank::body);
}

void check_fuel(double fuel, double mass) {
  if (fuel <= fullest * mass * (1 + 1e-4)) return;
  throw Error("fuel is part of the body's mass, " + to_text(mass) +
              " kg, and must be below it, not " + to_text(fuel));
}

/// Fuel is spread through the body like the rest of its mass, so its centre stays put.
void weigh_tank(WorldState& state, Tank& tank, double fuel) {
  Inertial& inertial = state.inertials[tank.body];
  const auto share = static_cast<float>(1 + (fuel - tank.weighed) / inertial.mass);
  state.for_each_part(tank.body, [&](std::uint32_t part) { state.parts[part].mass *= share; });
  if (Assembly* const assembly = state.damage.find(static_cast<std::uint32_t>(tank.body))) {
    MassSums& sums = assembly->sums;
    sums = {sums.mass * share, sums.moment * share, sums.inertia * share};
  }
  inertial.mass *= share;
  inertial.inertia = inertial.inertia * share;
  inertial.inverse_inertia = inertial.inverse_inertia * (1 / share);
  tank.weighed = fuel;
}

}  // namespace

void set_tank(CraftSet& set, std::uint32_t body, const std::optional<double>& fuel) {
  auto place = tank_place(set, body);
  if (place != set.tanks.end() && place->body == body) place = set.tanks.erase(place);
  if (fuel) set.tanks.insert(place, {body, *fuel});
}

void weigh_fuel(WorldImpl& world) {
  WorldState& state = world.state;
  flight::Fleet& fleet = state.craft.fleet;
  for (Tank& tank : state.craft.tanks) {
    const auto [squadron, slot] = fleet.at(fleet.places[tank.body]);
    double& fuel = squadron.fuel[slot];
    const double mass = state.inertials[tank.body].mass;
    // Parts that came off took fuel with them, if what is left could not hold it.
    if (const double spilt = tank.weighed - fullest * mass; spilt > 1e-3 * mass) {
      tank.weighed -= spilt;
      fuel = math::max(fuel - spilt, 0.0);
    }
    // A float mass would lose a smaller change to rounding, so those wait until they add up.
    const double burnt = tank.weighed - fuel;
    if (burnt > 1e-5 * mass || (fuel == 0 && burnt > 0)) weigh_tank(state, tank, fuel);
  }
}

void forget_craft(WorldImpl& world, std::uint32_t body) {
  CraftSet& set = world.state.craft;
  if (!set.fleet.contains(body)) return;
  set.fleet.remove(body);
  set_tank(set, body, {});
}

void World::set_craft(BodyId body, const CraftDef& def) {
  const FloatMode mode;
  if (type(body) != BodyType::dynamic)
    throw Error("a craft must be a dynamic body: not static, kinematic or on a rail");
  const CraftDef sound = flight::checked(def);
  if (def.fuel) check_fuel(*def.fuel, mass(body));
  impl_->state.craft.fleet.fit(body.index, sound, {mass(body), inertia(body)});
  set_tank(impl_->state.craft, body.index, def.fuel);
}

void World::remove_craft(BodyId body) { forget_craft(*impl_, craft_key(impl_->state, body)); }

bool World::has_craft(BodyId body) const {
  return impl_->state.craft.fleet.contains(impl_->state.index_of(body));
}

CraftDef World::craft(BodyId body) const {
  return impl_->state.craft.fleet.def(craft_key(impl_->state, body));
}

void World::set_controls(BodyId body, const FlightControls& controls) {
  const FloatMode mode;
  const std::uint32_t key = craft_key(impl_->state, body);
  if (controls.target) impl_->state.body_ids.index_of(controls.target, "target");
  if (controls.target == body) throw Error("target must be another body than the craft");
  impl_->state.craft.fleet.set_controls(key, controls);
}

FlightControls World::controls(BodyId body) const {
  FlightControls controls = impl_->state.craft.fleet.controls(craft_key(impl_->state, body));
  if (!contains(controls.target)) controls.target = {};  // So that they can be set again.
  return controls;
}

void World::set_thruster_health(BodyId body, std::size_t thruster, float health) {
  impl_->state.craft.fleet.set_thruster_health(craft_key(impl_->state, body), thruster, health);
}

void World::set_fuel(BodyId body, double fuel) {
  const FloatMode mode;
  CraftSet& set = impl_->state.craft;
  const std::uint32_t key = craft_key(impl_->state, body);
  const auto tank = tank_place(set, key);
  if (tank == set.tanks.end() || tank->body != key)
    throw Error("fuel cannot be set on a craft whose definition gave it none to count");
  require_between(fuel, 0, (mass(body) - tank->weighed) * fullest / (1 - fullest), "fuel");
  set.fleet.set_fuel(key, fuel);
  weigh_tank(impl_->state, *tank, fuel);
  impl_->wake(key);
}

FlightStatus World::flight_status(BodyId body) const {
  return impl_->state.craft.fleet.status(craft_key(impl_->state, body));
}

std::span<const ThrusterSetting> World::thruster_settings(BodyId body) const {
  return impl_->state.craft.fleet.thruster_settings(craft_key(impl_->state, body));
}

}  // namespace keel
