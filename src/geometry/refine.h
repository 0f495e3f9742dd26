#pragma once

#include <cstddef>

#include "geometry/surface.h"

namespace keel {

double longest_edge(const Surface& surface);

/// Halves edges, longest first, until none is longer than `edge` or the surface would have more
/// than `triangles`. The shape stays the same.
void refine(Surface& surface, double edge, std::size_t triangles);

}  // namespace keel
