#pragma once

#include <cstddef>

#include "geometry/surface.h"

namespace keel {

/// A connected piece of a mesh: either closed and facing outward, or a sheet.
struct Part {
  Surface surface{};
  Bounds bounds{};
  double volume = 0;       ///< Zero for a sheet, such as a sail or a bulkhead.
  double thickness = 0;    ///< Volume over area.
  std::size_t turned = 0;  ///< Triangles that faced inward.
  std::size_t lids = 0;    ///< Openings that were closed.

  bool is_sheet() const { return volume == 0; }
};

/// Splits a welded surface wherever an edge does not join exactly two triangles.
std::vector<Part> parts_of(const Surface& surface);

}  // namespace keel
