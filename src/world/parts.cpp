// A body's list of parts, and the mass that they add up to.
#include <utility>

#include "world/world_impl.h"

namespace keel {

PartRecord WorldImpl::checked_part(const PartDef& def, std::uint32_t body_material,
                                   BodyType type) const {
  PartRecord part{.tag = def.tag,
                  .shape = state.shape_ids.index_of(def.shape, "shape"),
                  .material = def.material ? material_index(def.material) : body_material,
                  .position = def.position,
                  .rotation = checked_rotation(def.rotation, "a part's rotation")};
  require_within(to_double(def.position), max_local_distance, "a part's position");
  const Shape& shape = state.shape(part.shape).shape;
  if (!shape.is_solid()) {
    if (type == BodyType::dynamic) {
      throw Error(
          "a triangle mesh or height field has no volume, so its body must be static or kinematic");
    }
    part.mass = 1;  // Nothing feels it, but the body needs a centre.
    return part;
  }
  collider_of(shape, type == BodyType::dynamic);  // If this throws, nothing has changed yet.
  part.mass = static_cast<float>(shape.solid().volume * state.materials[part.material].density);
  require_between(part.mass, min_mass, max_mass, "density times volume");
  return part;
}

Vec3 WorldImpl::centroid(const PartRecord& part) const {
  const Shape& shape = state.shape(part.shape).shape;
  if (!shape.is_solid()) return part.position;
  return part.position + rotate(part.rotation, to_float(shape.solid().centroid));
}

PartId WorldImpl::attach(std::uint32_t body, const PartRecord& part) {
  const PartId id = state.part_ids.add();
  fit(state.parts, state.part_ids.size());
  BodyRecord& owner = state.bodies[body];
  state.parts[id.index] = part;
  state.parts[id.index].body = body;
  (owner.last_part == none ? owner.first_part : state.parts[owner.last_part].next) = id.index;
  owner.last_part = id.index;
  ++state.shape_users[part.shape];
  return id;
}

void WorldImpl::detach(std::uint32_t part) {
  if (!state.pairs.empty() || !state.dormant_pairs.empty())
    state.departed.push_back(state.touched(part));
  const PartRecord record = std::exchange(state.parts[part], {});
  BodyRecord& owner = state.bodies[record.body];
  std::uint32_t previous = none, *link = &owner.first_part;
  while (*link != part) link = &state.parts[previous = *link].next;
  *link = record.next;
  if (record.next == none) owner.last_part = previous;
  state.mass_shifts.set(part, {});
  --state.shape_users[record.shape];
  state.part_ids.remove(part);
}

void WorldImpl::weigh(std::uint32_t body) {
  const auto center_of = [&](std::uint32_t part) {
    return centroid(state.parts[part]) + state.mass_shifts.at(part);
  };
  double mass = 0;
  DVec3 moment;
  state.for_each_part(body, [&](std::uint32_t index) {
    const PartRecord& part = state.parts[index];
    mass += part.mass;
    moment += to_double(center_of(index)) * part.mass;
  });
  const Vec3 center = to_float(moment / mass);
  Symmetric3<double> inertia;
  state.for_each_part(body, [&](std::uint32_t index) {
    const PartRecord& part = state.parts[index];
    const Quaternion<double> q{part.rotation.x, part.rotation.y, part.rotation.z, part.rotation.w};
    const auto own =
        rotate(to_matrix(normalized(q)), state.shape(part.shape).shape.solid().inertia);
    inertia = inertia + (own + point_inertia(to_double(center_of(index) - center))) * part.mass;
  });

  BodyRecord& record = state.bodies[body];
  Inertial& inertial = state.inertials[body];
  inertial.mass = static_cast<float>(mass);
  if (inertia.xx * inertia.yy * inertia.zz == 0) inertia = {mass, mass, mass};  // Surfaces alone.
  inertial.inertia = to_float(inertia);
  // With no inverse, a kinematic body keeps the spin that it was given.
  inertial.inverse_inertia = record.type == BodyType::dynamic ? to_float(inverse(inertia)) : Sym3{};

  const Vec3 local_shift = center - std::exchange(record.center_of_mass, center);
  Motion& motion = state.motions[body];
  const Vec3 shift = rotate(motion.rotation, local_shift);
  motion.position += to_double(shift);
  motion.velocity += to_double(cross(motion.spin, shift));
  state.previous[body].position = to_world(state.previous[body], local_shift);
  state.applied[body] = acting_at(state.applied[body], -shift);
  fit_collider(body);
  fit_hulls(body);
}

PartId World::add_part(BodyId body, const PartDef& def) {
  const FloatMode mode;
  const std::uint32_t index = impl_->state.index_of(body);
  impl_->state.part_ids.require_room(1, "parts");
  prepare_rider_part(*impl_, body, def);
  const PartId id = impl_->attach(
      index, impl_->checked_part(def, impl_->state.bodies[index].material, type(body)));
  impl_->weigh(index);
  impl_->forget_water(index);
  return id;
}

void World::remove_part(PartId part) {
  const FloatMode mode;
  const PartRecord& record = impl_->state.parts[impl_->state.part_ids.index_of(part, "part")];
  const BodyRecord& owner = impl_->state.bodies[record.body];
  if (owner.first_part == owner.last_part) {
    throw Error("a body's last part cannot be removed; remove the body");
  }
  const std::uint32_t body = record.body;
  impl_->detach(part.index);
  impl_->weigh(body);
  impl_->forget_water(body);
}

std::vector<PartId> World::parts(BodyId body) const {
  const WorldState& state = impl_->state;
  std::vector<PartId> ids;
  state.for_each_part(state.index_of(body),
                      [&](std::uint32_t part) { ids.push_back(state.part_ids.id(part)); });
  return ids;
}

PartDef World::part(PartId part) const {
  const WorldState& state = impl_->state;
  const PartRecord& record = state.parts[state.part_ids.index_of(part, "part")];
  return {state.shape_ids.id(record.shape),
          {record.material, 1},
          record.position,
          record.rotation,
          record.tag};
}

}  // namespace keel
