// Makes bodies of many parts, and adds, removes and changes their parts.
#include <algorithm>
#include <bit>
#include <cmath>

#include "geometry/cutting/cutting.h"
#include "world/damage/bonds.h"
#include "world/damage/structure.h"

namespace keel {
namespace {

bool is_finite(float strength) { return strength != std::numeric_limits<float>::infinity(); }

std::span<const PartRecord> parts_of(const Blueprint& plan, std::size_t def) {
  const std::size_t end = def + 1 < plan.firsts.size() ? plan.firsts[def + 1] : plan.parts.size();
  return std::span(plan.parts).first(end).subspan(plan.firsts[def]);
}

/// The place among all the parts of that one of a PartDef's which is nearest to a point.
std::uint32_t nearest_of(const WorldState& state, const Blueprint& plan, std::size_t def,
                         const Vec3& point) {
  const auto parts = parts_of(plan, def);
  const auto nearest = std::ranges::min_element(
      parts, {}, [&](const PartRecord& part) { return distance_to(state, part, point); });
  return plan.firsts[def] + static_cast<std::uint32_t>(nearest - parts.begin());
}

NewBond given_bond(const WorldState& state, const Blueprint& plan, const PartBond& given) {
  if (given.a == given.b || math::max(given.a, given.b) >= plan.firsts.size()) {
    throw Error("a bond must join two of the body's " + std::to_string(plan.firsts.size()) +
                " parts, counted from 0, not " + std::to_string(given.a) + " and " +
                std::to_string(given.b));
  }
  const auto aim = [&](std::uint32_t part) {
    return given.bond.position.value_or(center_of(state, plan.parts[part]));
  };
  std::uint32_t b = plan.firsts[given.b], a = 0;
  for (int round = 0; round < 2; ++round) {
    a = nearest_of(state, plan, given.a, aim(b));
    b = nearest_of(state, plan, given.b, aim(a));
  }
  NewBond bond = checked_bond(state, plan.parts[a], plan.parts[b], given.bond);
  bond.a = a;
  bond.b = b;
  return bond;
}

void require_joined(const Blueprint& plan, BodyType type) {
  const auto ground = static_cast<std::uint32_t>(plan.parts.size());
  std::vector<std::uint32_t> roots = indices_below(ground + 1), sizes(ground + 1);
  const auto root = [&](std::uint32_t part) {
    while (roots[part] != part) part = roots[part] = roots[roots[part]];
    return part;
  };
  for (const NewBond& bond : plan.bonds) {
    const std::uint32_t a = root(bond.a), b = root(bond.b != none ? bond.b : ground);
    roots[math::max(a, b)] = math::min(a, b);
  }
  for (std::uint32_t part = 0; part < ground; ++part) ++sizes[root(part)];
  const auto main =
      type == BodyType::dynamic
          ? static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin())
          : root(ground);
  for (std::size_t def = 0; def < plan.firsts.size(); ++def) {
    const std::uint32_t own = root(plan.firsts[def]);
    if (own == main) continue;
    throw Error("part " + std::to_string(def) +
                (sizes[own] == parts_of(plan, def).size()
                     ? " is bonded to nothing"
                     : " and those bonded to it are bonded to nothing else") +
                ": a breakable body's parts must share a face, or be given a bond");
  }
}

/// `neighbour` is none unless a bond is given by hand.
PartId add_bonded(WorldImpl& world, BodyId id, const PartDef& def, std::uint32_t neighbour,
                  const BondDef& given) {
  WorldState& state = world.state;
  const std::uint32_t body = state.index_of(id);
  const BodyRecord& record = state.bodies[body];
  prepare_rider_part(world, id, def);
  Blueprint plan;
  plan.add(world, def, record.material, record.type);
  state.part_ids.require_room(plan.parts.size(), "parts");

  const Assembly* const old = state.damage.find(body);
  const Assembly before = old != nullptr ? *old : Assembly{};
  const bool breakable =
      plan.breakable || before.breakable != 0 || neighbour != none ||
      is_finite(state.materials[state.parts[record.first_part].material].strength);
  plan.bonded =
      breakable || before.bonded != 0 || (before.parts <= 1 && record.type == BodyType::dynamic);
  std::vector<NewBond> outer;
  if (plan.bonded) plan.bonds = find_inner_bonds(state, plan.parts, false);
  if (plan.bonded && before.finds_bonds != 0) outer = find_outer_bonds(world, plan.parts, body);
  if (neighbour != none) {
    const Vec3 aim = given.position.value_or(center_of(state, state.parts[neighbour]));
    const std::uint32_t own = nearest_of(state, plan, 0, aim);
    outer.push_back(checked_bond(state, plan.parts[own], state.parts[neighbour], given));
    outer.back().a = own;
    outer.back().b = neighbour;
  }
  const bool is_solid = state.shape(plan.parts[0].shape).shape.is_solid();
  if (breakable && outer.empty() && is_solid) {
    throw Error(
        "the part is bonded to nothing: on a breakable body it must share a face with another, or "
        "be given a bond");
  }

  if (breakable) make_breakable(world, body);
  if (breakable && !is_solid) plan.bonds = find_footings(state, plan.parts, record.type);
  const std::vector<std::uint32_t> parts = plan.build(world, body);
  for (NewBond& bond : outer) {
    bond.a = parts[bond.a];
    put_bond(state, bond);
  }
  world.refit(body);
  return state.part_ids.id(parts[0]);
}

void transmute(WorldImpl& world, std::span<const std::uint32_t> parts, MaterialId id) {
  WorldState& state = world.state;
  const std::uint32_t material = world.material_index(id), body = state.parts[parts[0]].body;
  const auto new_mass = [&](const PartRecord& part) {
    return part.mass * (state.materials[material].density / state.materials[part.material].density);
  };
  for (const std::uint32_t part : parts)
    require_between(new_mass(state.parts[part]), min_mass, max_mass, "the part's new mass");
  const BodyRecord& record = state.bodies[body];
  if (is_finite(state.materials[material].strength) && record.first_part != record.last_part)
    make_breakable(world, body);
  for (const std::uint32_t index : parts) {
    PartRecord& part = state.parts[index];
    world.tally(index, -1);
    part.mass = new_mass(part);
    part.material = material;
    world.tally(index, 1);
    state.damage.for_each_bond(index, [&](std::uint32_t each) {
      BondRecord& bond = state.damage.bonds[each];
      if ((bond.flags & BondRecord::own_strength) != 0) return;
      bond.strength = weaker_strength(state, state.parts[bond.a],
                                      state.parts[bond.b != none ? bond.b : bond.a]);
    });
  }
  world.refit(body);
}

}  // namespace

