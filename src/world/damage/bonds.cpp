// The lists of bonds, and each body's assembly.
#include "world/damage/bonds.h"

#include "core/scalar_math.h"
#include "geometry/cutting/cutting.h"

namespace keel {
namespace {

/// A survey takes about a microsecond a part. This keeps it to a small share of the time.
constexpr Time rest_for_a_part = Time(std::chrono::seconds(1)) / 5000;

std::uint32_t& next_of(BondRecord& bond, std::uint32_t part) {
  return bond.a == part ? bond.next_of_a : bond.next_of_b;
}

Assembly& owner_of(WorldState& state, const BondRecord& bond) {
  return *state.damage.find(state.parts[bond.a].body);
}

bool is_footing(const BondRecord& bond) { return bond.b == none && bond.health > 0; }

bool is_moved(const PartRecord& part) { return part.position != Vec3{} || part.rotation != Quat{}; }

/// Returns its place in the pool.
template <class T>
std::uint32_t store(std::vector<T>& pool, std::vector<std::uint32_t>& free, const T& value) {
  if (free.empty()) {
    free.push_back(static_cast<std::uint32_t>(pool.size()));
    fit(pool, pool.size() + 1);
  }
  const std::uint32_t place = free.back();
  free.pop_back();
  pool[place] = value;
  return place;
}

struct OwnParts {
  std::vector<std::uint32_t> indices;
  std::vector<PartRecord> records;

  OwnParts(const WorldState& state, std::uint32_t body) {
    state.for_each_part(body, [&](std::uint32_t part) {
      indices.push_back(part);
      records.push_back(state.parts[part]);
    });
  }

