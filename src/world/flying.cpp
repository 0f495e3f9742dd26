// The flight computer's part in a step.
#include <algorithm>
#include <bit>

#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {
namespace {

struct Briefer {
  WorldState& state;
  const WorldImpl& world;
  BodyArrays arrays;
  double dt;

  /// The acceleration and the torque that will come of all but the applied forces. The water's are
  /// the last step's, since this one's are not yet known.
  Vec6 known_pull(std::uint32_t body) const {
    const Motion& motion = state.motions[body];
    const Inertial& inertial = state.inertials[body];
    Vec6 known{rotate(motion.rotation, inertial.constant_force)};
    if (world.sea) known = known + state.water_loads[state.first_hulls[body]].force;
    const DVec3 acceleration = world.gravity_on(body, dt) - motion.velocity * state.damping[body];
    return {known.linear / inertial.mass + to_float(acceleration), known.angular};
  }

  /// Gives a craft's body its target, whose motion goes in `room`.
  void find_target(std::uint32_t key, flight::Body& body, Motion& room) const {
    flight::Fleet& fleet = state.craft.fleet;
    const BodyId target = fleet.details[fleet.places[key]].controls.target;
    body.target = nullptr;
    if (!target) return;
    if (!state.body_ids.contains(target)) return fleet.lose_target(key);
    const BodyRecord& record = state.bodies[target.index];
    room = state.motions[target.index];
    const Vec3 origin = rotate(room.rotation, -record.center_of_mass);
    room.position += to_double(origin);
    room.velocity += to_double(cross(room.spin, origin));
    body.target = &room;
    body.target_gravity =
        record.type == BodyType::dynamic ? to_float(world.gravity_on(target.index, dt)) : Vec3{};
  }
};

void fly_squadron(const Briefer& briefer, std::uint32_t index, flight::Sortie& sortie,
                  flight::Rig& rig) {
  static_assert(offsetof(Inertial, inertia) == offsetof(MassProperties, inertia));
  WorldState& state = briefer.state;
  flight::Fleet& fleet = state.craft.fleet;
  flight::Squadron& squadron = fleet.squadrons[index];
  const auto count = math::min<std::size_t>(flight::squadron_size,
                                            fleet.details.size() - index * flight::squadron_size);
  const bool is_uniform =
      state.point_gravity.empty() && state.own_gravity.indices.empty() && !briefer.world.sea;
  const BodyArrays arrays = briefer.arrays;
  const BodyRecord* const records = state.bodies.data();
  sortie.present = (1u << count) - 1;
  for (int i = 0; i < 6; ++i)
    sortie.known[i].fill(i < 3 ? static_cast<float>(state.gravity[i]) : 0);
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    const std::uint32_t key = squadron.key[slot];
    flight::Body& body = sortie.bodies[slot];
    body.motion = &arrays.motions[key];
    body.mass = &arrays.inertials[key].mass;
    body.center_of_mass = &records[key].center_of_mass;
    body.forces = &arrays.applied[key];
    const Vec3& force = arrays.inertials[key].constant_force;
    if (!is_uniform || arrays.damping[key] + dot(force, force) > 0)
      flight::put(sortie.known, slot, briefer.known_pull(key));
    if (squadron.orders.navigated[slot] != 0) briefer.find_target(key, body, sortie.targets[slot]);
  }
  for (std::uint32_t slot = 0; slot < count && !state.rails.riders.empty(); ++slot) {
    if (records[squadron.key[slot]].type == BodyType::dynamic) continue;
    sortie.present &= ~(1u << slot);  // A rail has taken it over.
    put(squadron.outcome, slot, {});
  }
  flight::fly(fleet, index, {briefer.dt, Integration::midpoint, briefer.world.execution.simd},
              sortie, rig);
  if (briefer.world.state.rules.sleep == 0) return;
  for (unsigned left = sortie.pushing; left != 0; left &= left - 1)
    state.rests[squadron.key[std::countr_zero(left)]] = {};
}

}  // namespace

void fly_craft(WorldImpl& world, double dt) {
  WorldState& state = world.state;
  const flight::Fleet& fleet = state.craft.fleet;
  if (fleet.details.empty()) return;
  const Briefer briefer{state, world, world.context(dt).bodies, dt};
  flight::for_each_squadron(fleet, world.execution.tasks, world.rigs,
                            [&](std::uint32_t squadron, flight::Sortie& sortie, flight::Rig& rig) {
                              fly_squadron(briefer, squadron, sortie, rig);
                            });
  // Sleepers are flown too, since a new order or a target that moves must wake them.
  if (state.sleepers == 0) return;
  for (std::uint32_t place = 0; place < fleet.details.size(); ++place) {
    const auto [squadron, slot] = fleet.at(place);
    if (state.is_awake(squadron.key[slot])) continue;
    const Vec6 thrust = flight::get(squadron.outcome.thrust, slot);
    if (thrust.linear != Vec3{} || thrust.angular != Vec3{}) world.wake(squadron.key[slot]);
  }
}

}  // namespace keel
