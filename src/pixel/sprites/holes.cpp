// Holes that the game makes in sprites, by digging and blasting.
#include "pixel/owned.h"
#include "pixel/sprites/probe.h"
#include "pixel/world_impl.h"

namespace keel::pixel {

std::vector<std::uint32_t> WorldImpl::bodies_in(const Box& box, Layers mask,
                                                SpriteId ignored) const {
  const std::uint32_t spared = ignored ? body_of(ignored) : none;
  std::vector<std::uint32_t> bodies;
  ground.grid.visit(box, [&](std::uint32_t body) {
    if (is_body(body) && body != spared && (state.sprites[body].layers & mask) != 0) {
      bodies.push_back(body);
    }
  });
  std::ranges::sort(bodies);
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
  return bodies;
}

void WorldImpl::for_each_sprite_pixel(std::uint32_t body, Point center, double radius,
                                      FunctionRef<void(const SpritePixel&)> visit) const {
  for_each_part(state, body, state.sprites[body].frame,
                [&](std::uint32_t part, const Frame& frame) {
                  const Vec2 middle = in_bitmap(space(), *state.shapes[part], frame, center);
                  const auto range = [&](double at, int size) {
                    return std::pair(int(math::clamp(at - radius, 0.0, double(size))),
                                     int(math::clamp(at + radius + 1, 0.0, double(size))));
                  };
                  const auto [left, right] = range(middle.x, state.shapes[part]->bitmap.width);
                  const auto [bottom, top] = range(middle.y, state.shapes[part]->bitmap.height);
                  for (int y = bottom; y < top; ++y) {
                    for (int x = left; x < right; ++x) {
                      // The first hole may swap the shape for a copy.
                      const MaterialIndex material = state.shapes[part]->bitmap(x, y);
                      const Vec2 offset = to_vec(center_of({x, y})) - middle;
                      if (material == air || dot(offset, offset) > radius * radius) continue;
                      visit({part, {x, y}, material, frame.out(offset)});
                    }
                  }
                });
}

void WorldImpl::hole(std::uint32_t part, Pixel p) {
  owned(state.shapes[part]).remove(p);
  if (holed.empty() || holed.back() != part) holed.push_back(part);
}

}  // namespace keel::pixel
