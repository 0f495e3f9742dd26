// Puts bodies on rails and takes them off, and moves them through a step.
#include <algorithm>

#include "core/scalar_math.h"
#include "keel/interpolation.h"
#include "rail/rules.h"
#include "world/world_impl.h"

namespace keel {

static_assert(sizeof(RailState) == 152 && sizeof(Rider) == 336 && sizeof(Strike) == 72,
              "Padding would make the hash differ from run to run.");

std::size_t RailSet::place_for(std::uint32_t body) const {
  return std::ranges::lower_bound(riders, body, {}, &Rider::body) - riders.begin();
}

bool RailSet::carries(std::uint32_t body) const {
  const std::size_t place = place_for(body);
  return place < riders.size() && riders[place].body == body;
}

void RailSet::hash(Hasher& hasher) const {
  hasher.add(riders).add(strikes);
  for (const Rail& rail : rails) hasher.add(rail.def()).add(rail.path().hash());
}

namespace {

std::size_t place_of(const WorldState& state, BodyId body) {
  if (!state.rails.carries(state.index_of(body))) throw Error("the body is not on a rail");
  return state.rails.place_for(body.index);
}

void change_type(WorldImpl& world, std::uint32_t body, BodyType type) {
  WorldState& state = world.state;
  if (state.bodies[body].type == type) return;
  world.wake(body);
  world.delist(body);
  state.bodies[body].type = type;
  world.enlist(body);
  state.applied[body] = {};
  state.for_each_part(body, [&](std::uint32_t part) {
    // Contacts are ordered by their bodies' types, so these end and start afresh.
    if (!state.pairs.empty()) state.departed.push_back(state.touched(part));
    if (world.sea) state.hull_parts[part] = {};
  });
  world.forget_water(body);
  world.weigh(body);
}

/// Of the centre of mass, but for what the body's spin adds to its velocity.
RailShip center_of(const WorldState& state, std::size_t place) {
  const Rider& rider = state.rails.riders[place];
  RailShip ship = state.rails.rails[place].ship(rider.state);
  ship.pose.position = to_world(ship.pose, state.bodies[rider.body].center_of_mass);
  return ship;
}

void teleport(WorldImpl& world, std::size_t place, const RailState& to) {
  WorldState& state = world.state;
  Rider& rider = state.rails.riders[place];
  rider.state = rider.previous = to;
  const auto [pose, velocity] = center_of(state, place);
  state.motions[rider.body] = {pose.position, velocity, pose.rotation};
  state.previous[rider.body] = pose;
  world.disturb(rider.body);
}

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

void aim_riders(WorldImpl& world, double dt) {
  WorldState& state = world.state;
  fit(world.rails.arrivals, state.rails.riders.size());
  for (std::size_t i = 0; i < state.rails.riders.size(); ++i) {
    Rider& rider = state.rails.riders[i];
    rider.previous = rider.state;
    const RailInput input{rider.boost.take(), rider.brake.take(), rider.right, rider.up};
    world.events.rail_moves.push_back({state.body_ids.id(rider.body), state.bodies[rider.body].tag,
                                       fly_rail(state.rails.rails[i], rider.state, input, dt)});
    const Pose& goal = (world.rails.arrivals[i] = center_of(state, i)).pose;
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

void forget_rider(WorldImpl& world, std::uint32_t body) {
  RailSet& set = world.state.rails;
  if (!set.carries(body)) return;
  const auto place = static_cast<std::ptrdiff_t>(set.place_for(body));
  set.riders.erase(set.riders.begin() + place);
  set.rails.erase(set.rails.begin() + place);
}

void require_off_rail(const WorldImpl& world, BodyId body) {
  if (!world.state.rails.carries(world.state.index_of(body))) return;
  throw Error("the body is on a rail, which decides its motion; use set_rail_state or remove_rail");
}

void World::set_rail(BodyId body, const RailDef& def) {
  set_rail(body, Rail(def, RailPath().shifted(pose(body).position)));
}

void World::set_rail(BodyId body, const Rail& rail, double distance) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  RailSet& set = state.rails;
  if (type(body) == BodyType::fixed) throw Error("a static body cannot ride a rail");
  const RailState start = rail.start(distance);
  // Its convex pieces are made now, so that no step allocates them.
  state.for_each_part(body.index, [&](std::uint32_t part) {
    collider_of(state.shape(state.parts[part].shape).shape, true);
  });

  const std::size_t place = set.place_for(body.index);
  if (set.carries(body.index)) {
    set.rails[place] = rail;
  } else {
    const auto at = static_cast<std::ptrdiff_t>(place);
    set.rails.insert(set.rails.begin() + at, rail);
    set.riders.insert(set.riders.begin() + at, {body.index, type(body)});
    change_type(*impl_, body.index, BodyType::kinematic);
  }
  teleport(*impl_, place, start);
}

void World::remove_rail(BodyId body) {
  const FloatMode mode;
  const WorldState& state = impl_->state;
  const BodyType own_type = state.rails.riders[place_of(state, body)].own_type;
  for (const PartId id : parts(body)) impl_->checked_part(part(id), 0, own_type);
  forget_rider(*impl_, body.index);
  change_type(*impl_, body.index, own_type);
}

bool World::has_rail(BodyId body) const {
  return impl_->state.rails.carries(impl_->state.index_of(body));
}

Rail World::rail(BodyId body) const {
  return impl_->state.rails.rails[place_of(impl_->state, body)];
}

RailInput World::rail_input(BodyId body) const {
  const Rider& rider = impl_->state.rails.riders[place_of(impl_->state, body)];
  return {rider.boost.down != 0, rider.brake.down != 0, rider.right, rider.up};
}

void World::set_rail_input(BodyId body, const RailInput& input) {
  Rider& rider = impl_->state.rails.riders[place_of(impl_->state, body)];
  check_rail(input);
  rider.boost.set(input.boost);
  rider.brake.set(input.brake);
  rider.right = input.right;
  rider.up = input.up;
}

void World::set_rail_throttle(BodyId body, double throttle) {
  check_throttle(throttle);
  impl_->state.rails.riders[place_of(impl_->state, body)].state.throttle = throttle;
}

RailState World::rail_state(BodyId body) const {
  return impl_->state.rails.riders[place_of(impl_->state, body)].state;
}

void World::set_rail_state(BodyId body, const RailState& state) {
  const FloatMode mode;
  const std::size_t place = place_of(impl_->state, body);
  check_rail(impl_->state.rails.rails[place].def(), state);
  teleport(*impl_, place, state);
}

CameraView World::chase_camera(BodyId body, float blend) const {
  const FloatMode mode;
  const RailSet& set = impl_->state.rails;
  const std::size_t place = place_of(impl_->state, body);
  const CameraView from = set.rails[place].camera(set.riders[place].previous),
                   to = set.rails[place].camera(set.riders[place].state);
  return {interpolate(from.pose, to.pose, blend),
          to.field_of_view + (from.field_of_view - to.field_of_view) * (1 - blend)};
}

}  // namespace keel
