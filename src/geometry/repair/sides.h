// How triangles meet. Side 3t + i runs from corner i of triangle t to the next corner.
#pragma once

#include "geometry/surface.h"

namespace keel {

inline constexpr std::uint32_t open_side = no_index;         ///< No other side shares its edge.
inline constexpr std::uint32_t crowded_side = no_index - 1;  ///< Several others do.

inline std::uint32_t side_start(const Surface& surface, std::uint32_t side) {
  return surface.triangles[side / 3][side % 3];
}
inline std::uint32_t side_end(const Surface& surface, std::uint32_t side) {
  return surface.triangles[side / 3][(side + 1) % 3];
}

/// For each side, the one other side on its edge, or open_side, or crowded_side.
std::vector<std::uint32_t> twin_sides(const Surface& surface);

/// The sides that have their edge to themselves, in order.
std::vector<std::uint32_t> open_sides(const Surface& surface);

}  // namespace keel
