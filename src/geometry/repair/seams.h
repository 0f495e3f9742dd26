#pragma once

#include <cstddef>

#include "geometry/surface.h"

namespace keel {

/// Sews up cracks no wider than `gap`: ends that nearly meet, and T-junctions, where a vertex lies
/// on another triangle's edge. Returns how many open edges that closed.
std::size_t sew_seams(Surface& surface, double gap);

}  // namespace keel
