#include "save/formats/damage.h"

#include "geometry/cutting/cutting.h"

namespace keel::save {
namespace {

void check_assemblies(const WorldState& state) {
  const DamageSet& set = state.damage;
  require(set.places.size() - std::ranges::count(set.places, none) == set.assemblies.size(),
          "assemblies");
  for (std::uint32_t place = 0; place < set.assemblies.size(); ++place) {
    const Assembly& assembly = set.assemblies[place];
    require(is_live(state.body_ids, assembly.body) && assembly.body < set.places.size() &&
                set.places[assembly.body] == place &&
                (assembly.whole == none || (is_live(state.shape_ids, assembly.whole) &&
                                            !state.shape(assembly.whole).pieces.empty())),
            "assemblies");
    std::uint32_t count = 0, previous = none;
    state.for_each_part(assembly.body, [&](std::uint32_t part) {
      require(part < set.ties.size() && set.ties[part].previous == previous,
              "assemblies and parts");
      previous = part;
      ++count;
    });
    require(count == assembly.parts, "assemblies and parts");
  }
  for (std::uint32_t body = 0; body < state.bodies.size(); ++body) {
    const BodyRecord& record = state.bodies[body];
    require(!state.body_ids.in_use(body) || record.first_part == record.last_part ||
                set.find(body) != nullptr,
            "assemblies and parts");
  }
}

std::size_t seam_count(const WorldState& state, const BondRecord& bond) {
  if ((bond.flags & BondRecord::cut_seam) == 0) return state.damage.seams.size();
  const std::uint32_t whole = state.shape(state.parts[bond.a].shape).whole;
  return whole != none ? cutting_of(state.shape(whole).shape)->joins.size() : 0;
}

/// Each bond joins two parts of one body, and is in the list of each once.
void check_bonds(const WorldState& state) {
  const DamageSet& set = state.damage;
  std::vector<std::uint8_t> listings(set.bonds.size());
  for (std::uint32_t part = 0; part < set.ties.size(); ++part) {
    const PartTies& ties = set.ties[part];
    require(ties.berth == none || ties.berth < set.berths.size(), "berths");
    for (std::uint32_t index = ties.first_bond; index != none;) {
      require(index < set.bonds.size(), "bonds");
      const BondRecord& bond = set.bonds[index];
      const int end = bond.a == part ? 1 : 2;
      require((bond.a == part || bond.b == part) && (listings[index] & end) == 0, "bonds");
      listings[index] |= end;
      index = bond.a == part ? bond.next_of_a : bond.next_of_b;
    }
  }
  for (const std::uint32_t index : set.free_bonds) {
    require(index < set.bonds.size() && set.bonds[index].a == none && listings[index] == 0,
            "bonds");
    listings[index] = 4;
  }
  for (std::size_t index = 0; index < set.bonds.size(); ++index) {
    if (listings[index] == 4) continue;
    const BondRecord& bond = set.bonds[index];
    require(listings[index] == (bond.b != none ? 3 : 1) && is_live(state.part_ids, bond.a),
            "bonds");
    const std::uint32_t body = state.parts[bond.a].body;
    require(set.find(body) != nullptr && bond.seam < seam_count(state, bond) &&
                (bond.b == none ||
                 (is_live(state.part_ids, bond.b) && state.parts[bond.b].body == body)),
            "bonds");
  }
  for (const std::uint32_t seam : set.free_seams) require(seam < set.seams.size(), "seams");
}

}  // namespace

void check_damage(const WorldState& state) {
  const DamageSet& set = state.damage;
  check_assemblies(state);
  check_bonds(state);
  check_fleet(set.stowed);
  for (const Berth& berth : set.berths) {
    require(berth.body == none ||
                (is_live(state.body_ids, berth.body) && berth.material < state.materials.size()),
            "berths");
    std::size_t depth = 0;
    for (std::uint32_t outer = berth.outer; outer != none; outer = set.berths[outer].outer) {
      require(outer < set.berths.size() && ++depth <= set.berths.size(), "berths");
    }
  }
  for (const PointLoad& push : set.pushes) {
    require(set.find(push.body) != nullptr && (push.part == none || push.part < state.parts.size()),
            "loads");
  }
  for (const Crack& crack : set.cracks) {
    require(
        is_live(state.part_ids, crack.part) && set.find(state.parts[crack.part].body) != nullptr,
        "cracks");
  }
}

}  // namespace keel::save
