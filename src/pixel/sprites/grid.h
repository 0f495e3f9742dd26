#pragma once

#include <vector>

#include "core/slots.h"
#include "pixel/space.h"

namespace keel::pixel {

/// Which bodies may be in each square of about 32 pixels. It wraps as the terrain does, and the
/// outermost squares stand for all that lies beyond them.
class Grid {
 public:
  static constexpr int side_bits = 5, side = 1 << side_bits;

  explicit Grid(const Space& space)
      : x_(space.x), y_(space.y), heads_(std::size_t(x_.count) * y_.count, none) {}

  bool empty() const { return entries_.empty(); }

  void clear() {
    for (const Entry& entry : entries_) heads_[entry.square] = none;
    entries_.clear();
  }

  void add(std::uint32_t body, const Box& box) {
    const Reach x = x_.reach(box.low.x, box.high.x), y = y_.reach(box.low.y, box.high.y);
    for_each_square(box, [&](std::uint32_t square) {
      entries_.push_back({x, y, body, heads_[square], square});
      heads_[square] = std::uint32_t(entries_.size() - 1);
    });
  }

  int columns() const { return x_.count; }

  /// Gives each square a byte, which is zero if no body is within a square's side of it. Three
  /// more follow, so that any can be read as a word.
  void mark_surroundings(std::vector<std::uint8_t>& marks) const {
    marks.assign(heads_.size() + 3, 0);
    for (int square = 0; square < int(heads_.size()); ++square) {
      if (heads_[square] == none) continue;
      const Pixel low{square % x_.count * side, square / x_.count * side};
      const Pixel high{std::min(low.x + side, x_.axis.size) - 1,
                       std::min(low.y + side, y_.axis.size) - 1};
      for_each_square(Box{low, high}.grown(side), [&](std::uint32_t near) { marks[near] = 1; });
    }
  }

  /// Those added with a box that meets this one. Any may come more than once, or after it has gone.
  template <class Visit>
  void visit(const Box& box, const Visit& visit) const {
    const Reach x = x_.reach(box.low.x, box.high.x), y = y_.reach(box.low.y, box.high.y);
    for_each_square(box, [&](std::uint32_t square) {
      for (auto i = heads_[square]; i != none; i = entries_[i].next) {
        const Entry& entry = entries_[i];
        if (x_.meet(x, entry.x) && y_.meet(y, entry.y)) visit(entry.body);
      }
    });
  }

 private:
  /// A range, as twice its middle and its length.
  struct Reach {
    int middle, length;
  };

  struct Entry {
    Reach x, y;
    std::uint32_t body, next, square;
  };

  struct Lines {
    Axis axis;
    int count;

    explicit Lines(const Axis& along) : axis(along), count((along.size + side - 1) / side) {}
    int of(int pixel) const {
      return std::clamp(axis.wrapped(pixel), 0, axis.size - 1) >> side_bits;
    }
    /// How many squares a range covers, going round from that of its low end.
    int covering(int low, int high) const {
      if (axis.wraps && high - low + side >= axis.size) return count;
      const int more = of(high) - of(low);
      return (more < 0 ? more + count : more) + 1;
    }
    Reach reach(int low, int high) const {
      const int shift = axis.wrapped((low + high) >> 1) - ((low + high) >> 1);
      return {low + high + 2 * shift, high - low};
    }
    bool meet(Reach a, Reach b) const {
      const int apart = std::abs(a.middle - b.middle);
      return (axis.wraps ? std::min(apart, 2 * axis.size - apart) : apart) <= a.length + b.length;
    }
    int after(int line) const { return line + 1 == count ? 0 : line + 1; }
  };

  template <class Visit>
  void for_each_square(const Box& box, const Visit& visit) const {
    const int columns = x_.covering(box.low.x, box.high.x), first = x_.of(box.low.x);
    int rows = y_.covering(box.low.y, box.high.y);
    for (int y = y_.of(box.low.y); rows > 0; --rows, y = y_.after(y)) {
      for (int i = 0, x = first; i < columns; ++i, x = x_.after(x)) visit(y * x_.count + x);
    }
  }

  Lines x_, y_;
  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_;
};

}  // namespace keel::pixel
