// Making and removing bodies, and reading and setting their state.
#include <utility>

#include "keel/interpolation.h"
#include "water/scales.h"
#include "world/damage/bonds.h"

namespace keel {
namespace {

void check_velocity(const DVec3& velocity, BodyType type) {
  require_within(velocity, max_speed, "velocity");
  if (type == BodyType::fixed && velocity != DVec3{})
    throw Error("a static body can have no velocity");
}

void check_spin(const Vec3& spin, BodyType type) {
  require_within(to_double(spin), max_spin, "spin");
  if (type == BodyType::fixed && spin != Vec3{}) throw Error("a static body can have no spin");
}

struct CheckedParts {
  Blueprint plan;
  Vec3 mass_shift;  ///< Of each one, which gives the body the centre of mass that was asked for.
};

/// The body's parts, with any given mass shared among them.
CheckedParts checked_parts(const WorldImpl& world, const BodyDef& def, std::uint32_t material) {
  Blueprint plan;
  std::vector<PartRecord>& parts = plan.parts;
  if (def.shape) plan.add(world, {.shape = def.shape}, material, def.type);
  for (const PartDef& part : def.parts) plan.add(world, part, material, def.type);
  if (parts.empty()) throw Error("a body needs a shape, or at least one part");

  double mass = 0;
  DVec3 moment;
  for (const PartRecord& part : parts) {
    mass += part.mass;
    moment += to_double(center_of(world.state, part)) * part.mass;
  }
  if (def.mass) {
    require_positive(*def.mass, "mass");
    require_between(*def.mass, min_mass, max_mass, "mass");
    for (PartRecord& part : parts) part.mass = static_cast<float>(*def.mass * (part.mass / mass));
  }
  check_force(def.force, def.mass.value_or(mass), "force");
  plan.bond(world.state, def.damage, def.type);
  if (plan.breakable) plan.share_exactly(def.mass.value_or(static_cast<float>(mass)));
  if (!def.center_of_mass) return {std::move(plan), {}};
  require_within(to_double(*def.center_of_mass), max_local_distance, "center_of_mass");
  return {std::move(plan), to_float(to_double(*def.center_of_mass) - moment / mass)};
}

}  // namespace

BodyId World::add_body(const BodyDef& def) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  const std::uint32_t material = impl_->material_index(def.material);
  const auto [plan, mass_shift] = checked_parts(*impl_, def, material);
  const Pose pose{def.position, checked_rotation(def.rotation, "rotation")};
  require_within(def.position, max_distance, "position");
  check_velocity(def.velocity, def.type);
  check_spin(def.spin, def.type);
  require_not_negative(def.damping, "damping");
  check_water_scales(def.water);
  if (def.gravity) require_within(*def.gravity, 1e12, "gravity");
  state.part_ids.require_room(plan.parts.size(), "parts");

  const BodyId id = state.body_ids.add();
  const std::uint32_t body = id.index;
  state.for_each_body_array([&](auto& array) { fit(array, state.body_ids.size()); });
  state.bodies[body] = {.tag = def.tag, .type = def.type, .material = material};
  state.water_scales.set_unless_default(body, def.water);
  state.motions[body] = {.position = pose.position, .rotation = pose.rotation};
  state.previous[body] = pose;
  state.bodies[body].filter = def.filter;
  state.bodies[body].sensor = def.sensor ? 1 : 0;
  impl_->enlist(body);
  for (const std::uint32_t part : plan.build(*impl_, body))
    state.mass_shifts.set_unless_default(part, mass_shift);
  impl_->weigh(body);
  state.motions[body].velocity = def.velocity;
  state.motions[body].spin = def.spin;
  set_constant_force(id, def.force);
  set_damping(id, def.damping);
  if (def.gravity) set_body_gravity(id, def.gravity);
  launch(*impl_, body, def.damage);
  return id;
}

void World::remove_body(BodyId body) {
  WorldState& state = impl_->state;
  const std::uint32_t index = state.index_of(body);
  const BodyRecord& record = state.bodies[index];
  remove_joints_of(*impl_, index);
  forget_rider(*impl_, index);
  forget_craft(*impl_, index);
  state.floods.forget(index);
  state.boats.flotilla.remove(index);
  forget_damage(*impl_, index);
  state.own_gravity.set(index, {});
  state.water_scales.set(index, {});
  impl_->disturb(index);
  while (record.first_part != none) impl_->detach(record.first_part);
  impl_->count_hulls(index, 0);
  impl_->delist(index);
  state.for_each_body_array([&](auto& array) { array[index] = {}; });
  state.body_ids.remove(index);
}

