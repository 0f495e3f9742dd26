#include "pixel/bits.h"

namespace keel::pixel {

Vec2 Bits::slope(Pixel p, Pixel face) const {
  const Pixel away = window(p + face).away();
  return away.x * face.x + away.y * face.y > 0 ? to_vec(away) / norm(to_vec(away)) : to_vec(face);
}

Window Bits::window_at_edge(Pixel p) const {
  const Pixel at = space_.wrapped(p);
  if (is_plain(space_.x, at.x) && is_plain(space_.y, at.y)) return window(at);
  const auto is_beyond = [](const Axis& axis, int x) { return !axis.wraps && !is_plain(axis, x); };
  Window result;
  if (is_beyond(space_.x, at.x) || is_beyond(space_.y, at.y)) return result;
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      result.bits |= std::uint64_t{is_solid(at + Pixel{x, y})} << Window::bit_of({x, y});
    }
  }
  return result;
}

}  // namespace keel::pixel
