#pragma once

#include "pixel/space.h"

namespace keel::pixel {

/// The way to a point from the nearest of a line that starts at zero.
inline Vec2 offset_from_line(Vec2 point, Vec2 way) {
  if (way == Vec2{}) return point;
  return point - way * math::clamp(dot(point, way) / dot(way, way), 0.0, 1.0);
}

/// Around all that is within `radius` of a line.
inline Box box_around(Vec2 from, Vec2 way, double radius) {
  const auto corner = [](Vec2 v) { return Pixel{int(std::floor(v.x)), int(std::floor(v.y))}; };
  return box_of(corner(from), corner(from + way)).grown(int(radius) + 1);
}

/// Calls visit(pixel, offset) for each pixel within `radius` of a line, with its offset from that.
/// None comes twice, nor any that cannot be terrain.
template <class Visit>
void for_each_pixel(const Space& space, Vec2 from, Vec2 way, double radius, const Visit& visit) {
  const auto clip = [](const Axis& axis, int& low, int& high) {
    if (!axis.wraps) {
      low = std::max(low, 0);
      high = std::min(high, axis.size - 1);
    } else if (high - low >= axis.size) {
      low = (low + high - axis.size + 1) / 2;
      high = low + axis.size - 1;
    }
  };
  auto [low, high] = box_around(from, way, radius);
  clip(space.x, low.x, high.x);
  clip(space.y, low.y, high.y);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const Vec2 offset = offset_from_line(Vec2{x + 0.5, y + 0.5} - from, way);
      if (dot(offset, offset) <= radius * radius) visit(Pixel{x, y}, offset);
    }
  }
}

}  // namespace keel::pixel
