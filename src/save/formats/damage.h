// Bonds, and what a body of many parts remembers.
#pragma once

#include "save/formats/bodies.h"
#include "save/formats/craft.h"

namespace keel::save {

KEEL_FIELDS(Aabb, low, high)
KEEL_FIELDS(Frailty, to_force, to_spread, to_acceleration, to_energy)
KEEL_FIELDS(BreakEvent, parent, fragment, tag, position, cause)
KEEL_FIELDS(BondRecord, a, b, next_of_a, next_of_b, seam, strength, health, flags)
KEEL_FIELDS(PartTies, previous, first_bond, berth)
KEEL_FIELDS(MassSums, mass, moment, inertia)
KEEL_FIELDS(Assembly, sums, summed_mass, origin, bounds, edits, due, rest_until, frailty, strain,
            peak, pressed, body, parts, whole, footings, bonded, breakable, automatic, finds_bonds,
            unused_)
KEEL_FIELDS(Berth, tag, body, outer, frame, constant_force, filter, damping, material)
KEEL_FIELDS(PointLoad, body, part, center, half, load)
KEEL_FIELDS(Crack, part, cause)
KEEL_FIELDS(DamageSet, assemblies, places, ties, bonds, seams, free_bonds, free_seams, berths,
            stowed, pushes, cracks, breaks)

void check_damage(const WorldState& state);

}  // namespace keel::save
