#pragma once

#include "save/formats/common.h"
#include "world/state.h"

namespace keel::save {

KEEL_FIELDS(Posture, up, stride, tread, bearing)
KEEL_FIELDS(Stance, position, previous, velocity, posture, previous_up, unused_)
KEEL_FIELDS(CharacterInput, walk, jump)
KEEL_FIELDS(Build, radius, height, step_height, slope_cosine, air_control)
KEEL_FIELDS(CharacterRecord, tag, local, world, frame, vessel, vessel_gravity, has_vessel_gravity,
            input, build, mass, mask, unused_)
KEEL_FIELDS(CharacterSet, ids, records, cores_, surroundings_)

/// Checks them, and makes their capsules.
inline void complete_characters(CharacterSet& set) {
  require(is_sound(set.ids) && have_size(set.ids.size(), set.records), "characters");
  set.cores.assign(set.records.size(), {});
  for (std::uint32_t i = 0; i < set.records.size(); ++i) {
    if (set.ids.in_use(i)) collider_of(set.cores[i].emplace(core_of(set.records[i].build)), true);
  }
}

}  // namespace keel::save
