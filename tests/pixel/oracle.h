// The plain method: a point walks pixel by pixel over a byte map. The tests hold the fast path to
// its hits, and the benchmark to its speed.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "keel/pixel/bitmap.h"

namespace keel::pixel {

struct PlainHit {
  int x, y;  ///< Not wrapped.

  friend bool operator==(const PlainHit&, const PlainHit&) = default;
};

/// The first solid pixel on a move, the first pixel included. Lengths are in 1/65,536 of a pixel.
template <bool Wraps = false>
std::optional<PlainHit> walk_plainly(const Bitmap& map, std::int32_t from_x, std::int32_t from_y,
                                     std::int32_t dx, std::int32_t dy) {
  int x = from_x >> 16, y = from_y >> 16;
  const int step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -1 : 1;
  int steps = std::abs(((from_x + dx) >> 16) - x) + std::abs(((from_y + dy) >> 16) - y);
  // The times to the next edges, each multiplied by 2 |dx| |dy|.
  const std::int64_t size_x = std::abs(dx), size_y = std::abs(dy);
  std::int64_t next_x = std::abs((x + (dx >= 0)) * 131'072LL - (2LL * from_x + 1)) * size_y;
  std::int64_t next_y = std::abs((y + (dy >= 0)) * 131'072LL - (2LL * from_y + 1)) * size_x;
  for (;; --steps) {
    const int column = Wraps ? (x % map.width + map.width) % map.width : x;
    const int row = Wraps ? (y % map.height + map.height) % map.height : y;
    if (map.contains(column, row) && map(column, row) != air) return PlainHit{x, y};
    if (steps == 0) return {};
    if (next_x < next_y) {
      x += step_x;
      next_x += 131'072 * size_y;
    } else {
      y += step_y;
      next_y += 131'072 * size_x;
    }
  }
}

}  // namespace keel::pixel
