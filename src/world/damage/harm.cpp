// Damage that the game does: blasts, and its own changes to bonds.
#include <algorithm>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"
#include "world/search.h"

namespace keel {
namespace {

/// A pressure below this share of a bond's strength leaves no mark.
constexpr float blast_endurance = 0.05f;
/// m/s. Nothing is thrown faster than the air that throws it.
constexpr float fastest_throw = 340;

std::vector<std::uint32_t> bodies_near(const WorldImpl& world, const Blast& blast) {
  std::vector<std::uint32_t> bodies;
  Sweep ball{{blast.position, {blast.radius, blast.radius, blast.radius}, {}}};
  find_bodies(world, {&ball, 1}, [&](std::size_t, std::uint32_t body) {
    bodies.push_back(body);
    return 1.0f;
  });
  std::erase_if(bodies, [&](std::uint32_t body) {
    const WorldState& state = world.state;
    return state.bodies[body].sensor != 0 || norm(state.motions[body].position - blast.position) >
                                                 blast.radius + state.extents[body].radius;
  });
  std::ranges::sort(bodies);
  return bodies;
}

Vec3 local_point(const WorldState& state, std::uint32_t body, const DVec3& point) {
  const Motion& motion = state.motions[body];
  return to_local({motion.position, motion.rotation}, point) + state.bodies[body].center_of_mass;
}

/// In order.
std::vector<std::uint32_t> parts_near(const WorldState& state, std::uint32_t body,
                                      const Vec3& point, float radius) {
  std::vector<std::uint32_t> parts;
  const auto consider = [&](std::uint32_t part) {
    if (distance_to(state, state.parts[part], point) < radius) parts.push_back(part);
  };
  if (const auto& compound = state.colliders[body].compound) {
    compound->find(widened({point, point}, radius), {},
                   [&](std::uint32_t part, const Aabb&) { consider(part); });
  } else {
    state.for_each_part(body, consider);
  }
  std::ranges::sort(parts);
  return parts;
}

void weaken(WorldState& state, std::uint32_t body, const Blast& blast) {
  const Vec3 center = local_point(state, body, blast.position);
  std::vector<std::uint32_t> bonds;
  for (const std::uint32_t part : parts_near(state, body, center, blast.radius))
    state.damage.for_each_bond(part, [&](std::uint32_t bond) { bonds.push_back(bond); });
  std::ranges::sort(bonds);
  bonds.erase(std::unique(bonds.begin(), bonds.end()), bonds.end());
  for (const std::uint32_t index : bonds) {
    const BondRecord& bond = state.damage.bonds[index];
    const float harm = blast.pressure_at(distance_to(seam_of(state, bond), center)) / bond.strength;
    if (harm > blast_endurance * bond.health)
      set_health(state, index, bond.health - harm, BreakCause::blast);
  }
}

/// In the body's frame, about its centre of mass.
Vec6 impulse_on(const WorldState& state, std::uint32_t body, const Blast& blast) {
  const Vec3 center = local_point(state, body, blast.position);
  const std::uint32_t whole = state.damage.whole_of(body);
  Vec6 sum;
  std::vector<Seam> covered;
  for (const std::uint32_t index : parts_near(state, body, center, blast.radius)) {
    const PartRecord& part = state.parts[index];
    const Quat back = inverse(part.rotation);
    const Transform into{rotate(back, -part.position), back};
    covered.clear();
    state.damage.for_each_bond(index, [&](std::uint32_t bond) {
      const BondRecord& record = state.damage.bonds[bond];
      if (whole == none && (record.flags & BondRecord::own_seam) == 0)
        covered.push_back(placed(seam_of(state, record), into));
    });
    Blast local = blast;
    local.position = to_double(point_out(into, center));
    const Mesh& hull = state.shape(whole != none ? whole : part.shape).shape.hull();
    sum = sum + acting_at(to_matrix(part.rotation) * blast_impulse(local, hull, covered),
                          part.position - state.bodies[body].center_of_mass);
    if (whole != none) break;
  }
  return sum;
}

void push(WorldImpl& world, std::uint32_t body, const Blast& blast) {
  WorldState& state = world.state;
  if (state.bodies[body].type != BodyType::dynamic) return;
  Motion& motion = state.motions[body];
  const Vec6 impulse = to_matrix(motion.rotation) * impulse_on(state, body, blast);
  if (impulse.linear == Vec3{}) return;
  world.wake(body);
  // In doubles, since the most that may be asked of the lightest body overflows a float's square.
  const Vec6 change = world.inverse_mass(body) * impulse;
  const double speed =
      norm(to_double(change.linear)) + norm(to_double(change.angular)) * state.extents[body].radius;
  if (!(speed < 1e38)) return;
  const auto share = static_cast<float>(math::min(fastest_throw / speed, 1.0));
  motion.velocity += to_double(change.linear * share);
  motion.spin += change.angular * share;
}

/// Returns their body. Throws unless they are two of its parts.
std::uint32_t checked_pair(const World& world, PartId a, PartId b) {
  if (a == b || world.body_of(a) != world.body_of(b))
    throw Error("a bond is between two different parts of one body");
  return world.body_of(a).index;
}

std::vector<BodyId> change_health(WorldImpl& world, std::uint32_t part, float change) {
  WorldState& state = world.state;
  const std::uint32_t body = state.parts[part].body;
  if (state.damage.find(body) == nullptr) return {};
  if (change < 0) make_breakable(world, body);
  state.damage.for_each_bond(part, [&](std::uint32_t bond) {
    set_health(state, bond, state.damage.bonds[bond].health + change, BreakCause::game);
  });
  world.wake(body);
  return split_cracked(world);
}

}  // namespace

std::vector<BodyId> World::blast(const Blast& blast) {
  const FloatMode mode;
  check(blast);
  WorldState& state = impl_->state;
  std::vector<std::uint32_t> bodies = bodies_near(*impl_, blast);
  for (const std::uint32_t body : bodies) {
    hole_at_blast(*impl_, body, blast);
    if (!state.damage.takes_damage(body)) continue;
    weaken(state, body, blast);
    impl_->wake(body);
  }
  std::vector<BodyId> fragments = split_cracked(*impl_);
  for (const BodyId fragment : fragments) bodies.push_back(fragment.index);
  for (const std::uint32_t body : bodies) push(*impl_, body, blast);
  blast_water(*impl_, blast);
  return fragments;
}

std::vector<BodyId> World::damage(PartId part, float amount) {
  const FloatMode mode;
  require_not_negative(amount, "amount");
  return change_health(*impl_, impl_->state.part_ids.index_of(part, "part"), -amount);
}

void World::repair(PartId part, float amount) {
  const FloatMode mode;
  require_not_negative(amount, "amount");
  change_health(*impl_, impl_->state.part_ids.index_of(part, "part"), amount);
}

std::vector<BodyId> World::set_bond_health(PartId a, PartId b, float health) {
  const FloatMode mode;
  require_between(health, 0, 1, "health");
  const std::uint32_t body = b ? checked_pair(*this, a, b) : body_of(a).index;
  const std::uint32_t bond = bond_between(impl_->state.damage, a.index, b ? b.index : none);
  if (bond == none) throw Error("there is no bond between those parts");
  make_breakable(*impl_, body);
  set_health(impl_->state, bond, health, BreakCause::game);
  impl_->wake(body);
  return split_cracked(*impl_);
}

void World::add_bond(PartId a, PartId b, const BondDef& def) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  const std::uint32_t body = checked_pair(*this, a, b);
  NewBond bond = checked_bond(state, state.parts[a.index], state.parts[b.index], def);
  bond.a = a.index;
  bond.b = b.index;
  make_breakable(*impl_, body);
  put_bond(state, bond);
  doubt(state, body);
  impl_->wake(body);
}

