#include "flight/pilot/engines.h"

#include <limits>

#include "core/scalar_math.h"

namespace keel::flight {

Engines::Engines(Fleet& fleet, std::uint32_t place, const Body& body, const Step& step, Rig& rig)
    : rig_(rig),
      warm_(fleet.details[place].warm),
      thrusters_(fleet.own(fleet.thrusters, place)),
      settings_(fleet.own(fleet.settings, place)),
      dt_(step.dt),
      mass_(*body.mass) {
  const auto [squadron, slot] = fleet.at(place);
  const bool boost = squadron.fittings.lit[slot] > squadron.fittings.overheated[slot];
  rig.load(thrusters_, *body.center_of_mass, boost, step.simd);

  // A slow main engine must not make turning sluggish, so torque's lag is a mean by leverage.
  double leverage = 0, weighted = 0;
  for (const Thruster& thruster : thrusters_) {
    if (thruster.health > 0) force_lag_ = math::max(force_lag_, thruster.spool_time);
  }
  if (force_lag_ == 0) return;
  for (const Thruster& thruster : thrusters_) {
    const Vec3 arm = thruster.position - *body.center_of_mass;
    const double torque = (length(cross(arm, thruster.direction)) + length(arm) * thruster.gimbal) *
                          thruster.force * thruster.health;
    leverage += torque;
    weighted += torque * thruster.spool_time;
  }
  if (leverage > 0) torque_lag_ = static_cast<float>(weighted / leverage);
}

std::pair<float, Vec3> Engines::time_for(Kind kind, const Vec3& origin, const Vec3& change) {
  Basis& basis = warm_.bases[questions_++ % warm_.bases.size()];
  if (change == Vec3{}) return {0, {}};
  const auto [distance, face] = rig_.farthest(wrench(kind, origin), wrench(kind, change), basis);
  if (distance == 0) return {std::numeric_limits<float>::infinity(), {}};
  const int first = kind == Kind::force ? 0 : 3;
  return {static_cast<float>(1 / distance),
          to_float(normalized(DVec3{face[first], face[first + 1], face[first + 2]}))};
}

float Engines::support(Kind kind, const Vec3& way) const {
  return static_cast<float>(kind == Kind::force ? rig_.support({way, {}}) / mass_
                                                : rig_.support({{}, way}));
}

Vec3 Engines::nearest_force(const Vec3& demand) {
  rig_.approach(wrench(Kind::force, demand), warm_.nearest_prices);
  return rig_.thrust().linear / mass_;
}

Engines::Firing Engines::fire(const Vec6& demand) {
  if (force_lag_ > 0) rig_.limit_spooling(settings_, dt_);
  rig_.meet(demand, warm_.prices);
  Firing firing{rig_.thrust(), static_cast<float>(rig_.write_settings(settings_)), 0};
  for (std::size_t i = 0; i < thrusters_.size(); ++i) {
    const Thruster& thruster = thrusters_[i];
    if (thruster.boost_factor == 1 || thruster.health == 0) continue;
    const float excess = math::abs(settings_[i].throttle) / thruster.health - 1;
    firing.boost_used = math::max(firing.boost_used, excess / (thruster.boost_factor - 1));
  }
  return firing;
}

}  // namespace keel::flight
