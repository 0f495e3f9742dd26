#pragma once

#include "flight/allocation/rig.h"
#include "save/formats/common.h"
#include "world/state.h"

namespace keel::save {

// clang-format off
template <class T> KEEL_FIELDS(AxisLimitsOf<T>, negative, positive)
template <class T> KEEL_FIELDS(flight::OrdersOf<T>, law, wanted, stick, speed, steer, spin,
                               spin_limit, navigated)
template <class T> KEEL_FIELDS(flight::LimitsOf<T>, thrust, torque, fuel_rate, fitted, rigged)
template <class T> KEEL_FIELDS(flight::HoldOf<T>, attitude, holding)
template <class T> KEEL_FIELDS(flight::PlanOf<T>, time_left, last_leg, arrived)
template <class T> KEEL_FIELDS(flight::OutcomeOf<T>, thrust, shortfall)
template <class T> KEEL_FIELDS(flight::FittingsOf<T>, g_limit, ellipsoid, boost, burn_seconds,
                               cool_seconds, lit, heat, overheated)
template <class T> KEEL_FIELDS(flight::CourseOf<T>, offset, acceleration, spin)
// clang-format on
KEEL_FIELDS(flight::Squadron, orders, limits, hold, plan, outcome, velocity, fuel, fuel_used, key,
            thruster_count, fittings, course)
    KEEL_FIELDS(flight::Controls, velocity, position, strafe, steer, spin, approach, attitude,
                target, speed_limit, spin_limit, mode, piloting, brake, boost, has_attitude,
                unused_) KEEL_FIELDS(flight::Navigation, spot, goal_velocity, last_dt, stage)
        KEEL_FIELDS(flight::WarmStart, nearest_prices, prices, bases)
            KEEL_FIELDS(flight::CraftDetails, controls, navigation, warm, exhaust_speed,
                        first_thruster)
                KEEL_FIELDS(Thruster, position, direction, force, reverse_force, gimbal, spool_time,
                            exhaust_speed, boost_factor, health)
                    KEEL_FIELDS(ThrusterSetting, throttle, direction)
                        KEEL_FIELDS(flight::Fleet, squadrons, details, places, thrusters, settings)
                            KEEL_FIELDS(Tank, body, weighed) KEEL_FIELDS(CraftSet, fleet, tanks)

                                inline void check_fleet(const flight::Fleet& fleet) {
  const std::size_t count = fleet.details.size();
  require(have_size((count + flight::squadron_size - 1) / flight::squadron_size, fleet.squadrons) &&
              have_size(fleet.thrusters.size(), fleet.settings) &&
              fleet.places.size() - std::ranges::count(fleet.places, none) == count,
          "craft");
  for (std::uint32_t place = 0; place < count; ++place) {
    const auto [squadron, slot] = fleet.at(place);
    const std::uint64_t first = fleet.details[place].first_thruster;
    require(fleet.contains(squadron.key[slot]) && fleet.places[squadron.key[slot]] == place &&
                first + squadron.thruster_count[slot] <= fleet.thrusters.size(),
            "craft");
    flight::checked_thrusters(fleet.own(fleet.thrusters, place));
  }
}

inline void check_craft(const WorldState& state) {
  const flight::Fleet& fleet = state.craft.fleet;
  check_fleet(fleet);
  for (std::uint32_t body = 0; body < fleet.places.size(); ++body) {
    require(!fleet.contains(body) || is_live(state.body_ids, body), "craft");
  }
  require(rises(state.craft.tanks, &Tank::body), "tanks");
  for (const Tank& tank : state.craft.tanks) {
    require(tank.body < none && fleet.contains(static_cast<std::uint32_t>(tank.body)), "tanks");
  }
}

}  // namespace keel::save