std::vector<Bond> World::bonds(BodyId body) const {
  const WorldState& state = impl_->state;
  std::vector<Bond> found;
  state.for_each_part(state.index_of(body), [&](std::uint32_t part) {
    state.damage.for_each_bond(part, [&](std::uint32_t index) {
      const BondRecord& bond = state.damage.bonds[index];
      if (bond.a != part) return;
      found.push_back({state.part_ids.id(part),
                       bond.b != none ? state.part_ids.id(bond.b) : PartId{}, seam_of(state, bond),
                       bond.strength, bond.health});
    });
  });
  return found;
}

void World::set_automatic_damage(BodyId body, bool automatic) {
  assembly_of(impl_->state, impl_->state.index_of(body)).automatic = automatic ? 1 : 0;
  doubt(impl_->state, body.index);
  wake(body);
}

bool World::has_automatic_damage(BodyId body) const {
  const Assembly* const assembly = impl_->state.damage.find(impl_->state.index_of(body));
  return assembly == nullptr || assembly->automatic != 0;
}

PartId World::part_at(BodyId body, const Vec3& local_point) const {
  const FloatMode mode;
  const WorldState& state = impl_->state;
  require_within(to_double(local_point), max_local_distance, "the point");
  return state.part_ids.id(keel::part_at(state, state.index_of(body), local_point));
}

}  // namespace keel
