// What one blow does to the bonds of the body that it lands on.
#include <cmath>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"
#include "world/damage/structure.h"

namespace keel {
namespace {

/// A blow with less than this share of the energy that would break a section leaves no mark.
constexpr float endurance = 0.05f;
/// The most sections that one blow breaks in one step.
constexpr int deepest = 32;

/// The parts behind a broken section, which a loose part is driven against.
void add_backing(const Structure& structure, const WeakSection& section, const Vec3& way,
                 std::vector<std::uint32_t>& backing) {
  for (const std::uint32_t index : section.links) {
    const Link& link = structure.links[index];
    if (link.b == Link::outside) continue;
    const Member &a = structure.members[link.a], &b = structure.members[link.b];
    if (a.struck == b.struck) continue;
    const Vec3 normal = unit_or(cross(link.seam.u, link.seam.v), {});
    const Vec3 onward = a.struck ? b.center - a.center : a.center - b.center;
    const float facing = dot(normal, way) * (dot(normal, onward) < 0 ? -1.0f : 1.0f);
    if (facing > 0.15f) backing.push_back(a.struck ? link.b : link.a);
  }
}

}  // namespace

float strike(WorldImpl& world, std::span<const PointLoad> loads, const Blow& blow, float wear) {
  WorldState& state = world.state;
  Structure& structure = world.damage.structure;
  const std::uint32_t body = loads[0].body;
  const float energy = blow.impulse * blow.speed / 2;
  if (!(double{energy} * state.damage.find(body)->frailty.to_energy > endurance) ||
      !std::isfinite(energy))
    return 0;
  gather(state, body, loads[0].part, structure);
  for (const PointLoad& load : loads) add_load(state, load, structure);
  const Vec3 way = unit_or(loads[0].load.linear, {});

  std::vector<std::uint32_t> backing;
  float left = 1;  // Of the energy.
  for (std::size_t round = 0; round < deepest; ++round) {
    const Inertial& inertial = state.inertials[body];
    if (state.bodies[body].type == BodyType::dynamic)
      subtract_inertia(structure.members, {inertial.mass, inertial.inertia});
    const float pace = square_root(left);
    const WeakSection& section = structure.surveyor.under_blow(
        structure.members, structure.links, {blow.impulse * pace, blow.speed * pace}, endurance);
    const float kept = section.strain >= 1 ? 0 : 1 - section.strain * (round == 0 ? wear : 1);
    for (const std::uint32_t link : section.links) {
      const std::uint32_t bond = structure.bonds[link];
      set_health(state, bond, state.damage.bonds[bond].health * kept, BreakCause::hit);
      structure.links[link].strength *= kept;
    }
    if (section.strain >= 1) {
      left -= left / section.strain;
      add_backing(structure, section, way, backing);
    }
    if (round == backing.size() || left < 1e-6f) break;
    for (Member& member : structure.members) member = {member.center, member.volume, member.mass};
    structure.members[backing[round]].load.linear = way * (blow.impulse * square_root(left));
    structure.members[backing[round]].struck = true;
  }
  return energy * (1 - left);
}

void judge_impulse(WorldImpl& world, std::uint32_t body, const Vec3& point, const Vec3& impulse,
                   float energy) {
  const float size = norm(impulse);
  if (!(energy > 0 && size > 0)) return;
  const PointLoad load{body, part_at(world.state, body, point), point, {}, {impulse}};
  strike(world, {&load, 1}, {size, 2 * energy / size}, 1);
}

}  // namespace keel
