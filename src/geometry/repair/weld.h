#pragma once

#include <cstddef>

#include "geometry/surface.h"

namespace keel {

/// Merges those of the `loose` vertices that lie within about `tolerance` of each other, and drops
/// the triangles that this leaves with fewer than three. Vertices keep their indices.
void weld(Surface& surface, std::vector<std::uint32_t> loose, double tolerance);

/// Keeps one of each set of triangles on the same three vertices. Returns how many went.
std::size_t drop_duplicate_triangles(Surface& surface);

}  // namespace keel
