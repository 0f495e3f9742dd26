// A body's list of parts, and the mass that they add up to.
#include <utility>

#include "core/scalar_math.h"
#include "world/damage/bonds.h"

namespace keel {
namespace {

/// With this many parts, a body follows each edit and is not summed afresh.
constexpr std::uint32_t large_body = 128;

Vec3 mass_center(const WorldState& state, std::uint32_t part) {
  return center_of(state, state.parts[part]) + state.mass_shifts.at(part);
}

void add_mass(const WorldState& state, std::uint32_t index, const Vec3& origin, int sign,
              MassSums& sums) {
  const PartRecord& part = state.parts[index];
  const Quaternion<double> q{part.rotation.x, part.rotation.y, part.rotation.z, part.rotation.w};
  const auto own = rotate(to_matrix(normalized(q)), state.shape(part.shape).shape.solid().inertia);
  const DVec3 arm = to_double(mass_center(state, index)) - to_double(origin);
  const double mass = double{part.mass} * sign;
  sums = {sums.mass + mass, sums.moment + arm * mass,
          sums.inertia + (own + point_inertia(arm)) * mass};
}

Vec3 find_center(const WorldState& state, std::uint32_t body) {
  double mass = 0;
  DVec3 moment;
  state.for_each_part(body, [&](std::uint32_t part) {
    mass += state.parts[part].mass;
    moment += to_double(mass_center(state, part)) * state.parts[part].mass;
  });
  return to_float(moment / mass);
}

/// A part has come to its body, or is about to leave.
void note_edit(WorldImpl& world, std::uint32_t part, Assembly& assembly, int sign) {
  assembly.parts += sign;
  // Each edit leaves the tree a little worse.
  if (assembly.follows_edits() && ++assembly.edits > assembly.parts / 4) assembly.edits = none;
  if (!assembly.follows_edits()) return;
  world.tally(part, sign);
  world.edit_collider(part, sign > 0);
}

}  // namespace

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

void WorldImpl::link(std::uint32_t body, std::uint32_t part) {
  BodyRecord& owner = state.bodies[body];
  state.parts[part].body = body;
  if (owner.last_part != none || state.damage.find(body) != nullptr) {
    note_edit(*this, part, assembly_of(state, body), 1);
    state.damage.ties[part].previous = owner.last_part;
  }
  (owner.last_part == none ? owner.first_part : state.parts[owner.last_part].next) = part;
  owner.last_part = part;
}

void WorldImpl::unlink(std::uint32_t part) {
  if (!state.pairs.empty() || !state.dormant_pairs.empty())
    state.departed.push_back(state.touched(part));
  PartRecord& record = state.parts[part];
  BodyRecord& owner = state.bodies[record.body];
  std::uint32_t previous = none;  // With no assembly, it is the first.
  if (Assembly* const assembly = state.damage.find(record.body)) {
    note_edit(*this, part, *assembly, -1);
    previous = std::exchange(state.damage.ties[part].previous, none);
    if (record.next != none) state.damage.ties[record.next].previous = previous;
  }
  if (record.next == none) owner.last_part = previous;
  (previous == none ? owner.first_part : state.parts[previous].next) =
      std::exchange(record.next, none);
}

PartId WorldImpl::attach(std::uint32_t body, const PartRecord& part) {
  const PartId id = state.part_ids.add();
  fit(state.parts, state.part_ids.size());
  state.parts[id.index] = part;
  link(body, id.index);
  ++state.shape_users[part.shape];
  return id;
}

void WorldImpl::detach(std::uint32_t part) {
  unlink(part);
  if (part < state.damage.ties.size()) state.damage.ties[part] = {};
  --state.shape_users[std::exchange(state.parts[part], {}).shape];
  state.mass_shifts.set(part, {});
  state.part_ids.remove(part);
}

void WorldImpl::tally(std::uint32_t part, int sign) {
  Assembly* const assembly = state.damage.find(state.parts[part].body);
  if (assembly == nullptr || !assembly->follows_edits()) return;
  add_mass(state, part, assembly->origin, sign, assembly->sums);
  // The rounding of what has gone must not show in what is left.
  assembly->summed_mass = math::max(assembly->summed_mass, assembly->sums.mass);
  if (assembly->sums.mass < assembly->summed_mass / 16) assembly->edits = none;
}

void WorldImpl::weigh(std::uint32_t body) {
  Assembly* const assembly = state.damage.find(body);
  const bool afresh = assembly == nullptr || !assembly->follows_edits();
  MassSums sums;
  Vec3 center;
  if (afresh) {
    center = find_center(state, body);
    state.for_each_part(body, [&](std::uint32_t part) { add_mass(state, part, center, 1, sums); });
  } else {
    sums = assembly->sums;
    center = to_float(to_double(assembly->origin) + sums.moment / sums.mass);
    sums.inertia = sums.inertia + point_inertia(sums.moment) * (-1 / sums.mass);
  }
  if (afresh && assembly != nullptr) {
    assembly->sums = sums;
    assembly->summed_mass = sums.mass;
    assembly->origin = center;
    assembly->whole = find_whole(state, body);
    if (assembly->parts >= large_body && assembly->whole == none) assembly->edits = 0;
  }
  auto& [mass, moment, inertia] = sums;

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
  fit_collider(body, afresh);
  fit_hulls(body);
}

void WorldImpl::refit(std::uint32_t body) {
  weigh(body);
  forget_water(body);
  doubt(state, body);
}

void WorldImpl::change_type(std::uint32_t body, BodyType type) {
  if (state.bodies[body].type == type) return;
  wake(body);
  trees.regroup_resting = trees.regroup_resting || !state.is_awake(body);
  delist(body);
  state.bodies[body].type = type;
  enlist(body);
  state.applied[body] = {};
  // Contacts are ordered by their bodies' types, so these end and start afresh.
  state.for_each_part(body,
                      [&](std::uint32_t part) { state.departed.push_back(state.touched(part)); });
  if (Assembly* const assembly = state.damage.find(body)) assembly->edits = none;
  fit_footings(state, body);
  refit(body);
}

bool World::contains(PartId part) const { return impl_->state.part_ids.contains(part); }

BodyId World::body_of(PartId part) const {
  return impl_->state.touched(impl_->state.part_ids.index_of(part, "part")).body;
}

float World::mass(PartId part) const {
  return impl_->state.parts[impl_->state.part_ids.index_of(part, "part")].mass;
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
