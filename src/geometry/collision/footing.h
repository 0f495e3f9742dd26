// A piece over one triangle, in the surface's frame.
#pragma once

#include <utility>

#include "geometry/collision/support.h"
#include "geometry/collision/triangles.h"

namespace keel {

/// How a piece stands to a triangle's plane.
struct Footing {
  Vec3 normal;  ///< Towards the side that holds most of the piece.
  Vec3 foot;    ///< The core's lowest vertex.
  float gap;
};

inline Footing footing_of(const Piece& piece, const Frame& frame, const Facet& facet,
                          const Vec3& normal) {
  float middle = dot(frame.origin - facet[0], normal);
  if (piece.kind == Piece::Kind::hull) {  // The others are centred on their origins.
    const auto [low, high] = extent_along(piece, frame.direction_in(normal));
    middle += (low + high) / 2;
  }
  const Vec3 up = normal * std::copysign(1.0f, middle);
  const Vec3 foot = frame.point_out(piece.vertex(support(piece, frame.direction_in(-up))));
  return {up, foot, dot(foot - facet[0], up) - piece.radius};
}

inline bool lies_over(const Facet& facet, const Vec3& normal, const Vec3& point) {
  const auto inside = [&](int from, int to) {
    return dot(cross(facet[to] - facet[from], point - facet[from]), normal);
  };
  return math::min(math::min(inside(0, 1), inside(1, 2)), inside(2, 0)) >= 0;
}

/// When a moving point comes to lie over a triangle, and when it leaves.
inline std::pair<float, float> times_over(const Facet& facet, const Vec3& normal, const Vec3& point,
                                          const Vec3& travel) {
  float entry = 0, exit = 1;
  for (int from = 2, to = 0; to < 3; from = to++) {
    const Vec3 inward = cross(normal, facet[to] - facet[from]);
    const float outside = dot(facet[from] - point, inward), rate = dot(travel, inward);
    if (rate > 0) {
      entry = math::max(entry, outside / rate);
    } else if (outside > exit * rate) {
      exit = outside > 0 ? 0 : outside / rate;
    }
  }
  return {entry, exit};
}

}  // namespace keel
