#pragma once

#include <cstdlib>

#include "pixel/space.h"

namespace keel::pixel {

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
  double fraction() const {
    if (normal_ == Pixel{}) return 0;
    const Point edge{(pixel_.x + (sign_.x < 0)) * unit, (pixel_.y + (sign_.y < 0)) * unit};
    return normal_.x != 0 ? (edge.x - from_.x - 0.5) / stride_.x
                          : (edge.y - from_.y - 0.5) / stride_.y;
  }

  /// The point of the pixel before this one at which it left.
  Point last_free_point() const {
    const Point at = from_ + to_point(to_vec(stride_) * fraction());
    const Pixel free = pixel_ + normal_;
    return {std::clamp(at.x, free.x * unit, free.x * unit + unit - 1),
            std::clamp(at.y, free.y * unit, free.y * unit + unit - 1)};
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

/// Points away from the solid pixels within two of this one.
template <class Solid>
constexpr Pixel away_from(Pixel p, const Solid& solid) {
  Pixel away{};
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      const int weight = x * x + y * y < 8 && solid(p + Pixel{x, y});
      away = away - Pixel{x * weight, y * weight};
    }
  }
  return away;
}

/// The slope of a surface that was hit on this face, given away_from() the pixel in front of it.
/// A pixel's own faces are level or upright, and would bounce everything as stairs do.
inline Vec2 to_normal(Pixel away, Pixel face) {
  return away.x * face.x + away.y * face.y > 0 ? to_vec(away) / norm(to_vec(away)) : to_vec(face);
}

}  // namespace keel::pixel
