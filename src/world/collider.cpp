// Keeps each body's extent and tree of parts.
#include "geometry/collision/vectors.h"
#include "world/world_impl.h"

namespace keel {
namespace {

using Compound = BodyCollider::Compound;

/// A contact is kept from this far off, or a tenth of the body's radius if that is less.
constexpr float thickest_skin = 0.01f;

const Collider& own_collider(const WorldState& state, std::uint32_t shape, std::uint32_t body) {
  return collider_of(state.shape(shape).shape, state.bodies[body].type == BodyType::dynamic);
}

Aabb part_box(const WorldState& state, std::uint32_t index, const Vec3& origin) {
  const PartRecord& part = state.parts[index];
  return placed_box(bounds_of(own_collider(state, part.shape, part.body)),
                    {part.position - origin, part.rotation});
}

std::shared_ptr<Compound> make_compound(const WorldState& state, std::uint32_t body,
                                        const Vec3& origin, bool with_room) {
  std::vector<std::uint32_t> parts;
  std::vector<Aabb> boxes, in_order;
  state.for_each_part(body, [&](std::uint32_t part) {
    parts.push_back(part);
    boxes.push_back(part_box(state, part, origin));
  });
  Compound compound{BoxHierarchy::clustered(boxes), {}, {}, origin};
  for (std::uint32_t& index : compound.parts) {
    in_order.push_back(boxes[index]);
    index = parts[index];
  }
  const std::size_t spare = with_room ? parts.size() / 3 : 0;
  compound.tree = BoxHierarchy(in_order, spare);
  compound.parts.resize(parts.size() + spare, none);
  for (std::size_t place = compound.parts.size(); place-- > parts.size();)
    compound.vacant.push_back(static_cast<std::uint32_t>(place));
  return std::make_shared<Compound>(std::move(compound));
}

Extent extent_of(const Aabb& box, float radius) {
  return {(box.low + box.high) / 2, (box.high - box.low) / 2, radius,
          math::min(thickest_skin, radius / 10)};
}

}  // namespace

Aabb placed_box(const Aabb& box, const Transform& place) {
  const Mat3 axes = to_matrix(place.rotation);
  const Vec3 center = place.position + axes * ((box.low + box.high) / 2);
  const Vec3 half =
      Mat3{absolute(axes.x), absolute(axes.y), absolute(axes.z)} * ((box.high - box.low) / 2);
  return {center - half, center + half};
}

Moving WorldImpl::part_in_motion(std::uint32_t part, const Transform& start, const Vec3& travel,
                                 const Vec3& turn) const {
  const PartRecord& record = state.parts[part];
  const BodyCollider& collider = state.colliders[record.body];
  if (collider.only != nullptr) return {collider.only, collider.mount, start, travel, turn};
  return {&own_collider(state, record.shape, record.body),
          {record.position - state.bodies[record.body].center_of_mass, record.rotation},
          start,
          travel,
          turn};
}

void WorldImpl::edit_collider(std::uint32_t part, bool comes) {
  const std::uint32_t body = state.parts[part].body;
  Assembly& assembly = *state.damage.find(body);
  const Aabb box = part_box(state, part, assembly.origin);
  if (comes) assembly.bounds = joined(assembly.bounds, box);
  std::shared_ptr<Compound>& compound = state.colliders[body].compound;
  if (compound == nullptr) return;
  if (compound.use_count() > 1) compound = std::make_shared<Compound>(*compound);
  if (!comes) {
    std::uint32_t place = none;
    compound->tree.find(box,
                        [&](std::uint32_t i) { place = compound->parts[i] == part ? i : place; });
    compound->tree.clear(place);
    compound->parts[place] = none;
    compound->vacant.push_back(place);
  } else if (!compound->vacant.empty() && compound->tree.set(compound->vacant.back(), box)) {
    compound->parts[compound->vacant.back()] = part;
    compound->vacant.pop_back();
  } else {
    compound.reset();
  }
}

void WorldImpl::make_collider(std::uint32_t body) {
  const BodyRecord& record = state.bodies[body];
  const std::uint32_t whole = state.damage.whole_of(body);
  if (whole != none || record.first_part == record.last_part) {
    const PartRecord& first = state.parts[record.first_part];
    state.colliders[body] = {&own_collider(state, whole != none ? whole : first.shape, body),
                             {first.position - record.center_of_mass, first.rotation}};
    return;
  }
  const Assembly& assembly = *state.damage.find(body);
  state.colliders[body] = {
      .compound = make_compound(state, body, assembly.origin, assembly.follows_edits())};
}

void WorldImpl::fit_collider(std::uint32_t body, bool afresh) {
  const BodyRecord& record = state.bodies[body];
  BodyCollider& collider = state.colliders[body];
  Assembly* const assembly = state.damage.find(body);
  disturb(body);
  if (!afresh) {
    if (collider.compound == nullptr) make_collider(body);
    const Vec3 shift = assembly->origin - record.center_of_mass;
    const Aabb box{assembly->bounds.low + shift, assembly->bounds.high + shift};
    state.extents[body] = extent_of(box, norm(math::max(box.high, -box.low)));
    return;
  }

  make_collider(body);
  if (collider.only != nullptr) {
    state.extents[body] = extent_of(placed_box(bounds_of(*collider.only), collider.mount),
                                    reach_of(*collider.only, collider.mount));
    return;
  }
  float radius = 0;
  assembly->bounds = no_bounds;
  state.for_each_part(body, [&](std::uint32_t part) {
    const Moving moving = part_in_motion(part, {}, {}, {});
    const Aabb box = placed_box(bounds_of(*moving.collider), moving.mount);
    assembly->bounds = joined(assembly->bounds, box);
    if (norm(math::max(box.high, -box.low)) > radius)
      radius = math::max(radius, reach_of(*moving.collider, moving.mount));
  });
  state.extents[body] = extent_of(assembly->bounds, radius);
}

}  // namespace keel
