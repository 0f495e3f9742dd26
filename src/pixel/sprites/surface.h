// The smooth surface that a run of pixels stands for.
#pragma once

#include "pixel/bits.h"

namespace keel::pixel {

/// A straight stretch of a solid's edge: a flat, or the line over a flight of one-pixel stairs,
/// which touches their outermost corners. Its points are in pixels from the corner of `seed`.
struct Surface {
  Pixel seed;
  Vec2 from, to;
  Vec2 normal;
  bool is_slope;

  /// Whether a pixel's face is a part of it.
  bool holds(Pixel pixel, Pixel face) const {
    const Vec2 middle = to_vec(pixel - seed) + Vec2{0.5, 0.5} + to_vec(face) * 0.5 - from;
    const double along = dot(middle, to - from), height = dot(middle, normal);
    return dot(to_vec(face), normal) > 0 && along > 0 && along < dot(to - from, to - from) &&
           height < 0.01 && height > (is_slope ? -1.5 : -0.01);
  }

  Vec2 nearest(Vec2 point) const {
    const Vec2 way = to - from;
    return from + way * math::clamp(dot(point - from, way) / dot(way, way), 0.0, 1.0);
  }
};

/// The one that an open face of a solid pixel is on.
Surface surface_at(const Bits& bits, Pixel pixel, Pixel face);

}  // namespace keel::pixel