bool World::contains(BodyId body) const { return impl_->state.body_ids.contains(body); }
std::size_t World::body_count() const { return impl_->state.body_ids.count(); }

std::vector<BodyId> World::bodies() const {
  const Slots<BodyId>& slots = impl_->state.body_ids;
  std::vector<BodyId> ids;
  for (std::uint32_t i = 0; i < slots.size(); ++i) {
    if (slots.in_use(i)) ids.push_back(slots.id(i));
  }
  return ids;
}

BodyType World::type(BodyId body) const { return impl_->state.record(body).type; }
std::uint64_t World::tag(BodyId body) const { return impl_->state.record(body).tag; }
float World::mass(BodyId body) const { return impl_->state.inertial(body).mass; }
Sym3 World::inertia(BodyId body) const { return impl_->state.inertial(body).inertia; }
Vec3 World::local_center_of_mass(BodyId body) const {
  return impl_->state.record(body).center_of_mass;
}
DVec3 World::world_center_of_mass(BodyId body) const { return impl_->state.motion(body).position; }
DVec3 World::velocity(BodyId body) const { return impl_->state.motion(body).velocity; }
Vec3 World::spin(BodyId body) const { return impl_->state.motion(body).spin; }

DVec3 World::velocity_at(BodyId body, const DVec3& world_point) const {
  const FloatMode mode;
  const Motion& motion = impl_->state.motion(body);
  return motion.velocity + cross(to_double(motion.spin), world_point - motion.position);
}

Pose World::pose(BodyId body, float blend) const {
  const FloatMode mode;
  const WorldState& state = impl_->state;
  const Motion& motion = state.motion(body);
  const Pose center =
      interpolate(state.previous[body.index], {motion.position, motion.rotation}, blend);
  return {
      center.position - to_double(rotate(center.rotation, state.bodies[body.index].center_of_mass)),
      center.rotation};
}

void World::set_pose(BodyId body, const Pose& pose) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  require_off_rail(*impl_, body);
  Motion& motion = state.motion(body);
  require_within(pose.position, max_distance, "position");
  motion.rotation = checked_rotation(pose.rotation, "rotation");
  motion.position =
      to_world({pose.position, motion.rotation}, state.bodies[body.index].center_of_mass);
  state.previous[body.index] = {motion.position, motion.rotation};
  impl_->forget_water(body.index);
  if (has_craft(body)) state.craft.fleet.forget_place(body.index);
  impl_->disturb(body.index);
}

void World::set_velocity(BodyId body, const DVec3& velocity) {
  require_off_rail(*impl_, body);
  check_velocity(velocity, type(body));
  impl_->state.motion(body).velocity = velocity;
  wake(body);
}

void World::set_spin(BodyId body, const Vec3& spin) {
  require_off_rail(*impl_, body);
  check_spin(spin, type(body));
  impl_->state.motion(body).spin = spin;
  wake(body);
}

void World::set_constant_force(BodyId body, const Vec3& local_force) {
  check_force(local_force, mass(body), "force");
  if (type(body) == BodyType::dynamic) impl_->state.inertial(body).constant_force = local_force;
  if (local_force != Vec3{}) wake(body);
}

void World::set_damping(BodyId body, float damping) {
  require_not_negative(damping, "damping");
  if (type(body) == BodyType::dynamic) impl_->state.damping[body.index] = damping;
}

void World::set_water_scales(BodyId body, const WaterScales& scales) {
  const FloatMode mode;
  check_water_scales(scales);
  impl_->state.water_scales.set_unless_default(impl_->state.index_of(body), scales);
  impl_->wake(body.index);
  impl_->fit_hulls(body.index);
}

WaterScales World::water_scales(BodyId body) const {
  return impl_->state.water_scales.at(impl_->state.index_of(body));
}

void World::set_filter(BodyId body, const Filter& filter) {
  const FloatMode mode;
  impl_->state.record(body).filter = filter;
  impl_->disturb(body.index);
}

}  // namespace keel
