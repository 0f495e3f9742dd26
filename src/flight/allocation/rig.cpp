#include "flight/allocation/rig.h"

#include "core/scalar_math.h"

namespace keel::flight {
namespace {

/// Below this share of a column's size, a part of it is only the rounding of floats.
constexpr double noise = 3e-7;
/// Likewise, as a share of the strongest thruster.
constexpr double least_reach = 1e-6;

bool is_fixed(const Thruster& thruster) { return thruster.gimbal == 0; }

}  // namespace

void Rig::load(std::span<const Thruster> thrusters, const Vec3& center_of_mass, bool boost,
               Simd simd) {
  simd_ = simd;
  thrusters_ = thrusters;
  center_ = to_double(center_of_mass);
  boost_ = boost;
  double force = 0, torque_squared = 0, fuel = 0;
  for (const Thruster& thruster : thrusters) {
    const double strength = math::max(thruster.force, thruster.reverse_force);
    const DVec3 arm = to_double(thruster.position) - center_;
    // A thruster at the centre of mass still has the rounding of that centre for an arm.
    const double arm_squared = math::max(dot(arm, arm), dot(center_, center_));
    force = math::max(force, strength);
    torque_squared = math::max(torque_squared, strength * strength * arm_squared);
    fuel = math::max(fuel, strength / thruster.exhaust_speed);
  }
  per_force_ = force > 0 ? 1 / force : 1;
  per_torque_ = torque_squared > 0 ? 1 / square_root(torque_squared) : per_force_;
  per_fuel_ = fuel > 0 ? 1 / fuel : 1;

  columns_.clear();
  for (const Thruster& thruster : thrusters) {
    if (!is_fixed(thruster)) continue;
    const DVec3 direction = to_double(thruster.direction);
    columns_.add(column_of(thruster, direction * thruster.force));
    if (thruster.reverse_force > 0)
      columns_.add(column_of(thruster, direction * -thruster.reverse_force));
  }
  fixed_count_ = columns_.count();
  offset_ = {};
  gimbals_.clear();
  tips_.clear();
  for (std::uint32_t i = 0; i < thrusters.size(); ++i) {
    if (!is_fixed(thrusters[i])) add_gimbal(i);
  }
}

Column Rig::column_of(const Thruster& thruster, const DVec3& force) const {
  const DVec3 arm = to_double(thruster.position) - center_;
  const DVec3 push = force * per_force_, twist = cross(arm, force) * per_torque_;
  const double strength = length(force);
  Column column{.wrench = {push.x, push.y, push.z, twist.x, twist.y, twist.z},
                .fuel = strength * per_fuel_ / thruster.exhaust_speed,
                .size = strength * per_force_};
  if (strength == 0) return column;
  for (double& part : column.wrench) part = math::abs(part) < noise * column.size ? 0 : part;
  column.give = 1 / (2 * evenness * column.fuel);
  column.high = ceiling(thruster);
  return column;
}

double Rig::ceiling(const Thruster& thruster) const {
  return thruster.health * (boost_ ? double{thruster.boost_factor} : 1);
}

Wrench Rig::scaled(const Vec6& wrench) const {
  const DVec3 force = to_double(wrench.linear) * per_force_;
  const DVec3 torque = to_double(wrench.angular) * per_torque_;
  return {force.x, force.y, force.z, torque.x, torque.y, torque.z};
}

void Rig::limit_spooling(std::span<const ThrusterSetting> settings, double dt) {
  std::size_t column = 0;
  const Gimbal* gimbal = gimbals_.data();
  for (std::size_t i = 0; i < thrusters_.size(); ++i) {
    const Thruster& thruster = thrusters_[i];
    const double top = ceiling(thruster), now = settings[i].throttle;
    const double change = thruster.spool_time > 0 ? dt / thruster.spool_time : 1e9;
    const auto held = [&](double throttle) { return math::clamp(throttle, 0.0, top); };
    if (!is_fixed(thruster)) {
      place_tips(*gimbal++, to_double(settings[i].direction) * held(now - change),
                 held(now + change));
      continue;
    }
    for (int way = 0; way < (thruster.reverse_force > 0 ? 2 : 1); ++way, ++column) {
      columns_(&Block::low, column) = held((way == 0 ? now : -now) - change);
      columns_(&Block::high, column) = held((way == 0 ? now : -now) + change);
    }
  }
}

template <class Solve>
bool Rig::solve_with_gimbals(const Solve& solve) {
  if (gimbals_.empty()) return solve();
  idle_gimbals();
  for (int round = 0;; ++round) {
    lay_gimbal_columns();
    if (!solve()) return false;
    if (settle_gimbals(round)) return true;
  }
}

Reach Rig::farthest(const Vec6& origin, const Vec6& direction, Basis& basis) {
  const Wrench from = scaled(origin), along = scaled(direction);
  const double per_length = 1 / square_root(inner(along, along));
  Wrench unit{};
  add_scaled(unit, along, per_length);
  std::optional<Reach> reach;
  const auto solve = [&] {
    Wrench start = from;
    add_scaled(start, offset_, -1);
    reach = farthest_wrench(columns_, start, unit, basis, simd_);
    return reach && reach->distance > least_reach;
  };
  if (along == Wrench{} || !solve_with_gimbals(solve)) {
    for (std::size_t i = 0; i < columns_.count(); ++i) columns_.throttle(i) = 0;
    return {};
  }
  if (!gimbals_.empty()) {  // The rounds may have run out short of the solver's last answer.
    Wrench made = total();
    add_scaled(made, from, -1);
    reach->distance = inner(made, unit);
  }
  reach->distance *= per_length;
  for (int i = 0; i < 6; ++i) reach->normal[i] *= i < 3 ? per_force_ : per_torque_;
  return *reach;
}

void Rig::approach(const Vec6& demand, Wrench& prices) {
  solve_with_gimbals([&] {
    Wrench rest = scaled(demand);
    add_scaled(rest, offset_, -1);
    closest_wrench(columns_, rest, prices, simd_);
    return true;
  });
}

void Rig::meet(const Vec6& demand, Wrench& prices) {
  approach(demand, prices);
  const Vec3 missing = demand.linear - thrust().linear;
  if (missing != Vec3{} && length(to_double(missing)) * per_force_ < 1e-4)
    approach({demand.linear + missing, demand.angular}, prices);
}

double Rig::support(const Vec6& direction) const {
  Wrench weights;
  for (int i = 0; i < 6; ++i) weights[i] = direction[i] / (i < 3 ? per_force_ : per_torque_);
  double sum = 0;
  for (std::size_t i = 0; i < fixed_count_; ++i)
    sum += math::max(0.0, inner(weights, columns_.wrench(i))) * columns_(&Block::high, i);
  for (const Gimbal& gimbal : gimbals_) {
    double best = 0;
    for (const Tip& tip : std::span(tips_).subspan(gimbal.first_tip, gimbal.count))
      best = math::max(best, inner(weights, tip.column.wrench));
    sum += best;
  }
  return sum;
}

Wrench Rig::total() const {
  Wrench sum = total_wrench(columns_, simd_);
  add_scaled(sum, offset_, 1);
  return sum;
}

Vec6 Rig::thrust() const {
  const Wrench sum = total();
  return {to_float(DVec3{sum[0], sum[1], sum[2]} * (1 / per_force_)),
          to_float(DVec3{sum[3], sum[4], sum[5]} * (1 / per_torque_))};
}

double Rig::write_settings(std::span<ThrusterSetting> settings) const {
  std::size_t column = 0;
  const Gimbal* gimbal = gimbals_.data();
  double fuel = 0;
  for (std::size_t i = 0; i < thrusters_.size(); ++i) {
    const Thruster& thruster = thrusters_[i];
    settings[i].direction = thruster.direction;
    double throttle = 0, force = thruster.force;
    if (!is_fixed(thruster)) {
      const DVec3 aimed = throttle_of(*gimbal++);
      throttle = math::min(length(aimed), ceiling(thruster));
      if (throttle > 0) settings[i].direction = to_float(normalized(aimed));
    } else {
      throttle = columns_.throttle(column++);
      if (thruster.reverse_force > 0) {  // It gives the net of its two columns.
        const double net = throttle * force - columns_.throttle(column++) * thruster.reverse_force;
        if (net <= 0) force = -thruster.reverse_force;
        throttle = net / math::abs(force);
      }
    }
    settings[i].throttle = static_cast<float>(throttle);
    fuel += throttle * (force / thruster.exhaust_speed);
  }
  return fuel;
}

}  // namespace keel::flight
