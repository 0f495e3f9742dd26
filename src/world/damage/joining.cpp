// Finds which parts touch, and how.
#include <algorithm>

#include "geometry/collision/vectors.h"
#include "geometry/cutting/cutting.h"
#include "world/damage/bonds.h"

namespace keel {
namespace {

constexpr float unbreakable = std::numeric_limits<float>::infinity();

float thickness_of(const Aabb& box) {
  const Vec3 size = box.high - box.low;
  return math::min(size.x, math::min(size.y, size.z));
}

/// Holds all that could count as touching the part.
Aabb reach_of(const WorldState& state, const PartRecord& part) {
  const Aabb box = box_of(state, part);
  return widened(box, 0.01f * thickness_of(box));
}

std::optional<Seam> seam_between(const WorldState& state, const PartRecord& a,
                                 const PartRecord& b) {
  // Most neighbours of a block meet it only at an edge or a corner, which their boxes show.
  const Aabb first = box_of(state, a), second = box_of(state, b);
  const Vec3 shared = math::min(first.high, second.high) - math::max(first.low, second.low);
  const float fine = 0.01f * math::min(thickness_of(first), thickness_of(second));
  if ((shared.x < fine) + (shared.y < fine) + (shared.z < fine) > 1) return {};
  const Quat back = inverse(a.rotation);
  const auto seam = find_seam(state.shape(a.shape).shape, state.shape(b.shape).shape,
                              rotate(back, b.position - a.position), back * b.rotation);
  if (!seam) return {};
  return placed(*seam, {a.position, a.rotation});
}

float strength_of(const WorldState& state, const PartRecord& part) {
  return state.materials[part.material].strength;
}

NewBond footing_of(const WorldState& state, const PartRecord& part, std::uint32_t name) {
  const Aabb box = box_of(state, part);
  const Vec3 half = (box.high - box.low) / 2, middle = box.low + half;
  return {.a = name,
          .seam = {{middle.x, box.low.y, middle.z},
                   {half.x, 0, 0},
                   {0, 0, half.z},
                   4 * half.x * half.z},
          .strength = strength_of(state, part)};
}

}  // namespace

Seam placed(const Seam& seam, const Transform& place) {
  return {point_out(place, seam.center), rotate(place.rotation, seam.u),
          rotate(place.rotation, seam.v), seam.area};
}

float weaker_strength(const WorldState& state, const PartRecord& a, const PartRecord& b) {
  return math::min(strength_of(state, a), strength_of(state, b));
}

std::vector<NewBond> find_inner_bonds(const WorldState& state, std::span<const PartRecord> parts,
                                      bool touching) {
  std::vector<NewBond> bonds;
  const auto add = [&](std::uint32_t a, std::uint32_t b, const Seam& seam) {
    bonds.push_back(
        {.a = a, .b = b, .seam = seam, .strength = weaker_strength(state, parts[a], parts[b])});
  };
  std::vector<CellGroup> groups;
  for (std::uint32_t i = 0; i < parts.size(); ++i) join_group(state, parts[i], i, groups);
  std::vector<const CellGroup*> group_of(parts.size());
  for (const CellGroup& group : groups) {
    for (const std::uint32_t part : group.parts) {
      if (part != none) group_of[part] = &group;
    }
    const std::vector<Cutting::Join>& joins = cutting_of(state.shape(group.whole).shape)->joins;
    for (std::uint32_t join = 0; join < joins.size(); ++join) {
      const std::uint32_t a = group.parts[joins[join].a], b = group.parts[joins[join].b];
      if (a == none || b == none) continue;
      add(a, b, {});
      bonds.back().join = join;
    }
  }
  const auto is_of_first = [&](const CellGroup* group) { return group && group == group_of[0]; };
  if (!touching || parts.size() < 2 || std::ranges::all_of(group_of, is_of_first)) return bonds;

  std::vector<Aabb> boxes, in_order;
  for (const PartRecord& part : parts) boxes.push_back(reach_of(state, part));
  const std::vector<std::uint32_t> order = BoxHierarchy::clustered(boxes);
  for (const std::uint32_t part : order) in_order.push_back(boxes[part]);
  const BoxHierarchy tree(in_order);
  for (std::uint32_t a = 0; a < parts.size(); ++a) {
    tree.find(boxes[a], [&](std::uint32_t i) {
      const std::uint32_t b = order[i];
      if (b >= a || (group_of[a] != nullptr && group_of[a] == group_of[b])) return;
      if (const auto seam = seam_between(state, parts[a], parts[b])) add(a, b, *seam);
    });
  }
  return bonds;
}

std::vector<NewBond> find_outer_bonds(const WorldImpl& world, std::span<const PartRecord> parts,
                                      std::uint32_t body) {
  const WorldState& state = world.state;
  std::vector<NewBond> bonds;
  for (std::uint32_t a = 0; a < parts.size(); ++a) {
    const Aabb reach = reach_of(state, parts[a]);
    const auto meet_with = [&](std::uint32_t b) {
      if (!meet(reach, box_of(state, state.parts[b]))) return;
      if (const auto seam = seam_between(state, parts[a], state.parts[b])) {
        const float strength = weaker_strength(state, parts[a], state.parts[b]);
        bonds.push_back({.a = a, .b = b, .seam = *seam, .strength = strength});
      }
    };
    if (const auto& compound = state.colliders[body].compound) {
      compound->find(reach, {}, [&](std::uint32_t b, const Aabb&) { meet_with(b); });
    } else {
      state.for_each_part(body, meet_with);
    }
  }
  std::ranges::sort(bonds, {}, [](const NewBond& bond) { return std::pair(bond.a, bond.b); });
  return bonds;
}

std::vector<NewBond> find_footings(const WorldState& state, std::span<const PartRecord> parts,
                                   BodyType type) {
  std::vector<NewBond> bonds;
  if (type == BodyType::dynamic) return bonds;
  const auto is_solid = [&](const PartRecord& part) {
    return state.shape(part.shape).shape.is_solid();
  };
  const auto add_lasting = [&](std::uint32_t part) {
    bonds.push_back(footing_of(state, parts[part], part));
    bonds.back().strength = unbreakable;
    bonds.back().flags = BondRecord::own_strength;
  };
  Aabb all = no_bounds;
  bool founded = false;
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    if (is_solid(parts[i])) all = joined(all, box_of(state, parts[i]));
    if (is_solid(parts[i]) && strength_of(state, parts[i]) != unbreakable) continue;
    add_lasting(i);
    founded = founded || is_solid(parts[i]);
  }
  if (founded || all.low.x > all.high.x) return bonds;
  if (type == BodyType::kinematic) {
    const auto core = std::ranges::min_element(parts, {}, [&](const PartRecord& part) {
      return is_solid(part) ? distance_to(state, part, (all.low + all.high) / 2) : huge;
    });
    add_lasting(static_cast<std::uint32_t>(core - parts.begin()));
    return bonds;
  }
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    if (is_solid(parts[i]) && reach_of(state, parts[i]).low.y <= all.low.y)
      bonds.push_back(footing_of(state, parts[i], i));
  }
  return bonds;
}

