// Tells the game that a ship has been holed, has capsized or has sunk.
#include <utility>

#include "water/flooding/parting.h"
#include "water/flooding/voyage.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// A ship that a wave buries for less time than this has not sunk.
constexpr float sinking_seconds = 2;
/// Cosines of the heel at which a ship has capsized, and has been righted.
constexpr float capsized_below = 0.05f, righted_above = 0.5f;

void report_holes(WorldImpl& world, std::uint32_t body, FloodState& flood) {
  const WorldState& state = world.state;
  flood.status.fresh = 0;
  for (std::uint32_t i = 0; i < flood.holes.size(); ++i) {
    Opening& hole = flood.holes[i];
    if (std::exchange(hole.fresh, 0) == 0 || hole.area == 0) continue;
    world.events.holes.push_back({state.body_ids.id(body), state.bodies[body].tag, i,
                                  hole.compartment, in_world(state, body, hole.position), hole.area,
                                  hole.cause});
  }
}

/// The least and the greatest height of a box in a body's frame, given from its centre of mass.
std::pair<double, double> heights_of(const Motion& motion, const Vec3& up, const Vec3& center,
                                     const Vec3& half) {
  const double middle = motion.position.y + dot(up, center), reach = dot(math::abs(up), half);
  return {middle - reach, middle + reach};
}

bool is_too_heavy(const WorldImpl& world, std::uint32_t body, const FloodState& flood) {
  const WorldState& state = world.state;
  double volume = 0;
  state.for_each_part(body, [&](std::uint32_t part) {
    volume += state.shape(state.parts[part].shape).shape.solid().volume;
  });
  volume *= state.water_scales.at(body).buoyancy;
  for (const std::uint32_t hollow : flood.interior->hollows)
    volume += (*flood.interior)[hollow].measures.volume;
  return state.inertials[body].mass >
         (volume - cubic_metres(flood.status.water)) * world.sea->def().density;
}

/// All of it is under, or all but masts and upperworks that cannot hold it up.
bool seems_sunk(const WorldImpl& world, std::uint32_t body, const FloodState& flood, const Vec3& up,
                double top) {
  const Motion& motion = world.state.motions[body];
  const auto is_under = [&](double y) {
    return y < 0 && y < world.sea->sample(motion.position).height;
  };
  if (is_under(top)) return true;
  if (flood.status.water == 0) return false;
  const Interior& interior = *flood.interior;
  const Vec3 middle = (interior.low + interior.high) / 2 - world.state.bodies[body].center_of_mass;
  const double deck = heights_of(motion, up, middle, (interior.high - interior.low) / 2).second;
  return deck < 0 && is_too_heavy(world, body, flood) && is_under(deck);
}

void watch(WorldImpl& world, Vessel& vessel, FloodState& flood, float dt) {
  const WorldState& state = world.state;
  const std::uint32_t body = vessel.body;
  const Motion& motion = state.motions[body];
  const Vec3 up = rotate(inverse(motion.rotation), Vec3{0, 1, 0});
  const Extent& extent = state.extents[body];
  const auto [bottom, top] = heights_of(motion, up, extent.center, extent.half);
  const auto tell = [&](std::vector<WreckEvent>& events) {
    events.push_back({state.body_ids.id(body), state.bodies[body].tag, motion.position});
  };

  if (flood.status.water == 0) flood.status.up = up;  // Its own step may have been skipped.
  if (up.y > righted_above) vessel.capsized = 0;
  if (vessel.capsized == 0 && vessel.sunk == 0 && up.y < capsized_below && bottom < 0) {
    vessel.capsized = 1;
    tell(world.events.capsizes);
  }
  const bool sunk = seems_sunk(world, body, flood, up, top);
  vessel.turning = sunk != (vessel.sunk != 0) ? vessel.turning + dt : 0;
  if (vessel.turning < sinking_seconds) return;
  vessel.turning = 0;
  vessel.sunk = sunk ? 1 : 0;
  if (sunk) tell(world.events.sinkings);
}

}  // namespace

void report_floods(WorldImpl& world, float dt) {
  WorldState& state = world.state;
  for (std::size_t i = 0; i < state.floods.vessels.size(); ++i) {
    Vessel& vessel = state.floods.vessels[i];
    FloodState& flood = FloodAccess::state(state.floods.floods[i]);
    if (std::exchange(vessel.torn, 0) != 0) recut(flood, pieces_of(state, vessel.body));
    if (flood.status.fresh != 0) report_holes(world, vessel.body, flood);
    if (!state.is_awake(vessel.body) || state.bodies[vessel.body].type != BodyType::dynamic)
      continue;
    if (world.sea) watch(world, vessel, flood, dt);
    if (flood.status.flowing != 0 || vessel.turning > 0) state.rests[vessel.body] = {};
  }
}

bool is_sunk(const WorldState& state, std::uint32_t body) {
  const std::size_t place = state.floods.place_for(body);
  return state.floods.find(body) != nullptr && state.floods.vessels[place].sunk != 0;
}

}  // namespace keel