void Blueprint::add(const WorldImpl& world, const PartDef& def, std::uint32_t body_material,
                    BodyType type) {
  const WorldState& state = world.state;
  const PartRecord part = world.checked_part(def, body_material, type);
  const PreparedShape& shape = state.shape(part.shape);
  firsts.push_back(static_cast<std::uint32_t>(parts.size()));
  const std::span<const Shape> cells = keel::parts_of(shape.shape);
  breakable = breakable || !cells.empty() || is_finite(state.materials[part.material].strength);
  if (cells.empty()) return parts.push_back(part);
  double volume = 0;
  for (const Shape& cell : cells) volume += cell.solid().volume;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    collider_of(cells[i], type == BodyType::dynamic);
    parts.push_back(part);
    parts.back().shape = shape.pieces[i];
    parts.back().mass = static_cast<float>(part.mass * (cells[i].solid().volume / volume));
  }
}

void Blueprint::bond(const WorldState& state, const DamageDef& def, BodyType type) {
  breakable = (breakable || !def.bonds.empty()) && parts.size() > 1;
  bonded = breakable || (type == BodyType::dynamic && parts.size() > 1);
  if (bonded) bonds = find_inner_bonds(state, parts, def.find_bonds);
  for (const PartBond& given : def.bonds) bonds.push_back(given_bond(state, *this, given));
  if (!breakable) return;
  for (const PartRecord& part : parts) {
    if (state.shape(part.shape).shape.is_solid()) collider_of(state.shape(part.shape).shape, true);
  }
  for (const NewBond& footing : find_footings(state, parts, type)) bonds.push_back(footing);
  require_joined(*this, type);
}

