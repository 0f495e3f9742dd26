// The public face of allocation, and the checks on thrusters.
#include <string>
#include <utility>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/targets.h"
#include "flight/allocation/rig.h"
#include "flight/limits.h"

namespace keel {
namespace flight {
namespace {

Thruster checked(Thruster thruster) {
  require_within(to_double(thruster.position), max_arm, "position");
  require_finite(thruster.direction, "direction");
  const DVec3 direction = to_double(thruster.direction);
  if (direction == DVec3{}) throw Error("direction must not be zero");
  // One that is already unit keeps its bits, so that a craft read and set again is the same craft.
  const double error = dot(direction, direction) - 1;
  if (error * error > 1e-13) thruster.direction = to_float(normalized(direction));
  require_between(thruster.force, 0, max_force, "force");
  require_between(thruster.reverse_force, 0, max_force, "reverse_force");
  require_between(thruster.gimbal, 0, pi / 2, "gimbal");
  if (thruster.gimbal > 0 && thruster.reverse_force > 0)
    throw Error("reverse_force cannot go with a gimbal; mount a second thruster facing back");
  require_between(thruster.spool_time, 0, max_seconds, "spool_time");
  check_engine(thruster.exhaust_speed, thruster.boost_factor);
  require_between(thruster.health, 0, 1, "health");
  return thruster;
}

}  // namespace

std::vector<Thruster> checked_thrusters(std::span<const Thruster> thrusters) {
  if (thrusters.size() > max_thrusters)
    throw Error("a craft has at most " + std::to_string(max_thrusters) + " thrusters");
  std::vector<Thruster> result;
  try {
    for (const Thruster& thruster : thrusters) result.push_back(checked(thruster));
  } catch (const Error& error) {
    if (thrusters.size() == 1) throw;
    throw Error("thruster " + std::to_string(result.size()) + ": " + error.what());
  }
  return result;
}

void set_health(std::span<Thruster> thrusters, std::size_t index, float health) {
  if (index >= thrusters.size()) {
    throw Error("thruster must be below " + std::to_string(thrusters.size()) +
                ", the number that the craft has, not " + std::to_string(index));
  }
  require_between(health, 0, 1, "health");
  thrusters[index].health = health;
}

}  // namespace flight

struct AllocatorData {
  std::vector<Thruster> thrusters;
  Simd simd;
  std::vector<ThrusterSetting> settings{thrusters.size()};
  bool settings_are_stale = true;
  Vec3 center_of_mass{};
  flight::Rig rig{};
  flight::Basis force_basis{}, torque_basis{};
  flight::Wrench prices{};

  float largest(const Vec6& direction, flight::Basis& basis) {
    const DVec3 sum = to_double(direction.linear + direction.angular);
    settings_are_stale = true;
    return static_cast<float>(rig.farthest({}, direction, basis).distance * length(sum));
  }
};

Allocator::Allocator(std::span<const Thruster> thrusters, const Vec3& center_of_mass, Simd simd) {
  const FloatMode mode;
  data_ = std::make_unique<AllocatorData>(
      AllocatorData{flight::checked_thrusters(thrusters), checked_simd(simd)});
  set_center_of_mass(center_of_mass);
}

Allocator::Allocator(Allocator&&) noexcept = default;
Allocator& Allocator::operator=(Allocator&&) noexcept = default;
Allocator::~Allocator() = default;

void Allocator::set_center_of_mass(const Vec3& center_of_mass) {
  const FloatMode mode;
  require_within(to_double(center_of_mass), flight::max_arm, "center_of_mass");
  data_->center_of_mass = center_of_mass;
  data_->rig.load(data_->thrusters, center_of_mass, false, data_->simd);
}

void Allocator::set_health(std::size_t thruster, float health) {
  flight::set_health(data_->thrusters, thruster, health);
  set_center_of_mass(data_->center_of_mass);
}

float Allocator::largest_force(const Vec3& direction) {
  const FloatMode mode;
  require_direction(direction, "direction");
  return data_->largest({.linear = direction}, data_->force_basis);
}

float Allocator::largest_torque(const Vec3& axis) {
  const FloatMode mode;
  require_direction(axis, "axis");
  return data_->largest({.angular = axis}, data_->torque_basis);
}

Authority Allocator::authority() {
  Authority authority;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 unit;
    unit[axis] = 1;
    authority.force.negative[axis] = largest_force(-unit);
    authority.force.positive[axis] = largest_force(unit);
    authority.torque.negative[axis] = largest_torque(-unit);
    authority.torque.positive[axis] = largest_torque(unit);
  }
  return authority;
}

Allocation Allocator::closest(const Vec6& demand) {
  const FloatMode mode;
  if (!flight::is_finite(demand)) {
    require_finite(demand.linear, "the demand's force");
    require_finite(demand.angular, "the demand's torque");
  }
  data_->rig.approach(demand, data_->prices);
  const Vec6 thrust = data_->rig.thrust();
  data_->settings_are_stale = false;
  return {thrust, demand - thrust, static_cast<float>(data_->rig.write_settings(data_->settings))};
}

std::span<const ThrusterSetting> Allocator::settings() {
  if (std::exchange(data_->settings_are_stale, false)) {
    const FloatMode mode;
    data_->rig.write_settings(data_->settings);
  }
  return data_->settings;
}

void Allocator::forget() {
  data_->force_basis = data_->torque_basis = {};
  data_->prices = {};
}

}  // namespace keel
