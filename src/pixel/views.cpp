// What a renderer reads.
#include "pixel/world_impl.h"

namespace keel::pixel {

Bitmap World::terrain() const { return terrain(bounds()); }

Bitmap World::terrain(const Rect& rect) const {
  Bitmap bitmap;
  terrain(rect, bitmap);
  return bitmap;
}

void World::terrain(const Rect& rect, Bitmap& into) const {
  require_within({double(rect.x), double(rect.y), 0}, 1e9, "the rectangle's corner");
  require_between(rect.width, 1, max_terrain_side, "width");
  require_between(rect.height, 1, max_terrain_side, "height");
  const Space& space = impl_->space();
  into.width = rect.width;
  into.height = rect.height;
  into.pixels.assign(std::size_t(rect.width) * rect.height, air);
  for (int y = 0; y < rect.height; ++y) {
    for (int x = 0, run = 1; x < rect.width; x += run, run = 1) {
      const Pixel p = space.wrapped(Pixel{rect.x + x, rect.y + y});
      if (!space.holds(p)) continue;
      run = std::min({Chunks::side - p.x % Chunks::side, space.x.size - p.x, rect.width - x});
      std::copy_n(&impl_->state.terrain.at(p), run, &into(x, y));
    }
  }
}

std::span<const Rect> World::take_changes() {
  impl_->rects.clear();
  for (const auto& [chunk, box] : impl_->ground.unseen.all()) {
    const Pixel size = box.high - box.low + Pixel{1, 1};
    impl_->rects.push_back({box.low.x, box.low.y, size.x, size.y});
  }
  impl_->ground.unseen.clear();
  return impl_->rects;
}

void World::dots(std::vector<Dot>& into, std::optional<Rect> view) const {
  const FloatMode mode;
  const ParticlePool& pool = impl_->state.particles;
  const Space& space = impl_->space();
  if (view) {
    require_within({double(view->x), double(view->y), 0}, 1e9, "the rectangle's corner");
    require_between(view->width, 0, 1e9, "width");
    require_between(view->height, 0, 1e9, "height");
  }
  const double meters = 1 / impl_->scale();
  into.clear();
  for (std::uint32_t i = 0; i < pool.size(); ++i) {
    if (!pool.in_use(i)) continue;
    const Particle particle = pool.get(i);
    Vec2 at = to_vec(particle.position);
    if (view) {
      const Pixel corner{view->x, view->y}, pixel = pixel_of(particle.position);
      const Pixel within = space.wrapped(pixel - corner);
      if (!Axis{view->width}.holds(within.x) || !Axis{view->height}.holds(within.y)) continue;
      at += to_vec(corner + within - pixel);
    }
    const Vec2 velocity = particle.velocity * meters;
    into.push_back({float(at.x * meters), float(at.y * meters), float(velocity.x),
                    float(velocity.y), particle.traits.tag, particle.material,
                    particle.is_debris()});
  }
}

}  // namespace keel::pixel
