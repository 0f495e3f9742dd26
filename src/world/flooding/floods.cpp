// Which bodies have compartments, and their water's part in a step.
#include "world/flooding/floods.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "water/flooding/flood.h"
#include "world/world_impl.h"

namespace keel {
namespace {

static_assert(sizeof(Vessel) == 24, "Padding would make the hash differ from run to run.");

/// Of all that an interior follows from.
std::uint64_t recipe_for(const WorldState& state, std::uint32_t body, const FloodDef& def) {
  Hasher hasher;
  for (const CompartmentDef& c : def.compartments) {
    hasher.add_bytes(c.name.data(), c.name.size());
    hasher.add(c.box.has_value()).add(c.box.value_or(Vec3{})).add(c.convex).add(c.position);
    hasher.add(c.rotation).add(std::uint64_t{c.count}).add(c.permeability);
    hasher.add(c.open).add(c.clip).add(c.hollow);
  }
  state.for_each_part(body, [&](std::uint32_t index) {
    const PartRecord& part = state.parts[index];
    hasher.add(state.shape(part.shape).hash).add(part.position).add(part.rotation);
  });
  return hasher.value();
}

void install(WorldImpl& world, std::uint32_t body, Flood flood, std::uint64_t recipe) {
  FloodState& state = FloodAccess::state(flood);
  const Vec3 lift = -to_float(world.gravity_on(body, 0));
  if (lift != Vec3{})
    settle(state, normalized(rotate(inverse(world.state.motions[body].rotation), lift)));
  state.status.tracking = 0;
  if (world.sea) state.status.density = world.sea->def().density;
  world.state.floods.put({.body = body, .recipe = recipe}, std::move(flood));
  world.disturb(body);
}

std::size_t place_of(const WorldState& state, BodyId body) {
  const std::uint32_t index = state.index_of(body);
  if (state.floods.find(index) == nullptr) throw Error("the body has no compartments");
  return state.floods.place_for(index);
}

}  // namespace

std::size_t FloodSet::place_for(std::uint32_t body) const {
  return std::ranges::lower_bound(vessels, body, {}, &Vessel::body) - vessels.begin();
}

const Flood* FloodSet::find(std::uint32_t body) const {
  const std::size_t place = place_for(body);
  return place < vessels.size() && vessels[place].body == body ? &floods[place] : nullptr;
}

Flood* FloodSet::find(std::uint32_t body) {
  return const_cast<Flood*>(std::as_const(*this).find(body));
}

void FloodSet::put(const Vessel& vessel, Flood flood) {
  forget(vessel.body);
  const std::size_t place = place_for(vessel.body);
  vessels.insert(vessels.begin() + place, vessel);
  floods.insert(floods.begin() + place, std::move(flood));
}

void FloodSet::forget(std::uint32_t body) {
  if (find(body) == nullptr) return;
  const std::size_t place = place_for(body);
  vessels.erase(vessels.begin() + place);
  floods.erase(floods.begin() + place);
}

void FloodSet::hash(Hasher& hasher) const {
  hasher.add(vessels).add(floor);
  for (const Flood& flood : floods) {
    const FloodState& state = flood.state();
    hasher.add(state.interior->hash).add(state.pools).add(state.holes).add(state.doors);
    hasher.add(state.pumps).add(state.status);
  }
}

std::vector<HullPiece> pieces_of(const WorldState& state, std::uint32_t body) {
  if (const std::uint32_t whole = state.damage.whole_of(body); whole != none) {
    const PartRecord& part = state.parts[state.bodies[body].first_part];
    return {{&state.shape(whole).shape, part.position, part.rotation}};
  }
  std::vector<HullPiece> pieces;
  state.for_each_part(body, [&](std::uint32_t index) {
    const PartRecord& part = state.parts[index];
    pieces.push_back({&state.shape(part.shape).shape, part.position, part.rotation});
  });
  return pieces;
}

Vec3 in_body(const WorldState& state, std::uint32_t body, const DVec3& point) {
  const Motion& motion = state.motions[body];
  return to_local({motion.position, motion.rotation}, point) + state.bodies[body].center_of_mass;
}

DVec3 in_world(const WorldState& state, std::uint32_t body, const Vec3& point) {
  const Motion& motion = state.motions[body];
  return to_world({motion.position, motion.rotation}, point - state.bodies[body].center_of_mass);
}

std::optional<Sym6> with_flood_mass(const WorldState& state, std::uint32_t body,
                                    const std::optional<Sym6>& added) {
  const Flood* flood = state.floods.find(body);
  if (flood == nullptr || flood->state().status.water == 0) return added;
  return added.value_or(Sym6{}) + flood_mass(flood->state(), state.bodies[body].center_of_mass,
                                             to_matrix(state.motions[body].rotation));
}

void flood_vessels(WorldImpl& world, Time dt) {
  WorldState& state = world.state;
  FloodScratch& scratch = world.floods;
  scratch.bodies.clear();
  for (std::size_t i = 0; i < state.floods.vessels.size(); ++i) {
    const std::uint32_t body = state.floods.vessels[i].body;
    const BodyRecord& record = state.bodies[body];
    Flood& flood = state.floods.floods[i];
    if (is_idle(flood.state()) || record.island != none) continue;
    if (scratch.bodies.empty()) scratch.load_of.assign(state.bodies.size(), none);
    scratch.load_of[body] = static_cast<std::uint32_t>(scratch.bodies.size());
    scratch.bodies.push_back(
        {&flood, record.type == BodyType::dynamic ? world.midway[body] : state.motions[body],
         record.center_of_mass, to_float(world.gravity_on(body, to_seconds(dt))),
         state.water_scales.at(body).flood_rate,
         record.type == BodyType::dynamic ? std::optional(world.hydrodynamics.wash(body))
                                          : std::nullopt});
  }
  fit(scratch.loads, scratch.bodies.size());
  if (scratch.bodies.empty()) return;
  scratch.flooding.compute(world.sea ? &*world.sea : nullptr, dt, scratch.bodies, scratch.loads,
                           world.execution);
}

void add_flood_loads(WorldImpl& world, std::span<const std::uint32_t> bodies, const Load** loads) {
  FloodScratch& scratch = world.floods;
  if (scratch.bodies.empty()) return;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const std::uint32_t place = scratch.load_of[bodies[i]];
    if (place == none || world.state.bodies[bodies[i]].type != BodyType::dynamic) continue;
    Load& load = scratch.loads[place];
    if (load.added_mass(0, 0) == 0 && load.force.linear == Vec3{}) continue;
    if (loads[i] != nullptr) load = load + *loads[i];
    loads[i] = &load;
  }
}

