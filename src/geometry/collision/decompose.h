#pragma once

#include "geometry/surface.h"

namespace keel {

inline constexpr std::size_t max_mesh_pieces = 16;

/// Sets of points whose convex hulls together cover a closed surface's solid, and leave its
/// hollows open where those are deeper than 2% of its diagonal.
std::vector<std::vector<DVec3>> decompose(const Surface& surface);

}  // namespace keel
