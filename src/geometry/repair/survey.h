#pragma once

#include "geometry/surface.h"

namespace keel {

/// Why closed parts, taken as they are, would not be the solid that a mesh keeps dry.
struct Survey {
  bool overlaps = false;     ///< Some volume would count twice, or against the rest.
  bool has_well = false;     ///< It is an open boat.
  bool has_chamber = false;  ///< Sheets and parts seal a space between them.
};

/// A coarse, quick look. `whole` is `closed` together with the mesh's sheets.
Survey survey(const Surface& closed, const Surface& whole);

}  // namespace keel
