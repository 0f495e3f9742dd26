// What a game asks about the terrain.
#include "pixel/sprites/probe.h"
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr double max_ray_length = 1 << 20;  ///< Pixels.

/// For a ray of at most `max_stride`. The hit's point is left for the caller.
std::optional<RayHit> cast(const WorldImpl& world, Point from, Vec2 way, Layers mask,
                           std::uint32_t ignored) {
  std::optional<RayHit> best;
  Path path(from, to_point(way));
  if (world.ground.occupancy.is_solid(path.pixel()) || world.ground.occupancy.find_solid(path)) {
    best = RayHit{{}, to_vec(path.normal()), path.fraction(), world.material_at(path.pixel())};
  }
  const State& state = world.state;
  const Box box = box_of(pixel_of(from), pixel_of(from + to_point(way)));
  world.ground.grid.visit(box, [&](std::uint32_t body) {
    const Sprite& sprite = state.sprites[body];
    if (!world.is_body(body) || body == ignored || (sprite.layers & mask) == 0) return;
    for_each_part(state, body, sprite.frame, [&](std::uint32_t part, const Frame& frame) {
      const Shape& shape = *state.shapes[part];
      const Vec2 half = frame.in(way * 0.5);
      const Vec2 start = in_bitmap(world.space(), shape, frame, from + to_point(way * 0.5)) - half;
      const auto entry = is_inside(shape, start) ? Entry{0, pixel_of(to_point(start)), {}}
                                                 : enter(shape, start, start + half * 2);
      if (!entry) return;
      // Ties go to the terrain and then to the lowest index, whatever the grid's order.
      if (best && (entry->fraction > best->fraction ||
                   (entry->fraction == best->fraction && best->sprite.index <= part))) {
        return;
      }
      best = RayHit{{},
                    frame.out(to_vec(entry->face)),
                    entry->fraction,
                    shape.at(entry->pixel),
                    state.sprite_ids.id(part)};
    });
  });
  return best;
}

}  // namespace

Rect World::bounds() const { return {0, 0, impl_->space().x.size, impl_->space().y.size}; }
bool World::wraps_x() const { return impl_->space().x.wraps != 0; }
bool World::wraps_y() const { return impl_->space().y.wraps != 0; }

Bitmap World::terrain() const { return terrain(bounds()); }

Bitmap World::terrain(const Rect& rect) const {
  require_within({double(rect.x), double(rect.y), 0}, 1e9, "the rectangle's corner");
  Bitmap bitmap(rect.width, rect.height);
  for (int y = 0; y < rect.height; ++y) {
    for (int x = 0; x < rect.width; ++x)
      bitmap(x, y) = impl_->material_at({rect.x + x, rect.y + y});
  }
  return bitmap;
}

MaterialIndex World::material_at(Vec2 point) const {
  const FloatMode mode;
  return impl_->material_at(pixel_of(impl_->checked_point(point, "point")));
}

double World::ground_mass() const {
  const FloatMode mode;
  const State& state = impl_->state;
  // Counted by material, so that the sum has the same bits wherever the pixels are.
  std::array<std::int64_t, 256> counts{};
  for (int chunk = 0; chunk < state.terrain.count(); ++chunk) {
    for (const MaterialIndex material : state.terrain.chunk(chunk)) ++counts[material];
  }
  for (std::uint32_t i = 0; i < state.particles.size(); ++i) {
    const Particle particle = state.particles.get(i);
    counts[particle.material] += state.particles.in_use(i) && particle.is_debris();
  }
  for (std::size_t i = 0; i < state.sprites.size(); ++i) {
    if (!state.sprites[i].is_rubble) continue;
    for (const MaterialIndex material : state.shapes[i]->bitmap.pixels) ++counts[material];
  }
  double mass = 0;
  for (std::size_t m = 1; m < state.materials.size(); ++m) {
    mass += double(counts[m]) * impl_->pixel_mass(MaterialIndex(m));
  }
  return mass;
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

std::optional<RayHit> World::cast_ray(Vec2 from, Vec2 to, Layers mask, SpriteId ignored) const {
  const FloatMode mode;
  const WorldImpl& world = *impl_;
  Point start = world.checked_point(from, "from");
  require_within({to.x - from.x, to.y - from.y, 0}, max_ray_length / world.scale(), "to − from");
  const std::uint32_t ignored_body = ignored ? world.body_of(ignored) : none;
  // Short legs keep the search for sprites narrow.
  const Vec2 way = (to - from) * world.scale();
  const int legs = int(extent(way) / 256) + 1;
  for (int leg = 0; leg < legs && !world.space().is_lost(pixel_of(start)); ++leg) {
    if (auto hit = cast(world, start, way / legs, mask, ignored_body)) {
      hit->fraction = (leg + hit->fraction) / legs;
      hit->point = from + (to - from) * hit->fraction;
      return hit;
    }
    start = world.space().wrapped(start + to_point(way / legs));
  }
  return {};
}

}  // namespace keel::pixel
