// Points and rays against the pixels of sprites.
#pragma once

#include <optional>

#include "pixel/path.h"
#include "pixel/sprites/travel.h"

namespace keel::pixel {

/// A point of the world, in pixels from the corner of a part's bitmap.
inline Vec2 in_bitmap(const Space& space, const Shape& shape, const Frame& frame, Point point) {
  return frame.in(space.between(frame.origin, point)) + shape.origin;
}

inline bool is_near(const Shape& shape, Vec2 at, double margin) {
  return at.x > -margin && at.y > -margin && at.x < shape.bitmap.width + margin &&
         at.y < shape.bitmap.height + margin;
}

inline bool is_inside(const Shape& shape, Vec2 at) {
  return is_near(shape, at, 0) && shape.is_solid(pixel_of(to_point(at)));
}

struct Entry {
  double fraction;
  Pixel pixel, face;
};

/// Where a line in a bitmap first enters a solid pixel. One that starts in a solid enters none.
inline std::optional<Entry> enter(const Shape& shape, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  double first = 0, last = 1;
  const auto clip = [&](double at, double along, int size) {
    if (math::max(at, at + along) < 0 || math::min(at, at + along) > size) return false;
    if (math::abs(along) < 2) return true;
    const double low = (-1 - at) / along, high = (size + 1 - at) / along;
    first = math::max(first, math::min(low, high));
    last = math::min(last, math::max(low, high));
    return first < last;
  };
  if (!clip(from.x, way.x, shape.bitmap.width) || !clip(from.y, way.y, shape.bitmap.height)) {
    return {};
  }
  Path path(to_point(from + way * first), to_point(way * (last - first)));
  const auto solid = [&](Pixel p) { return shape.is_solid(p); };
  if (solid(path.pixel()) || !path.find(solid)) return {};
  return Entry{first + path.fraction() * (last - first), path.pixel(), path.normal()};
}

/// Whether a line from `apart` that goes by `way` comes within `reach` of zero.
inline bool passes_within(Vec2 apart, Vec2 way, double reach) {
  const double toward = -dot(apart, way), squared = dot(way, way);
  const Vec2 nearest = apart + way * (toward <= 0 ? 0 : toward >= squared ? 1 : toward / squared);
  return dot(nearest, nearest) <= reach * reach;
}

}  // namespace keel::pixel
