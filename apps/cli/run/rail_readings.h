// What the outputs tell of a body on a rail.
#pragma once

#include <array>
#include <string_view>

#include "keel/world.h"

namespace keel::cli {

inline constexpr std::array<std::string_view, 3> rail_labels{"mover's speed (m/s)",
                                                             "rail offset (m)", "meter"};

inline std::array<double, 3> rail_readings(const World& world, BodyId body) {
  const RailState state = world.rail_state(body);
  return {world.rail(body).speeds(state).mover, state.offset, state.meter};
}

inline std::string_view phase_name(const RailState& state) {
  if (state.phase == RailPhase::cruising) return "cruising";
  return state.phase == RailPhase::accelerating ? "accelerating" : "resetting";
}

}  // namespace keel::cli
