// Ties the sea and the hull model to a world's bodies.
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
  if (!world.sea) world.sea.emplace();
  world.sea->restore(sea.weather(), state.time, world.execution);
  state.weather = sea.weather();
  fit(state.hull_parts, state.parts.size());
  state.hull_memories.assign(state.parts.size(), {});
  state.water_loads.assign(state.parts.size(), {});
  world.wake_all();
  for (const std::uint32_t body : state.dynamic) world.fit_hulls(body);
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
  state.hull_parts.clear();
  state.hull_memories.clear();
  state.water_loads.clear();
  impl_->wake_all();
}

const Sea* World::sea() const { return impl_->sea ? &*impl_->sea : nullptr; }

Load World::water_load(BodyId body) const {
  const std::uint32_t first = impl_->state.record(body).first_part;
  return impl_->sea ? impl_->state.water_loads[first] : Load{};
}

void WorldImpl::fit_hulls(std::uint32_t body) {
  if (!sea) return;
  fit(state.hull_parts, state.parts.size());
  fit(state.hull_memories, state.parts.size());
  fit(state.water_loads, state.parts.size());
  const BodyRecord& record = state.bodies[body];
  if (record.type != BodyType::dynamic) return;
  state.for_each_part(body, [&](std::uint32_t index) {
    const PartRecord& part = state.parts[index];
    if (!state.shape(part.shape).hull) prepare_hull(*this, part.shape);
    state.hull_parts[index] = {state.is_awake(body) ? &*state.shape(part.shape).hull : nullptr,
                               body, part.position - record.center_of_mass, part.rotation,
                               state.water_scales.at(body)};
  });
}

void WorldImpl::forget_water(std::uint32_t body) {
  if (!sea) return;
  state.for_each_part(body, [&](std::uint32_t part) {
    state.hull_memories[part] = {};
    state.water_loads[part] = {};
  });
}

const Load* WorldImpl::sum_water_loads(std::uint32_t body) {
  const BodyRecord& record = state.bodies[body];
  Load& sum = state.water_loads[record.first_part];
  bool wet = is_wet(state.hull_memories[record.first_part]);
  for (std::uint32_t part = state.parts[record.first_part].next; part != none;
       part = state.parts[part].next) {
    if (!is_wet(state.hull_memories[part])) continue;
    sum = sum + state.water_loads[part];
    wet = true;
  }
  return wet ? &sum : nullptr;
}

std::optional<Sym6> WorldImpl::added_mass(std::uint32_t body) const {
  if (!sea) return {};
  const std::uint32_t first = state.bodies[body].first_part;
  Sym6 added = state.water_loads[first].added_mass;
  if (state.hull_memories[first].added_mass(0, 0) < 0) {  // No step has seen it here yet.
    std::vector<HullPart> parts;
    state.for_each_part(body, [&](std::uint32_t part) { parts.push_back(state.hull_parts[part]); });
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
