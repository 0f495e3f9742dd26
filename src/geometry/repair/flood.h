// Finds the inside of any heap of triangles by asking where water can go. It reads no normals.
#pragma once

#include "geometry/grid.h"

namespace keel {

enum class Voxel : std::uint8_t {
  sealed,  ///< Water never gets there.
  wall,    ///< A triangle passes through.
  sea,     ///< Wet once the sea outside is as high.
  well     ///< Dry until the sea comes over a gunwale above it.
};

struct Outdoors {
  /// Raises the sea round an upright surface. A gap narrower than a cell lets nothing through.
  Outdoors(const Surface& surface, int cells_across);

  Grid grid;
  std::array<std::vector<Crossing>, 3> crossings;  ///< For each axis.
  std::vector<Voxel> cells;
};

}  // namespace keel
