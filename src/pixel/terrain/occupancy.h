#pragma once

#include <cstdint>
#include <vector>

#include "pixel/bits.h"
#include "pixel/path.h"
#include "pixel/terrain/chunks.h"

namespace keel::pixel {

/// Where the terrain is solid, in the forms that travel reads. It follows from the chunks.
///
/// A *tile* is 8 × 8 pixels. Its clearance is the number of tiles to the nearest that has anything
/// in it, diagonals counting as one. It knows nothing of wrapping.
class Occupancy {
 public:
  static constexpr int max_clearance = 9;

  Occupancy(const Space& space, const Chunks& chunks);

  const Bits& bits() const { return bits_; }
  const Space& space() const { return bits_.space(); }
  /// Of tiles.
  int row_length() const { return row_length_; }
  /// Three more bytes follow the last, so that any can be read as a word.
  const std::uint8_t* clearances() const { return clearances_.data(); }

  bool is_solid(Pixel p) const { return bits_.is_solid(p); }
  /// Whether all of a box is air. Across a seam the answer is no.
  bool is_clear(const Box& box) const;
  /// Moves a path on to its next solid pixel, in leaps. Returns whether there is one.
  bool find_solid(Path& path) const;

  /// After these, the clearances are out of date until refresh().
  void set(Pixel p, bool solid);
  void read_chunk(const Chunks& chunks, int index);
  void refresh();

 private:
  int tile_of(Pixel p) const { return (p.y >> 3) * row_length_ + (p.x >> 3); }
  void note_tile(Pixel p);
  void measure(int chunk);

  int columns_, rows_;  ///< Of chunks.
  int row_length_;
  Bits bits_;
  std::vector<std::uint8_t> clearances_;
  std::vector<std::uint64_t> used_tiles_;  ///< A bit for each tile of each chunk.
  std::vector<std::uint8_t> is_stale_;
  std::vector<int> stale_;  ///< Chunks whose clearances are out of date.
};

}  // namespace keel::pixel
