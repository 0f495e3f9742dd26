#pragma once

#include <cstring>
#include <utility>
#include <vector>

#include "core/slots.h"
#include "keel/execution.h"
#include "keel/pixel/things.h"
#include "pixel/space.h"

namespace keel::pixel {

/// A disc that goes along a line between two times, which are shares of the step.
struct Track {
  Point from{};
  float way_x = 0, way_y = 0;  ///< Pixels in a whole step.
  float begin = 0, end = 1;
  float radius = 0;
  Layers layers = 0, mask = 0;

  Track() = default;
  Track(Point start, Vec2 way, double from_time, double to_time, double reach)
      : from(start), begin(float(from_time)), end(float(to_time)), radius(float(reach)) {
    const double rate = 1 / math::max(to_time - from_time, 1e-9);
    way_x = float(way.x * rate);
    way_y = float(way.y * rate);
  }
};

/// Bodies, some perhaps more than once.
struct Shortlist {
  std::int32_t bodies[batch_size + max_lanes];
  int count;
};

/// Keeps those whose tracks come within reach of one, and are in its mask.
void sift_tracks(const Space& space, const Track& track, const Track* tracks, Simd simd,
                 Shortlist& list);

/// Which bodies may be in each square of about 32 pixels. It wraps as the terrain does, and the
/// outermost squares stand for all that lies beyond them.
class Grid {
 public:
  static constexpr int side_bits = 5, side = 1 << side_bits;

  explicit Grid(const Space& space)
      : x_(space.x), y_(space.y), heads_(std::size_t(x_.count) * y_.count, none) {}

  int columns() const { return x_.count; }
  /// All that its bodies are in.
  Layers layers() const { return layers_; }

  /// Whether it holds mostly places that bodies have left.
  bool is_cluttered() const { return puts_ > 2 * tracks_.size() + 64; }

  void clear();
  /// In place of any track that the body had. The box must hold all of it.
  void put(std::uint32_t body, const Track& track, const Box& box);

  /// Gives each square a byte, which is zero if no body with a layer is within a square's side of
  /// it. Three more follow, so that any can be read as a word.
  void mark_surroundings(std::vector<std::uint8_t>& marks) const;

  /// Those whose boxes meet this one. Any may come more than once, or after it has gone.
  template <class Visit>
  void visit(const Box& box, const Visit& visit) const {
    for_each_bucket(box, [&](const Bucket& bucket) {
      for (int i = 0; i < bucket.count; ++i) {
        const Box& other = boxes_[bucket.bodies[i]];
        if (x_.meet(box.low.x, box.high.x, other.low.x, other.high.x) &&
            y_.meet(box.low.y, box.high.y, other.low.y, other.high.y)) {
          visit(std::uint32_t(bucket.bodies[i]));
        }
      }
    });
  }

  /// Likewise, those whose tracks come within reach of one in a box, and are in its mask.
  template <class Visit>
  void visit(const Track& track, const Box& box, Simd simd, const Visit& visit) const {
    Shortlist list;
    list.count = 0;
    const auto flush = [&] {
      if (list.count > 0) sift_tracks({x_.axis, y_.axis}, track, tracks_.data(), simd, list);
      for (int i = 0; i < list.count; ++i) visit(std::uint32_t(list.bodies[i]));
      list.count = 0;
    };
    for_each_bucket(box, [&](const Bucket& bucket) {
      if (list.count + Bucket::room > batch_size) flush();
      std::memcpy(list.bodies + list.count, bucket.bodies, sizeof bucket.bodies);
      list.count += bucket.count;
    });
    flush();
  }

 private:
  struct Bucket {
    static constexpr int room = 13;

    std::uint32_t square, next;
    int count;
    std::int32_t bodies[room];
  };

  /// Some columns or rows, going round from the first.
  struct Range {
    int first = 0, count = 0;
  };

  struct Lines {
    Axis axis;
    int count;

    explicit Lines(const Axis& along) : axis(along), count((along.size + side - 1) / side) {}
    int of(int pixel) const {
      return std::clamp(axis.wrapped(pixel), 0, axis.size - 1) >> side_bits;
    }
    int after(int line) const { return line + 1 == count ? 0 : line + 1; }
    int steps(int from, int to) const { return to < from ? to - from + count : to - from; }
    Range covering(int low, int high) const {
      if (axis.wraps && high - low + side >= axis.size) return {0, count};
      return {of(low), steps(of(low), of(high)) + 1};
    }
    bool holds(Range range, int line) const { return steps(range.first, line) < range.count; }
    bool meet(int low, int high, int other_low, int other_high) const {
      // From the first's low end, the second's high end lies within their two lengths.
      return unsigned(axis.wrapped(other_high - low)) <=
             unsigned(high - low + other_high - other_low);
    }
  };

  template <class Visit>
  void for_each_square(const Box& box, const Visit& visit) const {
    const Range columns = x_.covering(box.low.x, box.high.x);
    const Range rows = y_.covering(box.low.y, box.high.y);
    for (int j = 0, y = rows.first; j < rows.count; ++j, y = y_.after(y)) {
      for (int i = 0, x = columns.first; i < columns.count; ++i, x = x_.after(x)) visit(x, y);
    }
  }

  template <class Visit>
  void for_each_bucket(const Box& box, const Visit& visit) const {
    for_each_square(box, [&](int x, int y) {
      for (auto i = heads_[y * x_.count + x]; i != none; i = buckets_[i].next) visit(buckets_[i]);
    });
  }

  Lines x_, y_;
  std::vector<std::uint32_t> heads_;
  std::vector<Bucket> buckets_;
  Layers layers_ = 0;
  std::size_t puts_ = 0;
  // By body.
  std::vector<Track> tracks_;
  std::vector<Box> boxes_;
  std::vector<std::pair<Range, Range>> squares_;
};

}  // namespace keel::pixel
