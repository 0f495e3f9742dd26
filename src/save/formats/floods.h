// Compartments, and the water in them.
#pragma once

#include "save/formats/common.h"
#include "water/flooding/flood.h"
#include "world/state.h"

namespace keel::save {

struct StoredChamber {
  std::string name{};
  Chamber::Measures measures{};
  std::vector<TriangleBlock> blocks{};
  std::vector<HalfSpace> region{};
  std::vector<RimPoint> rim{};
};

KEEL_FIELDS(HalfSpace, normal, offset)
KEEL_FIELDS(TriangleBlock, corners)
KEEL_FIELDS(RimPoint, position, outward, length)
KEEL_FIELDS(Chamber::Measures, volume, center, low, high, spread, swirl, top_area, triangles, open,
            hollow, unused_)
KEEL_FIELDS(StoredChamber, name, measures, blocks, region, rim)
KEEL_FIELDS(Opening, position, normal, compartment, beyond, area, discharge, open, flow, sea, cause,
            fresh)
KEEL_FIELDS(Pump, from, to, rate, power)
KEEL_FIELDS(FloodState::Pool, water, capacity, center, surface, area, pressure, inflow, intact)
KEEL_FIELDS(FloodState::Status, water, velocity, acceleration, up, density, plating, next_reading,
            max_holes, automatic_holes, tracking, flowing, fresh)
KEEL_FIELDS(FloodState, interior, pools, holes, doors, pumps, status)
KEEL_FIELDS(Vessel, body, capsized, sunk, turning, torn, recipe)
KEEL_FIELDS(FloodSet, vessels, floods, floor)

inline auto fields_of(Tag tag, Flood& flood) { return fields_of(tag, FloodAccess::state(flood)); }

template <>
inline Flood blank<Flood>() {
  return FloodAccess::make({});
}

template <>
struct Conversion<Interior> {
  using Stored = std::vector<StoredChamber>;
  static Stored to_stored(const Interior& interior);
  static Interior from_stored(Stored stored);
};

void check_flood(const FloodState& state);
void check_floods(const WorldState& state);

}  // namespace keel::save
