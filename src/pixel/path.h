#pragma once

#include <cstdlib>

#include "pixel/space.h"

namespace keel::pixel {

/// The share of a move at which it enters a pixel by a face; zero for no face.
inline double entry_fraction(Point from, Point stride, Pixel pixel, Pixel face) {
  if (face == Pixel{}) return 0;
  const Point edge{(pixel.x + (face.x > 0)) * unit, (pixel.y + (face.y > 0)) * unit};
  return face.x != 0 ? (edge.x - from.x - 0.5) / stride.x : (edge.y - from.y - 0.5) / stride.y;
}

/// Every pixel that a straight move crosses, in order. Each shares a side with the last, so no
/// path slips through a diagonal wall.
///
/// The line runs between the middles of two fixed-point units, and so never ends on a pixel's edge.
/// With a and b its distances to the next edge along x and y, x comes first when a |dy| < b |dx|.
/// `error_` is the difference of the two, in whole pixels.
class Path {
 public:
  Path(Point from, Point stride)
      : from_(from),
        stride_(stride),
        size_{std::abs(stride.x), std::abs(stride.y)},
        sign_{stride.x < 0 ? -1 : 1, stride.y < 0 ? -1 : 1},
        pixel_(pixel_of(from)) {
    const Pixel span = pixel_of(from + stride) - pixel_;
    left_ = std::abs(span.x) + std::abs(span.y);
    error_ =
        (halves_to_edge(from.x, stride.x) * size_.y - halves_to_edge(from.y, stride.y) * size_.x) >>
        (fraction_bits + 1);
  }

  /// Not wrapped.
  Pixel pixel() const { return pixel_; }
  int steps_left() const { return left_; }
  /// Of the face by which it entered this pixel. Zero in the first.
  Pixel normal() const { return normal_; }

  void step() {
    const bool along_x = error_ < 0;
    error_ += along_x ? size_.y : -size_.x;
    normal_ = {along_x ? -sign_.x : 0, along_x ? 0 : -sign_.y};
    pixel_ = pixel_ - normal_;
    --left_;
  }

  /// The same as `count` steps. Each keeps the error in [−|dx|, |dy|), which fixes how many of
  /// them are along x.
  void skip(int count) {
    if (count > 1) {
      const std::int64_t most = count - 1, sum = std::int64_t{size_.x} + size_.y;
      const std::int64_t along_x = ((most - 1) * size_.x - error_ + sum - 1) / sum;
      error_ += along_x * sum - most * size_.x;
      pixel_ = pixel_ + Pixel{int(along_x) * sign_.x, int(most - along_x) * sign_.y};
      left_ -= count - 1;
    }
    if (count > 0) step();
  }

  /// Steps on to the next pixel that is `solid`. Returns whether there is one.
  template <class Solid>
  bool find(const Solid& solid) {
    while (left_ > 0) {
      step();
      if (solid(pixel_)) return true;
    }
    return false;
  }

  /// The share of the move at which it entered this pixel.
  double fraction() const { return entry_fraction(from_, stride_, pixel_, normal_); }

  /// The point of the pixel before this one at which it left.
  Point last_free_point() const {
    return clamped_to(pixel_ + normal_, from_ + to_point(to_vec(stride_) * fraction()));
  }

 private:
  static std::int64_t halves_to_edge(std::int32_t at, std::int32_t stride) {
    return 2 * ((stride < 0 ? at : ~at) & (unit - 1)) + 1;
  }

  Point from_, stride_, size_;
  Pixel sign_, pixel_, normal_{};
  int left_;
  std::int64_t error_;
};

}  // namespace keel::pixel
