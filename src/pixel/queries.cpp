// What a game asks about the terrain, and about what is where.
#include "pixel/sprites/probe.h"
#include "pixel/terrain/brush.h"
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr double max_ray_length = 1 << 20;  ///< Pixels.

}  // namespace

std::optional<Sighting> WorldImpl::first_solid(Point from, Vec2 way,
                                               FunctionRef<bool(std::uint32_t)> counts) const {
  std::optional<Sighting> best;
  Path path(from, to_point(way));
  if (ground.occupancy.is_solid(path.pixel()) || ground.occupancy.find_solid(path)) {
    best = {path.fraction(), path.pixel(), path.normal(), none};
  }
  const Box box = box_of(pixel_of(from), pixel_of(from + to_point(way)));
  ground.grid.visit(box, [&](std::uint32_t body) {
    if (!is_body(body)) return;
    for_each_part(state, body, state.sprites[body].frame, [&](auto part, const Frame& frame) {
      if (!counts(part)) return;
      const Shape& shape = *state.shapes[part];
      const Vec2 half = frame.in(way * 0.5);
      const Vec2 start = in_bitmap(space(), shape, frame, from + to_point(way * 0.5)) - half;
      const auto entry = is_inside(shape, start) ? Entry{0, pixel_of(to_point(start)), {}}
                                                 : enter(shape, start, start + half * 2);
      if (!entry) return;
      // Ties go to the terrain and then to the lowest index, whatever the grid's order.
      const bool wins_tie = best && best->part != none && part < best->part;
      if (!best || entry->fraction < best->fraction ||
          (entry->fraction == best->fraction && wins_tie)) {
        best = {entry->fraction, entry->pixel, entry->face, part};
      }
    });
  });
  return best;
}

Rect World::bounds() const { return {0, 0, impl_->space().x.size, impl_->space().y.size}; }
bool World::wraps_x() const { return impl_->space().x.wraps != 0; }
bool World::wraps_y() const { return impl_->space().y.wraps != 0; }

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

std::optional<RayHit> World::cast_ray(Vec2 from, Vec2 to, Layers mask, SpriteId ignored) const {
  const FloatMode mode;
  const WorldImpl& world = *impl_;
  Point start = world.checked_point(from, "from");
  require_within({to.x - from.x, to.y - from.y, 0}, max_ray_length / world.scale(), "to − from");
  const std::uint32_t ignored_body = ignored ? world.body_of(ignored) : none;
  const State& state = world.state;
  const auto counts = [&](std::uint32_t part) {
    const std::uint32_t body = state.sprites[part].body;
    return body != ignored_body && (state.sprites[body].layers & mask) != 0;
  };
  // Short legs keep the search for sprites narrow.
  const Vec2 way = (to - from) * world.scale();
  const int legs = int(extent(way) / 256) + 1;
  for (int leg = 0; leg < legs && !world.space().is_lost(pixel_of(start)); ++leg) {
    if (const auto found = world.first_solid(start, way / legs, counts)) {
      const double fraction = (leg + found->fraction) / legs;
      RayHit hit{from + (to - from) * fraction, to_vec(found->face), fraction};
      if (found->part == none) {
        hit.material = world.material_at(found->pixel);
        return hit;
      }
      const Frame& frame = state.sprites[state.sprites[found->part].body].frame;
      hit.normal = frame_of(state, found->part, frame).out(hit.normal);
      hit.material = state.shapes[found->part]->at(found->pixel);
      hit.sprite = state.sprite_ids.id(found->part);
      return hit;
    }
    start = world.space().wrapped(start + to_point(way / legs));
  }
  return {};
}

std::vector<SpriteId> World::sprites_near(Vec2 center, double radius, Layers mask) const {
  const FloatMode mode;
  const WorldImpl& world = *impl_;
  const Point at = world.checked_point(center, "center");
  require_between(radius, 0, 2 * max_terrain_side / world.scale(), "radius");
  // A pixel counts by its centre, so a point must find the one that it is in.
  const double reach = math::max(radius * world.scale(), 0.71);
  std::vector<SpriteId> found;
  for (const std::uint32_t body : world.bodies_in(box_around(to_vec(at), {}, reach), mask, {})) {
    world.for_each_sprite_pixel(body, at, reach, [&](const SpritePixel& pixel) {
      if (found.empty() || found.back().index != pixel.part) {
        found.push_back(world.state.sprite_ids.id(pixel.part));
      }
    });
  }
  return found;
}

}  // namespace keel::pixel
