#pragma once

#include "save/formats/common.h"
#include "world/state.h"

namespace keel::save {

KEEL_FIELDS(JointLink, a, b, collide)
KEEL_FIELDS(JointRecord, base_pivot, body_pivot, id)
KEEL_FIELDS(JointSettings, type, body_frame, base_frame, lower, upper, motor_speed, motor_force,
            motor_target, servo, length, stiffness, damping, elastic, break_force, break_torque)
KEEL_FIELDS(JointMemory, reaction, drive, lower, upper, position, speed, load, broken)
KEEL_FIELDS(JointSpins, body, base)
KEEL_FIELDS(JointSet, ids, places, links, records, settings, memories, spins)

inline void check_joints(const WorldState& state) {
  const JointSet& set = state.joints;
  require(
      is_sound(set.ids) && have_size(set.ids.size(), set.places) &&
          have_size(set.ids.count(), set.links, set.records, set.settings, set.memories, set.spins),
      "joints");
  for (std::uint32_t place = 0; place < set.links.size(); ++place) {
    const auto [a, b, collide] = set.links[place];
    const std::uint32_t id = set.records[place].id;
    const float type = set.settings[place].type;
    require(is_live(set.ids, id) && set.places[id] == place && a != b &&
                is_live(state.body_ids, a) && (b == none || is_live(state.body_ids, b)) &&
                type >= 0 && type <= static_cast<float>(JointType::spring),
            "joints");
  }
}

}  // namespace keel::save