void World::set_flood(BodyId body, const FloodDef& def) {
  const FloatMode mode;
  const WorldState& state = impl_->state;
  const std::uint32_t index = state.index_of(body);
  const std::vector<HullPiece> hull = pieces_of(state, index);
  const std::uint64_t recipe = recipe_for(state, index, def);
  auto latest_first = std::views::reverse(state.floods.vessels);
  const auto sister = std::ranges::find(latest_first, recipe, &Vessel::recipe);
  auto interior = sister != latest_first.end() ? state.floods.find(sister->body)->state().interior
                                               : lay_out(def.compartments, hull);
  install(*impl_, index, fit_out(def, std::move(interior), bounds_of(hull)), recipe);
}

void World::set_flood(BodyId body, const Flood& flood) {
  const FloatMode mode;
  install(*impl_, impl_->state.index_of(body), flood, 0);
}

void World::remove_flood(BodyId body) {
  const FloatMode mode;
  place_of(impl_->state, body);
  impl_->state.floods.forget(body.index);
  impl_->disturb(body.index);
}

bool World::has_flood(BodyId body) const {
  return impl_->state.floods.find(impl_->state.index_of(body)) != nullptr;
}

const Flood& World::flood(BodyId body) const {
  return impl_->state.floods.floods[place_of(impl_->state, body)];
}

Flood& World::edit_flood(BodyId body) {
  const FloatMode mode;
  const std::size_t place = place_of(impl_->state, body);
  impl_->wake(body.index);
  return impl_->state.floods.floods[place];
}

Fate World::fate(BodyId body) const {
  const Vessel& vessel = impl_->state.floods.vessels[place_of(impl_->state, body)];
  return {vessel.capsized != 0, vessel.sunk != 0};
}

}  // namespace keel
