// Ties the sea and the hull model to a world's bodies.
#include <utility>

#include "core/scalar_math.h"
#include "water/sea_field.h"
#include "world/world_impl.h"

namespace keel {
namespace {

float sea_gravity(const DVec3& gravity) {
  if (gravity.x != 0 || gravity.z != 0 || gravity.y > 0) {
    throw Error("with a sea, gravity must point straight down, along -y");
  }
  return static_cast<float>(0 - gravity.y);
}

/// Puts a sea in place of any other, and has every body meet it afresh.
void install(WorldImpl& world, const Sea& sea) {
  WorldState& state = world.state;
  if (!world.sea) keep_waves_in(world.sea.emplace(), state.waves);
  state.waves.trails.clear();
  state.waves.rings.clear();
  world.sea->restore(sea.weather(), state.time, world.execution);
  state.weather = sea.weather();
  world.wake_all();
  for (std::uint32_t body = 0; body < state.bodies.size(); ++body) {
    if (!state.body_ids.in_use(body)) continue;
    world.fit_hulls(body);
    world.forget_water(body);
  }
}

/// Equal shapes get one hull, so that they share its preparation and its vector lanes.
void prepare_hull(WorldImpl& world, std::uint32_t shape) {
  const auto& shapes = *world.state.shapes;
  PreparedShape prepared = *shapes[shape];
  std::uint32_t& twin = world.hull_owners[prepared.hash];
  if (twin < shapes.size() && shapes[twin] != nullptr && shapes[twin]->hash == prepared.hash &&
      shapes[twin]->hull) {
    prepared.hull = shapes[twin]->hull;
  } else {
    prepared.hull.emplace(prepared.shape);
    twin = shape;
  }
  world.own_shapes()[shape] = std::make_shared<PreparedShape>(std::move(prepared));
}

/// With all that a break could call for, so that no step has to.
void prepare_hulls(WorldImpl& world, std::uint32_t shape) {
  const WorldState& state = world.state;
  if (state.shape(shape).hull || !state.shape(shape).shape.is_solid()) return;
  if (state.shape(shape).whole != none) shape = state.shape(shape).whole;
  std::vector<std::uint32_t> shapes = state.shape(shape).pieces;
  shapes.push_back(shape);
  for (const std::uint32_t each : shapes) {
    if (!state.shape(each).hull) prepare_hull(world, each);
  }
}

/// Takes multipliers along a body's axes to those of a shape on it.
Vec3 along_own_axes(const Vec3& shares, const Quat& rotation) {
  if (shares == Vec3{1, 1, 1}) return shares;
  const auto along = [&](const Vec3& v) {
    return dot(shares, Vec3{v.x * v.x, v.y * v.y, v.z * v.z});
  };
  const Mat3 axes = to_matrix(rotation);
  return {along(axes.x), along(axes.y), along(axes.z)};
}

}  // namespace

DVec3 World::gravity() const { return impl_->state.gravity; }

void World::set_gravity(const DVec3& gravity) {
  const FloatMode mode;
  require_finite(gravity, "gravity");
  if (impl_->sea && gravity != impl_->state.gravity) {
    install(*impl_, Sea(impl_->sea->def(), sea_gravity(gravity)));
  }
  if (gravity != impl_->state.gravity) impl_->wake_all();
  impl_->state.gravity = gravity;
}

void World::set_sea(const SeaDef& def) {
  const FloatMode mode;
  install(*impl_, Sea(def, sea_gravity(gravity())));
  lay_floor(*this, impl_->state.floods);
}

void World::blend_sea(const SeaDef& def, Time duration) {
  if (!impl_->sea) throw Error("there is no sea to blend; set one first");
  impl_->sea->blend_to(def, duration);
  impl_->state.weather = impl_->sea->weather();
  impl_->wake_all();
}

void World::remove_sea() {
  WorldState& state = impl_->state;
  impl_->sea.reset();
  state.weather.reset();
  state.waves = {};
  state.hull_parts.clear();
  state.hull_memories.clear();
  state.water_loads.clear();
  state.next_hulls.clear();
  state.free_hulls.clear();
  state.first_hulls.clear();
  impl_->wake_all();
  lay_floor(*this, impl_->state.floods);
}

const Sea* World::sea() const { return impl_->sea ? &*impl_->sea : nullptr; }

Load World::water_load(BodyId body) const {
  const WorldState& state = impl_->state;
  const std::uint32_t index = state.index_of(body);
  return impl_->sea ? state.water_loads[state.first_hulls[index]] : Load{};
}

void WorldImpl::count_hulls(std::uint32_t body, std::size_t count) {
  if (!sea) return;
  if (state.first_hulls.size() <= body) state.first_hulls.resize(state.bodies.size(), none);
  const auto after = [&](std::uint32_t hull) -> std::uint32_t& {
    return hull == none ? state.first_hulls[body] : state.next_hulls[hull];
  };
  std::uint32_t last = none;
  for (; count > 0; --count, last = after(last)) {
    if (after(last) != none) continue;
    if (state.free_hulls.empty()) {
      const std::size_t size = state.next_hulls.size();
      state.free_hulls.push_back(static_cast<std::uint32_t>(size));
      state.next_hulls.push_back(none);
      fit(state.hull_parts, size + 1);
      fit(state.hull_memories, size + 1);
      fit(state.water_loads, size + 1);
    }
    after(last) = state.free_hulls.back();
    state.free_hulls.pop_back();
  }
  for (std::uint32_t hull = std::exchange(after(last), none); hull != none;
       hull = std::exchange(state.next_hulls[hull], none)) {
    state.hull_parts[hull] = {};
    state.hull_memories[hull] = {};
    state.water_loads[hull] = {};
    state.free_hulls.push_back(hull);
  }
}

void WorldImpl::fit_hulls(std::uint32_t body) {
  if (!sea) return;
  const BodyRecord& record = state.bodies[body];
  const Assembly* const assembly = state.damage.find(body);
  if (record.type == BodyType::dynamic || (assembly != nullptr && assembly->breakable != 0))
    state.for_each_part(body,
                        [&](std::uint32_t part) { prepare_hulls(*this, state.parts[part].shape); });
  if (record.type != BodyType::dynamic) {
    count_hulls(body, 1);
    state.hull_parts[state.first_hulls[body]] = {};
    return;
  }
  find_covers(state, body, damage.covers);
  const Shielding shielding = find_shielding(state, body, damage.covers);
  const WaterScales scales = state.water_scales.at(body);
  count_hulls(body, damage.covers.size());
  std::uint32_t hull = state.first_hulls[body];
  for (const auto& [shape, place, share] : damage.covers) {
    HullPart& part =
        state.hull_parts[hull] = {state.is_awake(body) ? &*state.shape(shape).hull : nullptr, body,
                                  place.position - record.center_of_mass, place.rotation, scales};
    part.drag_by_axis = along_own_axes(shielding.drag, place.rotation);
    part.added_mass_by_axis = along_own_axes(shielding.added_mass, place.rotation);
    part.scales.friction *= shielding.friction;
    for (float* scale : {&part.scales.drag, &part.scales.friction, &part.scales.added_mass,
                         &part.scales.wave_damping})
      *scale *= math::max(share, 0.0f);
    if (share < 0) part.scales.buoyancy = -scales.buoyancy;
    hull = state.next_hulls[hull];
  }
}

void WorldImpl::forget_water(std::uint32_t body) {
  if (!sea) return;
  state.for_each_hull(body, [&](std::uint32_t hull) {
    state.hull_memories[hull] = {};
    state.water_loads[hull] = {};
  });
}

const Load* WorldImpl::sum_water_loads(std::uint32_t body) {
  const std::uint32_t first = state.first_hulls[body];
  Load& sum = state.water_loads[first];
  bool wet = is_wet(state.hull_memories[first]);
  for (std::uint32_t hull = state.next_hulls[first]; hull != none; hull = state.next_hulls[hull]) {
    if (!is_wet(state.hull_memories[hull])) continue;
    sum = sum + state.water_loads[hull];
    wet = true;
  }
  return wet || state.boats.flotilla.find(body) != nullptr ? &sum : nullptr;
}

std::optional<Sym6> WorldImpl::added_mass(std::uint32_t body) const {
  if (!sea) return {};
  const std::uint32_t first = state.first_hulls[body];
  Sym6 added = state.water_loads[first].added_mass;
  if (state.hull_memories[first].added_mass(0, 0) < 0) {  // No step has seen it here yet.
    std::vector<HullPart> parts;
    state.for_each_hull(body, [&](std::uint32_t hull) { parts.push_back(state.hull_parts[hull]); });
    std::vector<HullMemory> memories(parts.size());
    std::vector<Load> loads(parts.size());
    Hydrodynamics().compute(*sea, step_length(1000), state.motions, parts, memories, loads,
                            {.simd = execution.simd});
    added = {};
    for (const Load& load : loads) added = added + load.added_mass;
  }
  if (added(0, 0) + added(1, 1) + added(2, 2) == 0) return {};
  return added;
}

}  // namespace keel