  void add_bonds(WorldState& state, std::span<const NewBond> bonds) const {
    for (NewBond bond : bonds) {
      bond.a = indices[bond.a];
      if (bond.b != none) bond.b = indices[bond.b];
      put_bond(state, bond);
    }
  }
};

}  // namespace

Assembly& assembly_of(WorldState& state, std::uint32_t body) {
  DamageSet& set = state.damage;
  if (set.ties.size() < state.parts.size()) fit(set.ties, state.parts.size());
  if (Assembly* const assembly = set.find(body)) return *assembly;
  if (set.places.size() <= body) set.places.resize(body + 1, none);
  set.places[body] = static_cast<std::uint32_t>(set.assemblies.size());
  const std::uint32_t parts = state.bodies[body].first_part != none ? 1 : 0;
  return set.assemblies.emplace_back(Assembly{.body = body, .parts = parts});
}

void forget_damage(WorldImpl& world, std::uint32_t body) {
  WorldState& state = world.state;
  DamageSet& set = state.damage;
  if (set.find(body) == nullptr) return;
  state.for_each_part(body, [&](std::uint32_t part) {
    set.for_each_bond(part, [&](std::uint32_t bond) { drop_bond(state, bond); });
    set.ties[part] = {};
  });
  for (std::uint32_t berth = 0; berth < set.berths.size(); ++berth) {
    if (set.berths[berth].body != body) continue;
    set.berths[berth] = {};
    if (set.stowed.contains(berth)) set.stowed.remove(berth);
  }
  std::erase_if(set.pushes, [&](const PointLoad& push) { return push.body == body; });
  std::erase_if(set.cracks,
                [&](const Crack& crack) { return state.parts[crack.part].body == body; });
  const std::uint32_t place = set.places[body];
  set.assemblies[place] = set.assemblies.back();
  set.places[set.assemblies[place].body] = place;
  set.assemblies.pop_back();
  set.places[body] = none;
}

std::uint32_t bond_between(const DamageSet& set, std::uint32_t a, std::uint32_t b) {
  std::uint32_t found = none;
  set.for_each_bond(a, [&](std::uint32_t bond) {
    if (set.bonds[bond].other(a) == b) found = bond;
  });
  return found;
}

Seam seam_of(const WorldState& state, const BondRecord& bond) {
  if ((bond.flags & BondRecord::cut_seam) == 0) return state.damage.seams[bond.seam];
  const PartRecord& part = state.parts[bond.a];
  const Seam& seam =
      cutting_of(state.shape(state.shape(part.shape).whole).shape)->joins[bond.seam].seam;
  return is_moved(part) ? placed(seam, {part.position, part.rotation}) : seam;
}

void put_bond(WorldState& state, const NewBond& bond) {
  DamageSet& set = state.damage;
  Assembly& assembly = assembly_of(state, state.parts[bond.a].body);
  if (const std::uint32_t old = bond_between(set, bond.a, bond.b); old != none)
    drop_bond(state, old);
  const bool is_cut = bond.join != none;
  const std::uint32_t seam = is_cut ? bond.join : store(set.seams, set.free_seams, bond.seam);
  const std::uint32_t index = store(set.bonds, set.free_bonds,
                                    {.a = bond.a,
                                     .b = bond.b,
                                     .seam = seam,
                                     .strength = bond.strength,
                                     .flags = bond.flags | (is_cut ? BondRecord::cut_seam : 0u)});
  BondRecord& record = set.bonds[index];
  for (const std::uint32_t part : {bond.a, bond.b}) {
    if (part != none) next_of(record, part) = std::exchange(set.ties[part].first_bond, index);
  }
  if (is_footing(record)) ++assembly.footings;
}

void drop_bond(WorldState& state, std::uint32_t bond) {
  DamageSet& set = state.damage;
  BondRecord& record = set.bonds[bond];
  if (is_footing(record)) --owner_of(state, record).footings;
  for (const std::uint32_t part : {record.a, record.b}) {
    if (part == none) continue;
    std::uint32_t* link = &set.ties[part].first_bond;
    while (*link != bond) link = &next_of(set.bonds[*link], part);
    *link = next_of(record, part);
  }
  if ((record.flags & BondRecord::cut_seam) == 0) set.free_seams.push_back(record.seam);
  record = {};
  set.free_bonds.push_back(bond);
}

void set_health(WorldState& state, std::uint32_t bond, float health, BreakCause cause) {
  BondRecord& record = state.damage.bonds[bond];
  Assembly& assembly = owner_of(state, record);
  // What carries a kinematic body, or a surface with no volume, cannot let go of it.
  const bool is_lasting = state.bodies[assembly.body].type == BodyType::kinematic ||
                          !state.shape(state.parts[record.a].shape).shape.is_solid();
  // Rounding must not leave a bond that has had all of its damage hanging by a thread.
  health = health < 1e-5f ? 0 : math::min(health, 1.0f);
  if (health == record.health || (record.b == none && is_lasting)) return;
  if (is_footing(record)) --assembly.footings;
  record.health = health;
  if (is_footing(record)) ++assembly.footings;
  doubt(state, assembly.body);
  for (const std::uint32_t part : {record.a, record.b}) {
    if (health == 0 && part != none) state.damage.cracks.push_back({part, cause});
  }
}

Time survey_rest(const Assembly& assembly) { return rest_for_a_part * assembly.parts; }

void doubt(WorldState& state, std::uint32_t body) {
  Assembly* const assembly = state.damage.find(body);
  if (assembly == nullptr || assembly->breakable == 0) return;
  if (assembly->frailty.to_force == Frailty::unknown && assembly->due != Time::max()) return;
  assembly->frailty = {};
  assembly->rest_until = state.time;
  // One that is overloaded has its second look coming, which must not come sooner.
  if (assembly->strain < 1 || assembly->due == Time::max())
    assembly->due = state.time + survey_rest(*assembly);
}

void fit_footings(WorldState& state, std::uint32_t body) {
  const Assembly* const assembly = state.damage.find(body);
  if (assembly == nullptr || assembly->breakable == 0) return;
  const OwnParts own(state, body);
  for (const std::uint32_t part : own.indices) {
    const std::uint32_t footing = bond_between(state.damage, part, none);
    if (footing != none) drop_bond(state, footing);
  }
  own.add_bonds(state, find_footings(state, own.records, state.bodies[body].type));
  doubt(state, body);
}

void make_breakable(WorldImpl& world, std::uint32_t body) {
  WorldState& state = world.state;
  Assembly& assembly = assembly_of(state, body);
  if (assembly.breakable != 0) return;
  const OwnParts own(state, body);
  for (const PartRecord& part : own.records) {
    if (state.shape(part.shape).shape.is_solid()) collider_of(state.shape(part.shape).shape, true);
  }
  if (assembly.bonded == 0)
    own.add_bonds(state, find_inner_bonds(state, own.records, assembly.finds_bonds != 0));
  assembly.bonded = assembly.breakable = 1;
  fit_footings(state, body);
  world.fit_hulls(body);
}

}  // namespace keel
