#include "keel/pixel/bitmap.h"

#include <algorithm>

#include "core/checks.h"

namespace keel::pixel {

Bitmap::Bitmap(int columns, int rows, MaterialIndex material) : width(columns), height(rows) {
  require_between(width, 1, max_terrain_side, "width");
  require_between(height, 1, max_terrain_side, "height");
  pixels.assign(std::size_t(width) * height, material);
}

void Bitmap::fill(const Rect& rect, MaterialIndex material) {
  const auto right = std::min<std::int64_t>(std::int64_t{rect.x} + rect.width, width);
  const auto top = std::min<std::int64_t>(std::int64_t{rect.y} + rect.height, height);
  for (int y = std::max(rect.y, 0); y < top; ++y) {
    for (int x = std::max(rect.x, 0); x < right; ++x) (*this)(x, y) = material;
  }
}

}  // namespace keel::pixel
