// The holes that hits, blasts and breaks make.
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
  return flood != nullptr && flood->state().status.automatic_holes != 0 ? flood : nullptr;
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
  if (needs_recut(ship)) vessel.torn = 1;
  if (vessel.torn != 0 || ship.interior->hash != before) vessel.recipe = 0;
  if (piece) receive(state, handover, vessel, std::move(*piece));
}

}  // namespace keel
