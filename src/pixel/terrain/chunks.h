#pragma once

#include <array>
#include <memory>
#include <tuple>
#include <vector>

#include "core/hash.h"
#include "keel/pixel/bitmap.h"
#include "pixel/space.h"

namespace keel::pixel {

/// The terrain's materials, as square chunks in pages. A copy shares both, and whichever side
/// writes first takes its own copy of that one page and chunk.
class Chunks {
 public:
  static constexpr int side_bits = 6, side = 1 << side_bits;
  using Chunk = std::array<MaterialIndex, side * side>;

  /// Chunks of one material throughout are shared from the start.
  explicit Chunks(const Bitmap& bitmap);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  int count() const { return columns_ * rows_; }
  int index_of(Pixel p) const { return (p.y >> side_bits) * columns_ + (p.x >> side_bits); }
  Pixel corner_of(int index) const { return {index % columns_ * side, index / columns_ * side}; }

  const Chunk& chunk(int index) const { return *(*pages_[index / page_size])[index % page_size]; }
  const MaterialIndex& at(Pixel p) const { return chunk(index_of(p))[place_of(p)]; }
  void set(Pixel p, MaterialIndex material);

  /// Appends the chunks that are not shared with a terrain of the same size.
  void list_differences(const Chunks& other, std::vector<int>& indices) const;
  void hash(Hasher& hasher) const;
  /// For saves.
  auto members() { return std::tie(columns_, rows_, pages_); }

 private:
  static constexpr int page_size = 64;
  using Page = std::array<std::shared_ptr<Chunk>, page_size>;

  static int place_of(Pixel p) { return (p.y & (side - 1)) * side + (p.x & (side - 1)); }

  int columns_, rows_;
  std::vector<std::shared_ptr<Page>> pages_;
};

}  // namespace keel::pixel
