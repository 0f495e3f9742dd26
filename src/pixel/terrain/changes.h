#pragma once

#include <vector>

#include "pixel/space.h"

namespace keel::pixel {

/// A box around what has changed in each chunk.
class Changes {
 public:
  explicit Changes(int chunk_count) : places_(chunk_count, -1) {}

  struct Change {
    int chunk;
    Box box;
  };

  const std::vector<Change>& all() const { return changes_; }

  void add(int chunk, const Box& box) {
    int& place = places_[chunk];
    if (place < 0) {
      place = int(changes_.size());
      changes_.push_back({chunk, box});
    }
    changes_[place].box = joined(changes_[place].box, box);
  }

  void clear() {
    for (const Change& change : changes_) places_[change.chunk] = -1;
    changes_.clear();
  }

 private:
  std::vector<int> places_;
  std::vector<Change> changes_;
};

/// A scratch bit for each pixel of a terrain, which is quick to clear.
class Marks {
 public:
  explicit Marks(const Space& space)
      : width_(space.x.size), bits_(std::size_t(width_) * space.y.size) {}

  bool has(Pixel p) const { return !marked_.empty() && bits_[index_of(p)]; }
  void add(Pixel p) {
    bits_[index_of(p)] = true;
    marked_.push_back(index_of(p));
  }
  void clear() {
    for (const std::uint32_t index : marked_) bits_[index] = false;
    marked_.clear();
  }

 private:
  std::uint32_t index_of(Pixel p) const { return p.y * width_ + p.x; }

  int width_;
  std::vector<bool> bits_;
  std::vector<std::uint32_t> marked_;
};

}  // namespace keel::pixel
