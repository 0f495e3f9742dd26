// What the summary and the plot tell of a body.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "keel/world.h"

namespace keel::cli {

inline constexpr std::size_t bodies_shown = 6;

inline constexpr std::array<std::string_view, 4> reading_labels{"height (m)", "roll (deg)",
                                                                "pitch (deg)", "speed (m/s)"};

inline std::array<double, 4> readings(const World& world, BodyId body) {
  const Pose pose = world.pose(body);
  const DVec3 angles = angles_of(pose.rotation) / degree;
  return {pose.position.y, angles.z, angles.x, length(world.velocity(body))};
}

}  // namespace keel::cli
