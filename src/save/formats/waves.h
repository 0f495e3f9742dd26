// Wakes, rings and the coast.
#pragma once

#include "core/checks.h"
#include "save/formats/common.h"
#include "water/sea_field.h"
#include "water/waves/wave_set.h"

namespace keel::save {

KEEL_FIELDS(SeaMap, corner, spacing, columns, values)
KEEL_FIELDS(Coast, depth, shelter)
KEEL_FIELDS(DryRegion, position, size, heading)
KEEL_FIELDS(Trail, x, z, due, interval, fed, body, height, offset_x, offset_z, velocity_x,
            velocity_z, slowness, acceleration_x, acceleration_z, section, length, beam, draft,
            cover, depth, shelter, life)
KEEL_FIELDS(Ring, x, z, birth, height, radius, direction_x, direction_z, depth, shelter, floor,
            life, body, unused_)
KEEL_FIELDS(WaveSet, trails, rings, coast, dry)

template <>
struct Conversion<CoastData> {
  using Stored = Coast;

  static Coast to_stored(const CoastData& coast) { return coast.maps; }

  static CoastData from_stored(const Coast& maps) {
    WaveSet waves;
    Sea sea;
    keep_waves_in(sea, waves);
    sea.set_coast(maps);
    require(waves.coast != nullptr, "coasts");
    return *waves.coast;
  }
};

inline void check_waves(const WaveSet& waves) {
  for (const Trail& trail : waves.trails) {
    require_within({trail.x, 0, trail.z}, 1e16, "a wake's place");
    require(trail.interval > Time::zero(), "wakes");
  }
  for (const Ring& ring : waves.rings) require_within({ring.x, 0, ring.z}, 1e16, "a ring's place");
}

}  // namespace keel::save
