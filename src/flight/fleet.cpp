// Fitting craft out, and reading them back.
#include "flight/fleet.h"

#include <limits>

#include "core/arrays.h"
#include "core/scalar_math.h"
#include "flight/allocation/rig.h"
#include "flight/limits.h"

namespace keel::flight {
namespace {

constexpr AxisLimits no_limits{{unlimited, unlimited, unlimited},
                               {unlimited, unlimited, unlimited}};

void check(const AxisLimits& limits, double low, double high, std::string_view name) {
  for (int axis = 0; axis < 3; ++axis) {
    require_between(limits.negative[axis], low, high, name);
    require_between(limits.positive[axis], low, high, name);
  }
}

void check_fuel(double fuel) { require_between(fuel, 0, 1e24, "fuel"); }

void check(const CraftDef& def) {
  check(def.thrust, 0, max_force, "thrust");
  if (def.torque) check(*def.torque, 0, max_force * max_arm, "torque");
  const bool has_thrust = def.thrust.negative != Vec3{} || def.thrust.positive != Vec3{};
  if (def.thrusters.empty()) {
    if (!has_thrust && !def.torque) throw Error("a craft needs thrust or thrusters");
  } else if (has_thrust) {
    throw Error("thrust cannot go with thrusters; give one or the other");
  } else if (def.torque) {
    throw Error("torque cannot go with thrusters, which give their own");
  } else if (def.envelope != EnvelopeShape::box) {
    throw Error("envelope cannot go with thrusters, which make their own");
  } else if (def.boost_factor != 1 || def.exhaust_speed != CraftDef{}.exhaust_speed) {
    throw Error(std::string(def.boost_factor != 1 ? "boost_factor" : "exhaust_speed") +
                " cannot go with thrusters; give it to each thruster");
  }
  if (def.envelope == EnvelopeShape::ellipsoid)
    check(def.thrust, 1e-9, max_force, "thrust of an ellipsoid");
  check_engine(def.exhaust_speed, def.boost_factor);
  if (def.g_limit) check(*def.g_limit, 1e-6, 1e6, "g_limit");
  if (def.fuel) check_fuel(*def.fuel);
  require_between(def.burn_seconds, 1e-3, max_seconds, "burn_seconds");
  require_between(def.cool_seconds, 1e-3, max_seconds, "cool_seconds");
}

AxisLimits natural_torque(const AxisLimits& thrust, const MassProperties& mass) {
  const Vec3 inertia{mass.inertia.xx, mass.inertia.yy, mass.inertia.zz};
  Vec3 torque;
  for (int axis = 0; axis < 3; ++axis) {
    float weakest = unlimited;
    for (const int across : {(axis + 1) % 3, (axis + 2) % 3}) {
      for (const float force : {thrust.negative[across], thrust.positive[across]}) {
        if (force > 0) weakest = math::min(weakest, force);
      }
    }
    if (weakest == unlimited) weakest = math::max(thrust.negative[axis], thrust.positive[axis]);
    torque[axis] = weakest * square_root(inertia[axis] / mass.mass);
  }
  return {torque, torque};
}

std::optional<double> if_limited(double fuel) {
  return fuel != unlimited ? std::optional(fuel) : std::nullopt;
}

}  // namespace

CraftDef checked(CraftDef def) {
  check(def);
  def.thrusters = checked_thrusters(def.thrusters);
  return def;
}

void Squadron::copy(std::uint32_t slot, const Squadron& from, std::uint32_t from_slot) {
  put(orders, slot, get(from.orders, from_slot));
  put(limits, slot, get(from.limits, from_slot));
  put(hold, slot, get(from.hold, from_slot));
  put(plan, slot, get(from.plan, from_slot));
  put(outcome, slot, get(from.outcome, from_slot));
  put(fittings, slot, get(from.fittings, from_slot));
  put(course, slot, get(from.course, from_slot));
  velocity[slot] = from.velocity[from_slot];
  fuel[slot] = from.fuel[from_slot];
  fuel_used[slot] = from.fuel_used[from_slot];
  key[slot] = from.key[from_slot];
  thruster_count[slot] = from.thruster_count[from_slot];
}

void Fleet::add(std::uint32_t key) {
  if (key >= places.size()) places.resize(key + 1, none);
  const auto place = places[key] = static_cast<std::uint32_t>(details.size());
  keel::fit(details, place + 1);
  keel::fit(squadrons, place / squadron_size + 1);
  squadrons.back().key[place % squadron_size] = key;
  set_controls(key, {});
  forget_place(key);
}

void Fleet::mount(std::uint32_t place, std::span<const Thruster> mounted) {
  const auto [squadron, slot] = at(place);
  // With as many thrusters as before, each keeps its throttle.
  if (const std::uint32_t count = squadron.thruster_count[slot]; mounted.size() != count) {
    const std::uint32_t first = details[place].first_thruster;
    if (count > 0) {
      thrusters.erase(thrusters.begin() + first, thrusters.begin() + first + count);
      settings.erase(settings.begin() + first, settings.begin() + first + count);
      for (CraftDetails& other : details)
        other.first_thruster -= other.first_thruster > first ? count : 0;
    }
    details[place].first_thruster =
        mounted.empty() ? 0 : static_cast<std::uint32_t>(thrusters.size());
    squadron.thruster_count[slot] = static_cast<std::uint32_t>(mounted.size());
    keel::fit(thrusters, thrusters.size() + mounted.size());
    keel::fit(settings, thrusters.size());
  }
  for (std::size_t i = 0; i < mounted.size(); ++i) {
    own(thrusters, place)[i] = mounted[i];
    own(settings, place)[i].direction = mounted[i].direction;
  }
}

void Fleet::fit(std::uint32_t key, const CraftDef& def, const MassProperties& mass) {
  if (!contains(key)) add(key);
  mount(places[key], def.thrusters);
  details[places[key]].exhaust_speed = def.exhaust_speed;
  const auto [squadron, slot] = at(places[key]);

  FittingsOf<float> fittings = get(squadron.fittings, slot);
  fittings.g_limit = def.g_limit.value_or(no_limits);
  fittings.ellipsoid = def.envelope == EnvelopeShape::ellipsoid ? 1 : 0;
  fittings.boost = def.boost_factor;
  for (const Thruster& thruster : def.thrusters)
    fittings.boost = math::max(fittings.boost, thruster.boost_factor);
  fittings.burn_seconds = def.burn_seconds;
  fittings.cool_seconds = def.cool_seconds;
  if (fittings.boost == 1) fittings.heat = fittings.overheated = 0;
  put(squadron.fittings, slot, fittings);

  const bool fitted = def.g_limit || fittings.ellipsoid != 0 || fittings.boost > 1;
  LimitsOf<float> limits{no_limits, no_limits, 1 / def.exhaust_speed, fitted ? 1.0f : 0.0f, 1};
  if (def.thrusters.empty()) {
    limits.rigged = 0;
    limits.thrust = def.thrust;
    limits.torque = def.torque ? *def.torque : natural_torque(def.thrust, mass);
  }
  put(squadron.limits, slot, limits);
  squadron.fuel[slot] = def.fuel.value_or(unlimited);
  squadron.plan.time_left[slot] = 0;
}

void Fleet::copy(std::uint32_t key, const Fleet& from, std::uint32_t from_key) {
  if (!contains(key)) add(key);
  const std::uint32_t place = places[key], from_place = from.places[from_key];
  mount(place, from.own(from.thrusters, from_place));
  std::ranges::copy(from.own(from.settings, from_place), own(settings, place).begin());
  const auto [squadron, slot] = at(place);
  const auto [from_squadron, from_slot] = from.at(from_place);
  squadron.copy(slot, from_squadron, from_slot);
  squadron.key[slot] = key;
  const std::uint32_t first_thruster = details[place].first_thruster;
  details[place] = from.details[from_place];
  details[place].first_thruster = first_thruster;
}

void Fleet::remove(std::uint32_t key) {
  const std::uint32_t place = places[key];
  mount(place, {});
  const auto [squadron, slot] = at(place);
  const auto [last, last_slot] = at(static_cast<std::uint32_t>(details.size() - 1));
  squadron.copy(slot, last, last_slot);
  places[squadron.key[slot]] = place;
  places[key] = none;
  details[place] = details.back();
  details.pop_back();
  last.copy(last_slot, {}, 0);
  if (last_slot == 0) squadrons.pop_back();
}

CraftDef Fleet::def(std::uint32_t key) const {
  const std::uint32_t place = places[key];
  const auto [squadron, slot] = at(place);
  const FittingsOf<float> fittings = get(squadron.fittings, slot);
  const auto mounted = own(thrusters, place);
  CraftDef def{.thrusters = {mounted.begin(), mounted.end()},
               .fuel = if_limited(squadron.fuel[slot]),
               .burn_seconds = fittings.burn_seconds,
               .cool_seconds = fittings.cool_seconds};
  if (fittings.g_limit.positive.x != unlimited) def.g_limit = fittings.g_limit;
  if (!mounted.empty()) return def;
  def.thrust = get(squadron.limits.thrust, slot);
  def.envelope = fittings.ellipsoid != 0 ? EnvelopeShape::ellipsoid : EnvelopeShape::box;
  def.torque = get(squadron.limits.torque, slot);
  def.exhaust_speed = details[place].exhaust_speed;
  def.boost_factor = fittings.boost;
  return def;
}

void Fleet::set_thruster_health(std::uint32_t key, std::size_t thruster, float health) {
  set_health(own(thrusters, places[key]), thruster, health);
}

void Fleet::set_fuel(std::uint32_t key, double fuel) {
  check_fuel(fuel);
  const auto [squadron, slot] = at(places[key]);
  squadron.fuel[slot] = fuel;
}

FlightStatus Fleet::status(std::uint32_t key) const {
  const auto [squadron, slot] = at(places[key]);
  const OutcomeOf<float> outcome = get(squadron.outcome, slot);
  return {.thrust = outcome.thrust,
          .shortfall = outcome.shortfall,
          .arrived = squadron.plan.arrived[slot] != 0,
          .fuel = if_limited(squadron.fuel[slot]),
          .fuel_used = squadron.fuel_used[slot],
          .heat = squadron.fittings.heat[slot],
          .overheated = squadron.fittings.overheated[slot] != 0};
}

std::span<const ThrusterSetting> Fleet::thruster_settings(std::uint32_t key) const {
  return own(settings, places[key]);
}

}  // namespace keel::flight
