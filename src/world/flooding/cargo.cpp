// A body inside another's compartment meets that compartment's walls and water, and not the solid
// hull or the sea.
#include "world/flooding/cargo.h"

#include <algorithm>

#include "water/flooding/sounding.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// Far above any wave.
constexpr double clear_of_the_sea = 1e9;

bool is_in_solid(const WorldState& state, std::uint32_t ship, const DVec3& point) {
  const auto& compound = state.colliders[ship].compound;
  if (compound == nullptr) return is_in_part(state, state.bodies[ship].first_part, point);
  const Vec3 local = in_body(state, ship, point);
  bool inside = false;
  compound->find({local, local}, {}, [&](std::uint32_t part, const Aabb&) {
    inside = inside || is_in_part(state, part, point);
  });
  return inside;
}

/// The compartment of a ship that a body's centre is in. One that is coming down into an open
/// compartment, or standing up out of it, counts as in it too.
std::optional<std::uint32_t> berth_of(const WorldState& state, std::uint32_t body,
                                      std::uint32_t ship, const FloodState& flood, float travel) {
  const Interior& interior = *flood.interior;
  const float radius = state.extents[body].radius;
  if (state.bodies[body].type != BodyType::dynamic || radius >= state.extents[ship].radius)
    return {};
  const DVec3 center = to_double(in_body(state, ship, state.motions[body].position));
  const double reach = radius + travel + 2 * state.extents[ship].skin;
  if (!Bounds{to_double(interior.low), to_double(interior.high)}.meets({center, center}, reach))
    return {};
  for (std::uint32_t i = 0; i < interior.chambers.size(); ++i) {
    const Chamber& chamber = interior[i];
    if (2 * radius > length(chamber.bounds().size())) continue;
    if (!chamber.bounds().meets({center, center}, reach)) continue;
    // A compartment keeps its shape where debris has broken out of it, but that is outside now.
    const bool in_gap = flood.pools[i].intact < 1 && chamber.bounds().meets({center, center}, 0) &&
                        !is_in_solid(state, ship, state.motions[body].position);
    if (!in_gap && (chamber.holds(center) || chamber.lies_under(center, reach))) return i;
  }
  return {};
}

void try_stowing(WorldImpl& world, std::uint32_t body, std::uint32_t ship) {
  const WorldState& state = world.state;
  const Flood* flood = state.floods.find(ship);
  if (flood == nullptr || !state.is_awake(body)) return;
  const auto berth = berth_of(state, body, ship, flood->state(), 0);
  if (!berth || is_cargo(world, body)) return;
  const Pool& pool = flood->state().pools[*berth];
  if (is_full(pool) && (*flood->state().interior)[*berth].measures.open != 0) return;

  Motion& motion = world.midway[body];
  Cargo cargo{body, motion.position.y, {}};
  if (pool.water > 0) {
    const Motion& own = state.motions[body];
    const Motion& carrier = state.motions[ship];
    const Vec3 above = in_body(state, ship, own.position) - pool.surface;
    const DVec3 carried =
        carrier.velocity + cross(to_double(carrier.spin), own.position - carrier.position);
    const DVec3 velocity = own.velocity - carried;
    const double height = dot(above, flood->state().status.up) + velocity.y * world.contacts.dt / 2;
    cargo.afloat = {{0, height, 0}, velocity, motion.rotation, motion.spin};
  }
  world.floods.cargo.push_back(cargo);
  motion.position.y = clear_of_the_sea;
}

}  // namespace

bool is_cargo(const WorldImpl& world, std::uint32_t body) {
  return !world.floods.cargo.empty() && world.midway[body].position.y == clear_of_the_sea;
}

void lift_cargo(WorldImpl& world) {
  const WorldState& state = world.state;
  FloodScratch& scratch = world.floods;
  scratch.cargo.clear();
  if (state.floods.vessels.empty()) return;
  for (const BodyPair& pair : state.pairs) try_stowing(world, pair.b, pair.a);
  for (const JointLink& link : state.joints.links) {
    if (link.b == none || link.collide != 0) continue;
    try_stowing(world, link.a, link.b);
    try_stowing(world, link.b, link.a);
  }
  scratch.cargo_motions.clear();
  scratch.cargo_hulls.clear();
  scratch.cargo_memories.clear();
  for (const Cargo& cargo : scratch.cargo) {
    if (!cargo.afloat) continue;
    state.for_each_hull(cargo.body, [&](std::uint32_t hull) {
      scratch.cargo_hulls.push_back(state.hull_parts[hull]);
      scratch.cargo_hulls.back().body = static_cast<std::uint32_t>(scratch.cargo_motions.size());
      scratch.cargo_memories.push_back(state.hull_memories[hull]);
    });
    scratch.cargo_motions.push_back(*cargo.afloat);
  }
}

void lower_cargo(WorldImpl& world, Time dt) {
  WorldState& state = world.state;
  FloodScratch& scratch = world.floods;
  for (const Cargo& cargo : scratch.cargo) world.midway[cargo.body].position.y = cargo.height;
  if (scratch.cargo.empty() || scratch.cargo_hulls.empty()) return;

  const float density = world.sea->def().density, gravity = world.sea->gravity();
  if (!scratch.calm || scratch.calm->def().density != density || scratch.calm->gravity() != gravity)
    scratch.calm.emplace(SeaDef{.density = density}, gravity);
  fit(scratch.cargo_loads, scratch.cargo_hulls.size());
  scratch.hydrodynamics.compute(*scratch.calm, dt, scratch.cargo_motions, scratch.cargo_hulls,
                                scratch.cargo_memories, scratch.cargo_loads, world.execution);
  std::size_t next = 0;
  for (const Cargo& cargo : scratch.cargo) {
    if (!cargo.afloat) continue;
    state.for_each_hull(cargo.body, [&](std::uint32_t hull) {
      state.hull_memories[hull] = scratch.cargo_memories[next];
      state.water_loads[hull] = scratch.cargo_loads[next++];
    });
  }
}

const Collider* walls_about(const WorldState& state, const BodyPair& pair, float travel) {
  const Flood* flood = state.floods.find(pair.a);
  if (flood == nullptr || pair.sensing != 0) return nullptr;
  const Interior& interior = *flood->state().interior;
  const auto berth = berth_of(state, pair.b, pair.a, flood->state(), travel);
  // A hollow compartment has parts for walls.
  if (!berth || interior[*berth].measures.hollow != 0) return nullptr;
  return &collider_of(interior[*berth].walls(), false);
}

}  // namespace keel
