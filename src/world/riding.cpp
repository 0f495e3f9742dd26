// Moves the bodies on rails through a step.
#include "core/scalar_math.h"
#include "rail/rules.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// The rotation vector that takes one attitude to another, the short way round.
Vec3 turn_between(const Quat& from, const Quat& to) {
  const Quat change = to * inverse(from);
  const DVec3 axis{change.x, change.y, change.z};
  const double sine = length(axis);
  if (from == to || sine == 0) return {};
  const double angle = 2 * math::atan2(sine, math::abs(change.w));
  return to_float(axis * ((change.w < 0 ? -angle : angle) / sine));
}

}  // namespace

RailShip rider_center(const WorldState& state, std::size_t place) {
  const Rider& rider = state.rails.riders[place];
  RailShip ship = state.rails.rails[place].ship(rider.state);
  ship.pose.position = to_world(ship.pose, state.bodies[rider.body].center_of_mass);
  return ship;
}

void aim_riders(WorldImpl& world, double dt) {
  WorldState& state = world.state;
  fit(world.rails.arrivals, state.rails.riders.size());
  for (std::size_t i = 0; i < state.rails.riders.size(); ++i) {
    Rider& rider = state.rails.riders[i];
    rider.previous = rider.state;
    const RailInput input{rider.boost.take(), rider.brake.take(), rider.right, rider.up};
    world.events.rail_moves.push_back({state.body_ids.id(rider.body), state.bodies[rider.body].tag,
                                       fly_rail(state.rails.rails[i], rider.state, input, dt)});
    const Pose& goal = (world.rails.arrivals[i] = rider_center(state, i)).pose;
    Motion& motion = state.motions[rider.body];
    motion.velocity = (goal.position - motion.position) / dt;
    motion.spin = turn_between(motion.rotation, goal.rotation) / static_cast<float>(dt);
  }
}

void land_riders(WorldImpl& world) {
  WorldState& state = world.state;
  for (std::size_t i = 0; i < state.rails.riders.size(); ++i) {
    const std::uint32_t body = state.rails.riders[i].body;
    const auto& [pose, velocity] = world.rails.arrivals[i];
    Motion& motion = state.motions[body];
    const Vec3 arm = rotate(pose.rotation, state.bodies[body].center_of_mass);
    motion = {pose.position, velocity + to_double(cross(motion.spin, arm)), pose.rotation,
              motion.spin};
  }
}

}  // namespace keel
