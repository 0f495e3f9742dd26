#pragma once

#include "geometry/surface.h"

namespace keel {

struct Wrapping {
  Surface surface{};  ///< Empty if the triangles keep water out of nowhere.
  bool lost_rigging = false;
};

/// One closed skin round all that a heap of triangles keeps dry, less its masts. It is sampled on
/// a grid, so details thinner than about a hundredth of the whole are lost.
Wrapping wrap(const Surface& heap);

}  // namespace keel
