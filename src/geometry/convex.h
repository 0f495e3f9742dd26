#pragma once

#include "geometry/surface.h"

namespace keel {

/// The closed convex hull of finite points. A face of more than three corners is a fan about its
/// middle, which favours no diagonal. Throws Error if the points span no volume.
Surface convex_hull(const std::vector<Vec3>& points);

}  // namespace keel
