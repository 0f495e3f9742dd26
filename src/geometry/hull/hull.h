#pragma once

#include <cstddef>

#include "geometry/surface.h"

namespace keel {

struct DerivedHull {
  SolidProperties solid{};  ///< Exactly as symmetric as the hull, so that the ship cannot list.
  Mesh hull{};
};

/// A closed hull of about `triangles` or fewer that floats as a closed surface does, and has its
/// volume and its mirrors normal to x and z.
DerivedHull derive_hull(Surface surface, std::size_t triangles);

}  // namespace keel
