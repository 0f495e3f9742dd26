// The flight computer for other engines.
#include <string>

#include "core/targets.h"
#include "flight/limits.h"
#include "flight/step.h"

namespace keel {

struct FlightComputerData {
  Integration integration{};
  Slots<CraftId> ids{};
  flight::Fleet fleet{};

  // Working memory.
  std::vector<flight::Rig> rigs{};         ///< By task.
  std::vector<std::uint32_t> airframes{};  ///< By place: which is its craft's, or `none`.

  std::uint32_t key(CraftId craft) const { return ids.index_of(craft, "craft"); }
};

namespace {

// These run for every craft in every step, so they call the real checks only when in doubt.
KEEL_INLINE void between(double value, double low, double high, const char* name) {
  if (!(value >= low && value <= high)) require_between(value, low, high, name);
}
template <class T>
KEEL_INLINE void within(const Vector3<T>& v, double limit, const char* name) {
  const DVec3 wide{v.x, v.y, v.z};
  if (!(dot(wide, wide) <= limit * limit)) require_within(wide, limit, name);
}

constexpr double max_float = 3e38;

KEEL_INLINE void check(const MassProperties& mass) {
  between(mass.mass, 1e-9, 1e24, "mass");
  const Sym3& inertia = mass.inertia;
  for (const float moment : {inertia.xx, inertia.yy, inertia.zz})
    between(moment, 1e-30, max_float, "inertia");
  within(Vec3{inertia.xy, inertia.xz, inertia.yz}, max_float, "inertia");
}

KEEL_INLINE void check(const Motion& motion) {
  within(motion.position, flight::max_distance, "position");
  within(motion.velocity, flight::max_speed, "velocity");
  between(dot(motion.rotation, motion.rotation), 0.99, 1.01, "rotation's length");
  within(motion.spin, flight::max_spin, "spin");
}

void check(const Airframe& airframe) {
  check(airframe.motion);
  check(airframe.mass);
  within(airframe.center_of_mass, flight::max_arm, "center_of_mass");
  within(airframe.known.linear, 1e12 * airframe.mass.mass, "known force");
  within(airframe.known.angular, max_float, "known torque");
  if (airframe.target == nullptr) return;
  within(airframe.target_gravity, 1e12, "target_gravity");
  try {
    check(*airframe.target);
  } catch (const Error& error) {
    throw Error("the target's " + std::string(error.what()));
  }
}

/// Checks each, and notes whose it is.
void sort_out(FlightComputerData& data, std::span<const Airframe> airframes) {
  data.airframes.assign(data.fleet.squadrons.size() * flight::squadron_size, none);
  for (std::size_t i = 0; i < airframes.size(); ++i) {
    try {
      std::uint32_t& owner = data.airframes[data.fleet.places[data.key(airframes[i].craft)]];
      if (owner != none) throw Error("an earlier airframe has the same craft");
      owner = static_cast<std::uint32_t>(i);
      check(airframes[i]);
    } catch (const Error& error) {
      throw Error("airframe " + std::to_string(i) + ": " + error.what());
    }
  }
}

}  // namespace

FlightComputer::FlightComputer(Integration integration)
    : data_(std::make_unique<FlightComputerData>(FlightComputerData{integration})) {}
FlightComputer::FlightComputer(const FlightComputer& other) : FlightComputer() { *this = other; }
FlightComputer::~FlightComputer() = default;

FlightComputer& FlightComputer::operator=(const FlightComputer& other) {
  if (this == &other) return *this;
  data_->integration = other.data_->integration;
  data_->ids = other.data_->ids;
  data_->fleet = other.data_->fleet;
  return *this;
}

CraftId FlightComputer::add_craft(const CraftDef& def, const MassProperties& mass) {
  const FloatMode mode;
  check(mass);
  const CraftDef sound = flight::checked(def);
  data_->ids.require_room(1, "craft");
  const CraftId id = data_->ids.add();
  data_->fleet.fit(id.index, sound, mass);
  return id;
}

void FlightComputer::refit_craft(CraftId craft, const CraftDef& def, const MassProperties& mass) {
  const FloatMode mode;
  check(mass);
  data_->fleet.fit(data_->key(craft), flight::checked(def), mass);
}

void FlightComputer::remove_craft(CraftId craft) {
  data_->fleet.remove(data_->key(craft));
  data_->ids.remove(craft.index);
}

CraftDef FlightComputer::craft(CraftId craft) const { return data_->fleet.def(data_->key(craft)); }

void FlightComputer::set_controls(CraftId craft, const FlightControls& controls) {
  const FloatMode mode;
  data_->fleet.set_controls(data_->key(craft), controls);
}

FlightControls FlightComputer::controls(CraftId craft) const {
  return data_->fleet.controls(data_->key(craft));
}

void FlightComputer::set_thruster_health(CraftId craft, std::size_t thruster, float health) {
  data_->fleet.set_thruster_health(data_->key(craft), thruster, health);
}

void FlightComputer::set_fuel(CraftId craft, double fuel) {
  data_->fleet.set_fuel(data_->key(craft), fuel);
}

void FlightComputer::fly(Time dt, std::span<const Airframe> airframes, std::span<Vec6> thrusts,
                         const Execution& execution) {
  const FloatMode mode;
  const flight::Step step{to_seconds(dt), data_->integration, checked_simd(execution.simd)};
  require_positive(step.dt, "dt");
  if (thrusts.size() != airframes.size()) throw Error("thrusts needs one entry for each airframe");
  sort_out(*data_, airframes);
  const auto fly_squadron = [&](std::uint32_t squadron, flight::Sortie& sortie, flight::Rig& rig) {
    const std::uint32_t* const indices = &data_->airframes[squadron * flight::squadron_size];
    for (std::uint32_t slot = 0; slot < flight::squadron_size; ++slot) {
      if (indices[slot] == none) continue;
      const Airframe& own = airframes[indices[slot]];
      sortie.present |= 1u << slot;
      flight::put(sortie.known, slot, {own.known.linear / own.mass.mass, own.known.angular});
      Vec6& thrust = thrusts[indices[slot]] = {};
      sortie.bodies[slot] = {.motion = &own.motion,
                             .mass = &own.mass.mass,
                             .center_of_mass = &own.center_of_mass,
                             .forces = &thrust,
                             .target = own.target,
                             .target_gravity = own.target_gravity};
    }
    flight::fly(data_->fleet, squadron, step, sortie, rig);
  };
  flight::for_each_squadron(data_->fleet, execution.tasks, data_->rigs, fly_squadron);
}

FlightStatus FlightComputer::status(CraftId craft) const {
  return data_->fleet.status(data_->key(craft));
}

std::span<const ThrusterSetting> FlightComputer::thruster_settings(CraftId craft) const {
  return data_->fleet.thruster_settings(data_->key(craft));
}

}  // namespace keel
