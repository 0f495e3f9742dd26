// Puts bodies on rails and takes them off, and reads and sets their state.
#include <algorithm>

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

void teleport(WorldImpl& world, std::size_t place, const RailState& to) {
  WorldState& state = world.state;
  Rider& rider = state.rails.riders[place];
  rider.state = rider.previous = to;
  const auto [pose, velocity] = rider_center(state, place);
  state.motions[rider.body] = {pose.position, velocity, pose.rotation};
  state.previous[rider.body] = pose;
  world.disturb(rider.body);
}

}  // namespace

void prepare_rider_part(const WorldImpl& world, BodyId body, const PartDef& def) {
  const WorldState& state = world.state;
  if (!state.rails.carries(body.index)) return;
  const BodyType own_type = state.rails.riders[state.rails.place_for(body.index)].own_type;
  const PartRecord part = world.checked_part(def, state.bodies[body.index].material, own_type);
  collider_of(state.shape(part.shape).shape, true);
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
    impl_->change_type(body.index, BodyType::kinematic);
  }
  teleport(*impl_, place, start);
}

void World::remove_rail(BodyId body) {
  const FloatMode mode;
  const WorldState& state = impl_->state;
  const BodyType own_type = state.rails.riders[place_of(state, body)].own_type;
  forget_rider(*impl_, body.index);
  impl_->change_type(body.index, own_type);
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
