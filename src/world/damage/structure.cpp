#include "world/damage/structure.h"

#include <algorithm>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"

namespace keel {
namespace {

/// A blow on a larger body is judged among this many parts, with the rest held still.
constexpr std::size_t neighbourhood = 400;

void add_member(const WorldState& state, std::uint32_t index, Structure& structure) {
  const PartRecord& part = state.parts[index];
  const SolidProperties& solid = state.shape(part.shape).shape.solid();
  structure.member_of[index] = static_cast<std::uint32_t>(structure.parts.size());
  structure.parts.push_back(index);
  const Vec3 center =
      center_of(state, part) + state.mass_shifts.at(index) - state.bodies[part.body].center_of_mass;
  const Sym3 inertia = rotate(to_matrix(part.rotation), to_float(solid.inertia)) * part.mass;
  structure.members.push_back(
      {center, math::max(static_cast<float>(solid.volume), 1e-18f), {part.mass, inertia}});
}

}  // namespace

void gather(const WorldState& state, std::uint32_t body, std::uint32_t around,
            Structure& structure) {
  const DamageSet& set = state.damage;
  for (const std::uint32_t part : structure.parts) structure.member_of[part] = none;
  if (structure.member_of.size() < state.parts.size())
    structure.member_of.resize(state.parts.size(), none);
  structure.parts.clear();
  structure.members.clear();
  if (around == none || set.find(body)->parts <= neighbourhood) {
    state.for_each_part(body, [&](std::uint32_t part) { add_member(state, part, structure); });
  } else {
    add_member(state, around, structure);
    for (std::size_t i = 0; i < structure.parts.size() && structure.parts.size() < neighbourhood;
         ++i) {
      const std::uint32_t part = structure.parts[i];
      set.for_each_bond(part, [&](std::uint32_t bond) {
        const std::uint32_t other = set.bonds[bond].other(part);
        if (other != none && structure.member_of[other] == none)
          add_member(state, other, structure);
      });
    }
  }

  structure.links.clear();
  structure.bonds.clear();
  for (std::uint32_t member = 0; member < structure.parts.size(); ++member) {
    const std::uint32_t part = structure.parts[member];
    set.for_each_bond(part, [&](std::uint32_t index) {
      const BondRecord& bond = set.bonds[index];
      const std::uint32_t other = bond.other(part);
      const std::uint32_t across = other != none ? structure.member_of[other] : Link::outside;
      if (across < member || bond.health == 0) return;
      Link link{member, across, seam_of(state, bond), bond.strength * bond.health};
      link.seam.center -= state.bodies[body].center_of_mass;
      structure.links.push_back(link);
      structure.bonds.push_back(index);
    });
  }
}

void add_load(const WorldState& state, const PointLoad& load, Structure& structure) {
  const Vec3 origin = state.bodies[load.body].center_of_mass, center = load.center - origin;
  const auto give = [&](Member& member, const Vec6& share, const Vec3& point) {
    member.load = member.load + acting_at(share, point - member.center);
    member.struck = true;
  };
  // A body that is still whole has one contact for a face that lies across many parts.
  if (load.part == none && load.half != Vec3{}) {
    const auto nearest_point = [&](const Member& member) {
      return math::min(math::max(member.center, center - load.half), center + load.half);
    };
    const auto for_each_under = [&](const auto& visit) {
      for (std::size_t i = 0; i < structure.parts.size(); ++i) {
        const Vec3 point = nearest_point(structure.members[i]);
        if (distance_to(state, state.parts[structure.parts[i]], point + origin) <
            2 * state.extents[load.body].skin)
          visit(structure.members[i], point);
      }
    };
    Vec3 sum;
    float count = 0;
    for_each_under([&](Member&, const Vec3& point) {
      sum += point;
      ++count;
    });
    if (count > 0) {
      const Vec6 share = acting_at(load.load, center - sum / count) * (1 / count);
      return for_each_under([&](Member& member, const Vec3& point) { give(member, share, point); });
    }
  }
  const std::uint32_t part = load.part != none ? load.part : part_at(state, load.body, load.center);
  const std::uint32_t member = structure.member_of[part];
  if (member != none) give(structure.members[member], load.load, center);
}

ContactPatch patch_of(const WorldState& state, const BodyPair& pair, const Contact& contact,
                      std::uint32_t body, float wait) {
  const Motion &a = state.motions[pair.a], &b = state.motions[pair.b];
  const bool on_a = body == pair.a;
  Transform into{state.bodies[body].center_of_mass,
                 on_a ? Quat{} : inverse(b.rotation) * a.rotation};
  if (on_a) {
    const DVec3 offset = b.position - a.position + (b.velocity - a.velocity) * wait;
    into.position += rotate(inverse(a.rotation), to_float(offset));
  }
  const ContactShapeOf<float>& shape = contact.shape;
  const float touching = math::max(std::ranges::min(shape.separations), 0.0f) + 5e-3f;
  Aabb box = no_bounds;
  for (int i = 0; i < static_cast<int>(shape.count); ++i) {
    if (shape.separations[i] <= touching || contact.outcome.pushes[i] > 0)
      include(box, point_out(into, shape.arms[i]));
  }
  const Vec3 center = (box.low + box.high) / 2;
  const std::uint32_t part = on_a ? contact.part_a : contact.part_b;
  return {
      {body, state.damage.whole_of(body) == none ? part : none, center, (box.high - box.low) / 2},
      rotate(into.rotation, on_a ? -shape.normal : shape.normal),
      rotate(inverse(into.rotation), center - into.position)};
}

}  // namespace keel
