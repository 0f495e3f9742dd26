#pragma once

#include "pixel/space.h"

namespace keel::pixel {

/// A place on the edge of a solid: an open face of one of its pixels, and a way along that face.
/// Pixels that meet at a corner are one solid.
struct Edge {
  Pixel pixel, face, way;

  friend constexpr bool operator==(const Edge&, const Edge&) = default;

  /// Heading with the solid on its right.
  static Edge clockwise(Pixel pixel, Pixel face) { return {pixel, face, {face.y, -face.x}}; }

  /// The corner of the pixel that it comes to, where (0, 0) is the lower left one of pixel (0, 0).
  Pixel end() const { return pixel + Pixel{(1 + face.x + way.x) / 2, (1 + face.y + way.y) / 2}; }

  /// What the edge does there: 1 goes round an outer corner, −1 into an inner one, and 0 straight
  /// on.
  template <class Solid>
  int turn(const Solid& solid) const {
    return solid(pixel + way + face) ? -1 : int{!solid(pixel + way)};
  }

  /// The next face.
  Edge after(int turn) const {
    if (turn == 0) return {pixel + way, face, way};
    return turn > 0 ? Edge{pixel, way, Pixel{} - face}
                    : Edge{pixel + way + face, Pixel{} - way, face};
  }
};

}  // namespace keel::pixel
