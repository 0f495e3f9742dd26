#pragma once

#include "geometry/repair/flood.h"

namespace keel {

/// 1 for each node of a grid that is in the set, else 0.
using NodeSet = std::vector<std::uint8_t>;

/// The closed surface round some nodes, by dual contouring (Ju and others, 2002): each vertex is
/// placed on the planes of the triangles near it, so chines and corners stay sharp.
Surface contour(const Outdoors& flood, const NodeSet& inside);

}  // namespace keel
