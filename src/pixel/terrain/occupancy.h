#pragma once

#include <cstdint>
#include <vector>

#include "pixel/path.h"
#include "pixel/terrain/chunks.h"

namespace keel::pixel {

/// Where the terrain is solid, in the forms that travel reads. It follows from the chunks.
///
/// - A *cell* is 8 × 4 pixels, a bit each, in one word: a lane's worth.
/// - A *tile* is 8 × 8 pixels. Its clearance is the number of tiles to the nearest that has
///   anything in it, diagonals counting as one. It knows nothing of wrapping.
class Occupancy {
 public:
  static constexpr int max_clearance = 9;

  Occupancy(const Space& space, const Chunks& chunks);

  const Space& space() const { return space_; }
  /// Of cells and of tiles alike.
  int row_length() const { return row_length_; }
  const std::uint32_t* cells() const { return cells_.data(); }
  /// Three more bytes follow the last, so that any can be read as a word.
  const std::uint8_t* clearances() const { return clearances_.data(); }

  /// Anywhere, with wrapping.
  bool is_solid(Pixel p) const {
    if (!space_.holds(p)) {
      p = space_.wrapped(p);
      if (!space_.holds(p)) return false;
    }
    return (cells_[cell_of(p)] >> bit_of(p) & 1) != 0;
  }
  /// The smoothed normal at a pixel that is hit on this face.
  Vec2 slope(Pixel p, Pixel face) const;
  /// Whether all of a box is air. Across a seam the answer is no.
  bool is_clear(const Box& box) const;
  /// Moves a path on to its next solid pixel, in leaps. Returns whether there is one.
  bool find_solid(Path& path) const;

  /// After these, the clearances are out of date until refresh().
  void set(Pixel p, bool solid);
  void read_chunk(const Chunks& chunks, int index);
  void refresh();

 private:
  int cell_of(Pixel p) const { return (p.y >> 2) * row_length_ + (p.x >> 3); }
  int tile_of(Pixel p) const { return (p.y >> 3) * row_length_ + (p.x >> 3); }
  static int bit_of(Pixel p) { return (p.y & 3) * 8 + (p.x & 7); }
  void note_tile(Pixel p);
  void measure(int chunk);

  Space space_;
  int columns_, rows_;  ///< Of chunks.
  int row_length_;
  std::vector<std::uint32_t> cells_;
  std::vector<std::uint8_t> clearances_;
  std::vector<std::uint64_t> used_tiles_;  ///< A bit for each tile of each chunk.
  std::vector<std::uint8_t> is_stale_;
  std::vector<int> stale_;  ///< Chunks whose clearances are out of date.
};

}  // namespace keel::pixel
