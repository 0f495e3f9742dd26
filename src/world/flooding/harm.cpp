// The holes that hits, blasts and breaks make, and the strain of flood water on a hull.
#include <algorithm>
#include <cmath>

#include "water/flooding/parting.h"
#include "water/flooding/voyage.h"
#include "world/handover.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// Null unless the body is there, and takes holes.
Flood* holeable(WorldState& state, BodyId body) {
  Flood* flood = state.body_ids.contains(body) ? state.floods.find(body.index) : nullptr;
  if (flood == nullptr || flood->state().status.automatic_holes == 0) return nullptr;
  const Assembly* assembly = state.damage.find(body.index);
  return assembly == nullptr || assembly->automatic != 0 ? flood : nullptr;
}

double strength_of(const WorldState& state, std::uint32_t part) {
  return state.materials[state.parts[part].material].strength;
}

void hole_at_hit(WorldImpl& world, const ContactEvent& hit, const Touched& struck,
                 const Touched& other) {
  WorldState& state = world.state;
  Flood* flood = holeable(state, struck.body);
  if (flood == nullptr) return;
  const double strength = strength_of(state, struck.part.index);
  if (std::isinf(strength)) return;
  // Of the energy that the two lose, the weaker takes the more.
  const double share = 1 / (1 + strength / strength_of(state, other.part.index));
  const double energy = 0.5 * hit.impulse * hit.speed * share;
  if (flood->strike(in_body(state, struck.body.index, hit.point), energy, strength))
    world.wake(struck.body.index);
}

void receive(WorldState& state, const Handover& handover, Vessel vessel, FloodState flood) {
  flood = moved_flood(std::move(flood), handover.frame.position, handover.frame.rotation);
  if (Flood* own = state.floods.find(handover.to)) {
    join_floods(FloodAccess::state(*own), flood);
    Vessel& host = state.floods.vessels[state.floods.place_for(handover.to)];
    host.recipe = 0;
    host.torn |= vessel.torn;
    return;
  }
  vessel.body = handover.to;
  vessel.recipe = 0;
  // Its centre of mass is not the old one, nor is that point's velocity.
  flood.status.tracking = 0;
  state.floods.put(vessel, FloodAccess::make(std::move(flood)));
}

}  // namespace

void hole_at_hits(WorldImpl& world) {
  if (world.state.floods.vessels.empty()) return;
  for (const ContactEvent& hit : world.events.hits) {
    hole_at_hit(world, hit, hit.a, hit.b);
    hole_at_hit(world, hit, hit.b, hit.a);
  }
}

void hole_at_blast(WorldImpl& world, std::uint32_t body, const Blast& blast) {
  WorldState& state = world.state;
  Flood* flood = holeable(state, state.body_ids.id(body));
  if (flood == nullptr) return;
  FloodState& ship = FloodAccess::state(*flood);
  const DVec3 center = to_double(in_body(state, body, blast.position));
  for (std::uint32_t i = 0; i < ship.pools.size(); ++i) {
    const auto wall = ship.interior->outer_wall(i, center, blast.radius);
    if (!wall) continue;
    // The share of the blast's energy that lies beyond a flat wall at that distance.
    const double left = 1 - wall->distance / blast.radius;
    const double share = math::square(left * left) * (5 - 3 * left) / 4;
    const double strength = strength_of(state, part_at(state, body, to_float(wall->point)));
    const double crushed = crushed_by(ship, blast.energy() * share, strength);
    if (crushed == 0) continue;
    punch(ship, i, *wall, crushed, HoleCause::blast);
    world.wake(body);
  }
}

void add_flood_weight(const WorldImpl& world, std::uint32_t body, std::span<Member> members) {
  const WorldState& state = world.state;
  const Flood* flood = state.floods.find(body);
  if (flood == nullptr) return;
  const FloodState& ship = flood->state();
  const Vec3 origin = state.bodies[body].center_of_mass;
  const Vec3 gravity =
      rotate(inverse(state.motions[body].rotation), to_float(world.gravity_on(body, 0)));
  for (std::uint32_t i = 0; i < ship.pools.size(); ++i) {
    const Pool& pool = ship.pools[i];
    if (pool.water == 0) continue;
    // It lies on those within the compartment's box, by volume, or else on the nearest.
    const Chamber::Measures& box = (*ship.interior)[i].measures;
    const auto gap = [&](const Member& member) {
      const Vec3 center = member.center + origin;
      const Vec3 outside = math::max(math::max(box.low - center, center - box.high), Vec3{});
      return dot(outside, outside);
    };
    const float reach = 1.01f * gap(*std::ranges::min_element(members, {}, gap));
    const auto bearing = [&](const Member& member) {
      return gap(member) <= reach ? member.volume : 0;
    };
    float total = 0;
    for (const Member& member : members) total += bearing(member);
    if (total == 0) continue;
    const Vec3 weight =
        gravity * static_cast<float>(cubic_metres(pool.water) * ship.status.density);
    for (Member& member : members) member.load.linear += weight * (bearing(member) / total);
  }
}

void hand_over_flood(WorldImpl& world, const Handover& handover) {
  WorldState& state = world.state;
  Flood* flood = state.floods.find(handover.from);
  if (flood == nullptr) return;
  Vessel& vessel = state.floods.vessels[state.floods.place_for(handover.from)];
  FloodState& ship = FloodAccess::state(*flood);
  if (handover.whole) return receive(state, handover, vessel, ship);

  std::vector<HullPiece> gone = pieces_of(state, handover.to);
  const Quat back = inverse(handover.frame.rotation);
  for (HullPiece& piece : gone) {
    piece.position = rotate(back, piece.position - handover.frame.position);
    piece.rotation = back * piece.rotation;
  }
  std::vector<HullPiece> kept;
  const auto find_kept = [&]() -> std::span<const HullPiece> {
    if (kept.empty()) kept = pieces_of(state, handover.from);
    return kept;
  };
  const std::uint64_t before = ship.interior->hash;
  std::optional<FloodState> piece = split_flood(ship, {gone, find_kept, handover.goes});
  if (piece || is_half_gone(ship)) vessel.torn = 1;
  if (vessel.torn != 0 || ship.interior->hash != before) vessel.recipe = 0;
  if (piece) receive(state, handover, vessel, std::move(*piece));
}

}  // namespace keel
