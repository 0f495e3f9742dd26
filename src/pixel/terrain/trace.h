// Finds where many straight moves first meet the terrain.
#pragma once

#include "keel/execution.h"
#include "pixel/terrain/occupancy.h"

namespace keel::pixel {

/// Moves, in units. Each array can be read up to the next multiple of `max_lanes`.
struct Rays {
  const std::int32_t *x, *y, *dx, *dy;
  int count;  ///< At most `batch_size`.
};

/// A ray's first solid pixel, which is not wrapped.
struct Strike {
  int ray;
  Pixel pixel;
  Pixel face;  ///< Zero if the ray starts in it.
};

/// The rays that meet something, in an order that does not depend on the vector width.
struct Strikes {
  using Column = std::int32_t[batch_size + max_lanes];

  int count;
  Column x, y;
  Column label;  ///< Twice the ray, and one more if its last step was along x.

  int ray(int i) const { return label[i] >> 1; }
  Strike at(const Rays& rays, int i) const {
    const int r = ray(i), along_x = label[i] & 1;
    const int has_face =
        (x[i] != rays.x[r] >> fraction_bits) | (y[i] != rays.y[r] >> fraction_bits);
    return {r,
            {x[i], y[i]},
            {(rays.dx[r] < 0 ? 1 : -1) * (along_x & has_face),
             (rays.dy[r] < 0 ? 1 : -1) * (~along_x & has_face)}};
  }
};

void trace(const Occupancy& terrain, const Rays& rays, Strikes& strikes, Simd simd);

}  // namespace keel::pixel
