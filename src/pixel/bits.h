// Where a picture is solid, at a bit a pixel. Terrain and sprites are both read in this form.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pixel/space.h"

namespace keel::pixel {

/// The 5 × 5 pixels around one, a byte to a row.
struct Window {
  std::uint64_t bits = 0;

  static constexpr std::uint64_t all = 0x1f'1f1f'1f1f;
  static constexpr int bit_of(Pixel offset) { return (offset.y + 2) * 8 + offset.x + 2; }
  constexpr bool has(Pixel offset) const { return (bits >> bit_of(offset) & 1) != 0; }

  /// Points away from its solid pixels. The four corners do not count.
  Pixel away() const;
};

/// A *cell* is 8 × 4 pixels in one word: a lane's worth. A border of empty cells lets a window
/// overhang the edge.
class Bits {
 public:
  /// All air. `room` is at least the size of the space.
  Bits(const Space& space, Pixel room)
      : space_(space),
        row_length_((room.x + 7) / 8 + 2),
        cells_(std::size_t(row_length_) * ((room.y + 3) / 4 + 2)) {}

  const Space& space() const { return space_; }
  int row_length() const { return row_length_; }
  /// That of pixel (0, 0).
  const std::uint32_t* cells() const { return cells_.data() + row_length_ + 1; }
  const std::uint32_t* cell_at(Pixel p) const {
    return cells() + (p.y >> 2) * row_length_ + (p.x >> 3);
  }
  std::uint32_t& cell(Pixel p) { return cells_[cell_at(p) - cells_.data()]; }

  /// Anywhere, with wrapping.
  bool is_solid(Pixel p) const {
    if (!space_.holds(p)) {
      p = space_.wrapped(p);
      if (!space_.holds(p)) return false;
    }
    return (*cell_at(p) >> bit_of(p) & 1) != 0;
  }
  void set(Pixel p, bool solid) {
    cell(p) = (cell(p) & ~(1u << bit_of(p))) | std::uint32_t{solid} << bit_of(p);
  }

  /// Anywhere, with wrapping.
  Window window(Pixel p) const {
    if (!is_plain(space_.x, p.x) || !is_plain(space_.y, p.y)) return window_at_edge(p);
    const Pixel low = p - Pixel{2, 2};
    const std::uint32_t *below = cell_at(low), *above = below + row_length_;
    const std::uint64_t left = below[0] | std::uint64_t{above[0]} << 32;
    const std::uint64_t right = below[1] | std::uint64_t{above[1]} << 32;
    const int shift = low.x & 7;
    const std::uint64_t from_left = (0xffu >> shift) * 0x0101'0101'0101'0101u;
    const std::uint64_t rows = (left >> shift & from_left) | (right << (8 - shift) & ~from_left);
    return {rows >> 8 * (low.y & 3) & Window::all};
  }

  /// The slope of a surface that was hit on this face of a pixel. A pixel's own faces are level or
  /// upright, and would bounce everything as stairs do.
  Vec2 slope(Pixel p, Pixel face) const;

 private:
  static int bit_of(Pixel p) { return (p.y & 3) * 8 + (p.x & 7); }
  /// Whether a window here lies within the border, and off any seam.
  static bool is_plain(const Axis& axis, int at) {
    return axis.wraps ? at >= 2 && at < axis.size - 2 : at >= -2 && at < axis.size + 2;
  }
  Window window_at_edge(Pixel p) const;

  Space space_;
  int row_length_;
  std::vector<std::uint32_t> cells_;
};

inline Pixel Window::away() const {
  // Each row's part of the sum, as x + 256 y.
  static constexpr auto parts = [] {
    std::array<std::array<std::int16_t, 32>, 5> table{};
    for (int y = -2; y <= 2; ++y) {
      for (int row = 0; row < 32; ++row) {
        int sum = 0;
        for (int x = -2; x <= 2; ++x)
          sum -= (x * x + y * y < 8) * (row >> (x + 2) & 1) * (x + 256 * y);
        table[y + 2][row] = std::int16_t(sum);
      }
    }
    return table;
  }();
  int sum = 128;
  for (int y = 0; y < 5; ++y) sum += parts[y][bits >> 8 * y & 31];
  return {(sum & 255) - 128, sum >> 8};
}

}  // namespace keel::pixel
