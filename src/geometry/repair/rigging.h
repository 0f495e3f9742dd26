#pragma once

#include "geometry/repair/parts.h"

namespace keel {

/// Removes the sails, spars and oars from a ship's parts, of which there is at least one. Returns
/// how many went.
std::size_t drop_rigging(std::vector<Part>& parts, const Bounds& whole);

}  // namespace keel
