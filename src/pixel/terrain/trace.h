// Finds where many straight moves first meet the terrain.
#pragma once

#include "keel/execution.h"
#include "pixel/terrain/occupancy.h"

namespace keel::pixel {

inline constexpr int batch_size = 256;
inline constexpr int max_lanes = 16;

/// Moves, in units. Each array can be read up to the next multiple of `max_lanes`.
struct Rays {
  const std::int32_t *x, *y, *dx, *dy;
  int count;  ///< At most `batch_size`.
};

/// The rays that meet something, in an order that does not depend on the vector width.
struct Strikes {
  int count;
  std::int32_t ray[batch_size + max_lanes];
  /// What Path::steps_left gives at its first solid pixel, which may be the one that it starts in.
  std::int32_t steps_left[batch_size + max_lanes];

  Path path(const Rays& rays, int strike) const {
    const int i = ray[strike];
    Path result({rays.x[i], rays.y[i]}, {rays.dx[i], rays.dy[i]});
    result.skip(result.steps_left() - steps_left[strike]);
    return result;
  }
};

void trace(const Occupancy& terrain, const Rays& rays, Strikes& strikes, Simd simd);

}  // namespace keel::pixel
