#pragma once

#include <cstdint>

#include "keel/pixel/bitmap.h"

namespace keel::pixel {

/// About half solid, with chambers some `size` pixels across and rough walls: earth, on stone.
inline Bitmap make_cave(int width, int height, int size, std::uint32_t seed) {
  const auto lattice = [&](int x, int y) {
    std::uint64_t bits = (std::uint64_t(x) << 42) + (std::uint64_t(y) << 21) + seed;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 29) * 0x9e37'79b9'7f4a'7c15;
    return float(bits >> 40) * 0x1p-23f - 1;
  };
  const auto noise = [&](int x, int y, int pitch) {
    const auto eased = [&](int at) {
      const float t = float(at % pitch) / float(pitch);
      return t * t * (3 - 2 * t);
    };
    const auto along = [&](int row) {
      const float left = lattice(x / pitch, row);
      return left + (lattice(x / pitch + 1, row) - left) * eased(x);
    };
    return along(y / pitch) + (along(y / pitch + 1) - along(y / pitch)) * eased(y);
  };
  Bitmap map(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const float depth =
          noise(x, y, size) + 0.2f * noise(x, y, size / 4) + 0.04f * noise(x, y, size / 16);
      map(x, y) = depth > 0.15f ? stone : depth > 0 ? earth : air;
    }
  }
  return map;
}

}  // namespace keel::pixel