void Blueprint::share_exactly(float mass) {
  const double unit = std::bit_cast<float>(std::bit_cast<std::uint32_t>(mass) + 1) - mass;
  if (std::ranges::min(parts, {}, &PartRecord::mass).mass < 1000 * unit) return;
  double total = 0, so_far = 0, given = 0;
  for (const PartRecord& part : parts) total += part.mass;
  for (PartRecord& part : parts) {
    so_far += part.mass;
    const double due = unit * static_cast<double>(std::llround(so_far / total * mass / unit));
    part.mass = static_cast<float>(due - std::exchange(given, due));
  }
}

std::vector<std::uint32_t> Blueprint::build(WorldImpl& world, std::uint32_t body) const {
  WorldState& state = world.state;
  std::vector<std::uint32_t> indices;
  for (const PartRecord& part : parts) indices.push_back(world.attach(body, part).index);
  for (NewBond bond : bonds) {
    bond.a = indices[bond.a];
    if (bond.b != none) bond.b = indices[bond.b];
    put_bond(state, bond);
  }
  if (bonded) assembly_of(state, body).bonded = 1;
  if (breakable) assembly_of(state, body).breakable = 1;
  return indices;
}

void launch(WorldImpl& world, std::uint32_t body, const DamageDef& def) {
  if (world.state.damage.find(body) == nullptr && def.automatic && def.find_bonds) return;
  Assembly& assembly = assembly_of(world.state, body);
  assembly.automatic = def.automatic ? 1 : 0;
  assembly.finds_bonds = def.find_bonds ? 1 : 0;
  if (assembly.breakable != 0) first_survey(world, body);
}

PartId World::add_part(BodyId body, const PartDef& def) {
  const FloatMode mode;
  return add_bonded(*impl_, body, def, none, {});
}

PartId World::add_part(const PartDef& def, PartId neighbour, const BondDef& bond) {
  const FloatMode mode;
  return add_bonded(*impl_, body_of(neighbour), def, neighbour.index, bond);
}

std::vector<BodyId> World::remove_part(PartId part) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  const std::uint32_t body = body_of(part).index;
  if (state.bodies[body].first_part == state.bodies[body].last_part) {
    throw Error("a body's last part cannot be removed; remove the body");
  }
  const bool breakable = state.damage.find(body)->breakable != 0;
  if (breakable) lose_thrusters(*impl_, part.index);
  std::erase_if(state.damage.cracks, [&](const Crack& crack) { return crack.part == part.index; });
  state.damage.for_each_bond(part.index, [&](std::uint32_t bond) {
    const std::uint32_t other = state.damage.bonds[bond].other(part.index);
    if (breakable && other != none) state.damage.cracks.push_back({other, BreakCause::game});
    drop_bond(state, bond);
  });
  impl_->detach(part.index);
  if (state.bodies[body].type == BodyType::kinematic && state.damage.find(body)->footings == 0)
    fit_footings(state, body);
  impl_->refit(body);
  return split_cracked(*impl_);
}

void World::set_material(PartId part, MaterialId material) {
  const FloatMode mode;
  transmute(*impl_, {{impl_->state.part_ids.index_of(part, "part")}}, material);
}

void World::set_material(BodyId body, MaterialId material) {
  const FloatMode mode;
  std::vector<std::uint32_t> indices;
  for (const PartId part : parts(body)) indices.push_back(part.index);
  transmute(*impl_, indices, material);
  impl_->state.bodies[body.index].material = material.index;
}

}  // namespace keel
