// Finds where many straight moves first meet the terrain.
#pragma once

#include <array>
#include <bit>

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

/// The rays that meet something, in an order that depends on where cells begin.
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

  /// Calls visit(Strike) in the order of the rays, which is the same anywhere on the map.
  template <class Visit>
  void in_order(const Rays& rays, const Visit& visit) const {
    std::array<std::uint64_t, batch_size / 64> struck{};
    std::array<std::uint8_t, batch_size> places;
    for (int i = 0; i < count; ++i) {
      struck[ray(i) / 64] |= std::uint64_t{1} << ray(i) % 64;
      places[ray(i)] = std::uint8_t(i);
    }
    for (int word = 0; word * 64 < rays.count; ++word) {
      for (std::uint64_t bits = struck[word]; bits != 0; bits &= bits - 1) {
        visit(at(rays, places[word * 64 + std::countr_zero(bits)]));
      }
    }
  }
};

void trace(const Occupancy& terrain, const Rays& rays, Strikes& strikes, Simd simd);

}  // namespace keel::pixel
