// Bodies, their parts and their contacts.
#pragma once

#include "save/formats/shape.h"
#include "world/state.h"

namespace keel::save {

struct StoredEntry {
  Shape shape = blank<Shape>();
  std::vector<std::uint32_t> pieces{};
  std::uint32_t whole = none, cell = 0;
};
KEEL_FIELDS(StoredEntry, shape, pieces, whole, cell)

template <>
inline PreparedShape blank<PreparedShape>() {
  return {blank<Shape>()};
}

template <>
struct Conversion<PreparedShape> {
  using Stored = StoredEntry;

  static Stored to_stored(const PreparedShape& entry) {
    return {entry.shape, entry.pieces, entry.whole, entry.cell};
  }

  static PreparedShape from_stored(Stored stored) {
    PreparedShape entry = prepared(stored.shape);
    entry.pieces = std::move(stored.pieces);
    entry.whole = stored.whole;
    entry.cell = stored.cell;
    return entry;
  }
};

KEEL_FIELDS(WorldRules, sleep, hit_speed)
KEEL_FIELDS(PointGravity, center, strength, radius)
KEEL_FIELDS(MaterialPair, a, b, contact)
KEEL_FIELDS(Filter, layers, mask, ignore)
KEEL_FIELDS(BodyRecord, tag, type, material, first_part, last_part, place, center_of_mass, filter,
            sensor, island)
KEEL_FIELDS(Inertial, mass, inertia, inverse_inertia, constant_force)
KEEL_FIELDS(Extent, center, half, radius, skin)
KEEL_FIELDS(Rest, slow, still)
KEEL_FIELDS(PartRecord, tag, body, shape, material, next, position, rotation, mass)
KEEL_FIELDS(TimedForce, body, start, end, force, local, has_point, point, unused_)

KEEL_FIELDS(Transform, position, rotation)
KEEL_FIELDS(BodyPair, a, b, sensing, first, count, found_at, tolerance)
KEEL_FIELDS(ContactShapeOf<float>, normal, time, arms, separations, count, static_friction,
            dynamic_friction, restitution)
KEEL_FIELDS(ContactOutcomeOf<float>, pushes, friction, twist, sliding, impulse, speed, separation)
KEEL_FIELDS(Contact, shape, outcome, part_a, part_b, key, touching)
KEEL_FIELDS(Touched, body, part, body_tag, part_tag)

void check_bodies(const WorldState& state);

}  // namespace keel::save
