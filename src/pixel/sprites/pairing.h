// What touching and sweeping share.
#pragma once

#include "pixel/sprites/probe.h"

namespace keel::pixel {

/// Takes points from one part's frame into another's bitmap.
struct Transfer {
  Vec2 origin, x, y;

  Transfer(const Space& space, const Frame& from, const Shape& shape, const Frame& to)
      : origin(in_bitmap(space, shape, to, from.origin)),
        x(to.in(from.out({1, 0}))),
        y(to.in(from.out({0, 1}))) {}

  Vec2 operator()(Vec2 point) const { return origin + x * point.x + y * point.y; }
  Vec2 atom(const Shape& shape, int i) const { return (*this)({shape.x[i], shape.y[i]}); }
};

/// Calls visit(part, frame, other part, its frame) for the solid parts of two bodies, both ways.
template <class Visit>
void for_each_pair(const State& state, std::uint32_t a, const Frame& frame_a, std::uint32_t b,
                   const Frame& frame_b, const Visit& visit) {
  for_each_part(state, a, frame_a, [&](std::uint32_t part_a, const Frame& at_a) {
    for_each_part(state, b, frame_b, [&](std::uint32_t part_b, const Frame& at_b) {
      if (!state.sprites[part_a].is_solid || !state.sprites[part_b].is_solid) return;
      visit(part_a, at_a, part_b, at_b);
      visit(part_b, at_b, part_a, at_a);
    });
  });
}

inline Contact contact_of(const State& state, std::uint32_t part, int atom, std::uint32_t other,
                          Pixel pixel, Pixel face, double gap) {
  const std::uint32_t b = other == none ? none : state.sprites[other].body;
  return {
      state.sprites[part].body, b, part, other, std::uint32_t(atom), pixel, face, {}, {}, {}, gap};
}

}  // namespace keel::pixel
