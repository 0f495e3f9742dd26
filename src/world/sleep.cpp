// Puts islands of bodies to sleep, and wakes them.
#include <utility>

#include "core/scalar_math.h"
#include "water/sea_field.h"
#include "world/world_impl.h"

namespace keel {
namespace {

// A body that something holds up may sleep while it still creeps. One adrift would lose a real
// motion, and so must be all but still for longer.
constexpr float slow_speed = 5e-3f, slow_seconds = 0.5f;
constexpr float still_speed = 1e-4f, still_seconds = 2;
constexpr Time check_interval = std::chrono::milliseconds(125);

/// Below this height, moving water may reach a body.
double restless_below(const WorldImpl& world) {
  if (!world.sea) return -max_distance;
  const SeaField& field = field_of(*world.sea);
  const SeaDef& def = world.sea->def();
  const float crest = math::max(field.highest_crest, 2 * (def.wave_height + def.swell_height));
  return crest > 0 || def.current != Vec3{} || field.current != Vec3{} ? crest : -max_distance;
}

/// Returns whether any body has rested for long enough.
bool time_rests(WorldImpl& world, float dt) {
  WorldState& state = world.state;
  const double restless = restless_below(world);
  bool any = false;
  for (const std::uint32_t body : state.dynamic) {
    const Motion& motion = state.motions[body];
    const float radius = state.extents[body].radius;
    const double speed_squared =
        dot(motion.velocity, motion.velocity) + dot(motion.spin, motion.spin) * radius * radius;
    Rest& rest = state.rests[body];
    if (speed_squared > slow_speed * slow_speed || state.inertials[body].constant_force != Vec3{} ||
        (motion.position.y - radius < restless && !is_sunk(state, body) &&
         !lies_in_still_water(world, body))) {
      rest = {};
      continue;
    }
    // With nothing to stop it, even the faintest pull adds up.
    const bool falling = world.solver.slots[body] == none && motion.velocity != DVec3{} &&
                         !(world.sea && motion.position.y < radius);
    rest = {rest.slow + dt,
            speed_squared < still_speed * still_speed && !falling ? rest.still + dt : 0};
    any = any || rest.slow >= slow_seconds;
  }
  return any;
}

enum IslandFlag : std::uint32_t { not_slow = 1, not_still = 2, supported = 4 };

}  // namespace

void WorldImpl::enlist(std::uint32_t body) {
  trees.regroup_awake = true;
  trees.searchable = false;
  BodyRecord& record = state.bodies[body];
  if (record.type == BodyType::fixed) return;
  std::vector<std::uint32_t>& list =
      record.type == BodyType::dynamic ? state.dynamic : state.kinematic;
  record.place = static_cast<std::uint32_t>(list.size());
  list.push_back(body);
}

void WorldImpl::delist(std::uint32_t body) {
  trees.regroup_awake = true;
  trees.searchable = false;
  BodyRecord& record = state.bodies[body];
  if (record.place == none) return;
  std::vector<std::uint32_t>& list =
      record.type == BodyType::dynamic ? state.dynamic : state.kinematic;
  state.bodies[list.back()].place = record.place;
  list[record.place] = list.back();
  list.pop_back();
  record.place = none;
}

void WorldImpl::wake(std::uint32_t body) {
  state.rests[body] = {};
  while (state.bodies[body].island != none) {
    const std::uint32_t next = std::exchange(state.bodies[body].island, none);
    --state.sleepers;
    contacts.reshelve = trees.regroup_resting = true;
    enlist(body);
    fit_hulls(body);
    body = next;
  }
}

void WorldImpl::wake_all() {
  for (std::uint32_t body = 0; body < state.bodies.size(); ++body) wake(body);
}

void WorldImpl::wake_near(std::uint32_t body) {
  if (state.sleepers == 0) return;
  const Extent& extent = state.extents[body];
  const DVec3 center = state.motions[body].position;
  for (std::uint32_t other = 0; other < state.bodies.size(); ++other) {
    if (state.bodies[other].island == none) continue;
    const DVec3 apart = state.motions[other].position - center;
    if (dot(apart, apart) < math::square<double>(extent.radius + state.extents[other].radius))
      wake(other);
  }
}

void WorldImpl::disturb(std::uint32_t body) {
  wake(body);
  if (state.disturbed.empty() || state.disturbed.back() != body) state.disturbed.push_back(body);
  trees.regroup_resting = trees.regroup_resting || !state.is_awake(body);
  trees.searchable = false;
}

void WorldImpl::let_sleep(Time dt) {
  if (state.rules.sleep == 0 || !time_rests(*this, static_cast<float>(to_seconds(dt)))) return;
  if (state.time / check_interval == (state.time - dt) / check_interval) return;

  islands.resize(2 * state.bodies.size());
  const std::span parents = std::span(islands).first(state.bodies.size());
  const std::span flags = std::span(islands).subspan(state.bodies.size());
  for (const std::uint32_t body : state.dynamic) {
    const Rest& rest = state.rests[body];
    parents[body] = body;
    flags[body] =
        (rest.slow < slow_seconds ? not_slow : 0u) | (rest.still < still_seconds ? not_still : 0u);
  }
  const auto root = [&](std::uint32_t body) {
    while (parents[body] != body) body = parents[body] = parents[parents[body]];
    return body;
  };
  const auto is_member = [&](std::uint32_t body) {
    return body != none && state.is_awake(body) && state.bodies[body].type == BodyType::dynamic;
  };
  const auto join = [&](std::uint32_t a, std::uint32_t b) {
    if (!is_member(a)) std::swap(a, b);
    if (!is_member(a)) return;
    if (is_member(b)) {
      flags[root(a)] |= flags[root(b)];
      parents[root(b)] = root(a);
      return;
    }
    const bool parked =
        b == none || (state.motions[b].velocity == DVec3{} && state.motions[b].spin == Vec3{});
    flags[root(a)] |= parked ? std::uint32_t{supported} : not_slow | not_still;
  };
  for (const BodyPair& pair : state.pairs) {
    if (pair.count > 0 && pair.sensing == 0) join(pair.a, pair.b);
  }
  for (const JointLink& link : state.joints.links) join(link.a, link.b);

  for (std::size_t i = state.dynamic.size(); i-- > 0;) {
    const std::uint32_t body = state.dynamic[i], head = root(body);
    if ((flags[head] & ((flags[head] & supported) != 0 ? not_slow : not_still)) != 0) continue;
    std::uint32_t& after_head = state.bodies[head].island;
    if (after_head == none) after_head = head;
    if (body != head) state.bodies[body].island = std::exchange(after_head, body);
    ++state.sleepers;
    contacts.reshelve = trees.regroup_resting = true;
    delist(body);
    Motion& motion = state.motions[body];
    motion.velocity = {};
    motion.spin = {};
    state.previous[body] = {motion.position, motion.rotation};
    state.rests[body] = {};
    fit_hulls(body);
  }
}

bool World::is_asleep(BodyId body) const { return impl_->state.record(body).island != none; }

void World::wake(BodyId body) {
  const FloatMode mode;
  impl_->wake(impl_->state.index_of(body));
}

}  // namespace keel
