// Finds the inside of any heap of triangles by asking where water can go. It reads no normals.
#pragma once

#include "geometry/grid.h"

namespace keel {

enum class Cell : std::uint8_t {
  sealed,  ///< Water never gets there.
  wall,    ///< A triangle passes through.
  sea,     ///< Wet once the sea outside is as high.
  well     ///< Dry until the sea comes over a gunwale above it.
};

struct Flood {
  /// Raises the sea round an upright surface. A gap narrower than a cell lets nothing through.
  Flood(const Surface& surface, int cells_across);

  Grid grid;
  std::array<std::vector<Crossing>, 3> crossings;  ///< For each axis.
  std::vector<Cell> cells;
};

}  // namespace keel
