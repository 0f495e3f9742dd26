#pragma once

#include <cstddef>

#include "geometry/surface.h"

namespace keel {

/// Merges vertices that lie within about `tolerance` of each other, and drops the triangles that
/// this leaves with fewer than three.
void weld(Surface& surface, double tolerance);

/// Keeps one of each set of triangles on the same three vertices. Returns how many went.
std::size_t drop_duplicate_triangles(Surface& surface);

}  // namespace keel
