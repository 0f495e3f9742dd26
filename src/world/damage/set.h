// The share of the state that holds bodies of many parts together.
#pragma once

#include <cstdint>
#include <vector>

#include "core/hash.h"
#include "core/slots.h"
#include "flight/fleet.h"
#include "geometry/collision/collision.h"
#include "keel/body.h"
#include "keel/time.h"

namespace keel {

struct BondRecord {
  enum Flag : std::uint32_t { own_strength = 1, own_seam = 2, cut_seam = 4 };

  /// `a` is none for a free record, and `b` for a bond to the ground.
  std::uint32_t a = none, b = none;
  std::uint32_t next_of_a = none, next_of_b = none;
  /// Among the set's seams; or with `cut_seam`, among the joins of the shape that both are cells
  /// of.
  std::uint32_t seam = none;
  float strength = 0, health = 1;
  std::uint32_t flags = 0;

  std::uint32_t other(std::uint32_t part) const { return part == a ? b : a; }
};

struct PartTies {
  std::uint32_t previous = none;  ///< Among the body's parts.
  std::uint32_t first_bond = none;
  std::uint32_t berth = none;  ///< If it came by docking.
};

/// About some point of a body's frame.
struct MassSums {
  double mass = 0;
  DVec3 moment{};
  Symmetric3<double> inertia{};
};

/// What a body has once it has had more than one part.
struct Assembly {
  // A large body is not summed afresh after each edit. These follow the edits instead, about the
  // centre of mass that it had when it last was.
  MassSums sums{};
  double summed_mass = 0;
  Vec3 origin{};
  Aabb bounds{};
  std::uint32_t edits = none;  ///< Since then; none if it must be summed afresh.

  Time due = Time::max();  ///< When its loads are next looked at.
  Time rest_until{};       ///< No survey is needed before then, unless its loads change.
  Frailty frailty{};
  float strain = 0;   ///< At the last look.
  float peak = 0;     ///< The same, but slow to fall.
  float pressed = 0;  ///< The most strain that its spin and point loads could then have made.

  std::uint32_t body = none, parts = 0;
  std::uint32_t whole = none;  ///< The cut shape that it is, while it has every part of it.
  std::uint32_t footings = 0;  ///< Its unbroken bonds to the ground.
  std::uint32_t bonded = 0;    ///< Its bonds have been found.
  std::uint32_t breakable = 0, automatic = 1, finds_bonds = 1, unused = 0;

  bool follows_edits() const { return edits != none; }
  bool takes_damage() const { return breakable != 0 && automatic != 0 && parts + footings > 1; }
};

/// What a body that has docked needs, to be itself again.
struct Berth {
  std::uint64_t tag = 0;
  std::uint32_t body = none;   ///< That it is part of. None for a free record.
  std::uint32_t outer = none;  ///< The berth of the ship that it came with.
  Transform frame{};           ///< Its own, in that body's.
  Vec3 constant_force{};       ///< In its own frame.
  Filter filter{};
  float damping = 0;
  std::uint32_t material = 0;
};

/// A force and a torque on a small box of a body, all in the body's frame.
struct PointLoad {
  std::uint32_t body = none, part = none;  ///< The part, if that is known.
  Vec3 center{}, half{};
  Vec6 load{};
};

/// A part that has lost a bond, and may no longer be joined to the rest.
struct Crack {
  std::uint32_t part = none;
  BreakCause cause{};
};

struct DamageSet {
  std::vector<Assembly> assemblies;
  std::vector<std::uint32_t> places;  ///< By body, as far as any has an assembly.
  std::vector<PartTies> ties;         ///< By part, likewise.
  std::vector<BondRecord> bonds;
  std::vector<Seam> seams;  ///< Each in its body's frame.
  std::vector<std::uint32_t> free_bonds, free_seams;
  std::vector<Berth> berths;
  flight::Fleet stowed;  ///< By berth: the craft that cannot fly while they are docked.

  // Since the last step.
  std::vector<PointLoad> pushes;
  std::vector<Crack> cracks;
  std::vector<BreakEvent> breaks;

  /// Null if it has none.
  const Assembly* find(std::uint32_t body) const {
    return body < places.size() && places[body] != none ? &assemblies[places[body]] : nullptr;
  }
  Assembly* find(std::uint32_t body) {
    return body < places.size() && places[body] != none ? &assemblies[places[body]] : nullptr;
  }
  bool takes_damage(std::uint32_t body) const {
    const Assembly* const assembly = find(body);
    return assembly != nullptr && assembly->takes_damage();
  }
  /// The cut shape that stands for all of a body's parts; none if there is none.
  std::uint32_t whole_of(std::uint32_t body) const {
    const Assembly* const assembly = find(body);
    return assembly != nullptr ? assembly->whole : none;
  }

  /// A visit may remove the bond that it is given.
  template <class Visit>
  void for_each_bond(std::uint32_t part, const Visit& visit) const {
    std::uint32_t bond = part < ties.size() ? ties[part].first_bond : none;
    while (bond != none) {
      const std::uint32_t next =
          bonds[bond].a == part ? bonds[bond].next_of_a : bonds[bond].next_of_b;
      visit(bond);
      bond = next;
    }
  }

  void hash(Hasher& hasher) const {
    hasher.add(assemblies).add(places).add(ties).add(bonds).add(free_bonds).add(berths);
    hasher.add(seams).add(free_seams);
    stowed.hash(hasher);
    hasher.add(pushes).add(cracks).add(breaks);
  }
};

static_assert(sizeof(BondRecord) == 32 && sizeof(Assembly) == 208 && sizeof(Berth) == 80 &&
                  sizeof(PointLoad) == 56 && sizeof(BreakEvent) == 40,
              "Padding would make the hash differ from run to run.");

}  // namespace keel