NewBond checked_bond(const WorldState& state, const PartRecord& a, const PartRecord& b,
                     const BondDef& def) {
  if (def.area) require_between(*def.area, 1e-12, 1e12, "a bond's area");
  if (def.strength && *def.strength != unbreakable)
    require_positive(*def.strength, "a bond's strength");
  if (def.position)
    require_within(to_double(*def.position), max_local_distance, "a bond's position");
  const double volume = math::min(state.shape(a.shape).shape.solid().volume,
                                  state.shape(b.shape).shape.solid().volume);
  if (volume == 0) throw Error("a triangle mesh or height field has no volume to bond to");

  const std::optional<Seam> found = seam_between(state, a, b);
  const Vec3 from = center_of(state, a), to = center_of(state, b);
  NewBond bond{.seam = found ? *found
                             : seam_at((from + to) / 2, unit_or(to - from, {0, 1, 0}),
                                       static_cast<float>(math::pow(volume, 2.0 / 3) / 4)),
               .strength = def.strength.value_or(weaker_strength(state, a, b))};
  if (def.area) {
    const float scale = square_root(*def.area / bond.seam.area);
    bond.seam = {bond.seam.center, bond.seam.u * scale, bond.seam.v * scale, *def.area};
  }
  if (def.position) bond.seam.center = *def.position;
  if (def.strength) bond.flags |= BondRecord::own_strength;
  if (!found || def.area || def.position) bond.flags |= BondRecord::own_seam;
  return bond;
}

}  // namespace keel
