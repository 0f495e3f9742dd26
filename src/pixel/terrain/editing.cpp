// Changes to the terrain, by a step or by the game.
#include "pixel/terrain/brush.h"
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

/// A Brush, in pixels.
struct Stroke {
  Vec2 from, way;
  double radius;

  Stroke(const WorldImpl& world, const Brush& brush)
      : from(to_vec(world.checked_point(brush.center, "center"))),
        way((brush.to.value_or(brush.center) - brush.center) * world.scale()),
        radius(brush.radius * world.scale()) {
    const double most = 2 * max_terrain_side / world.scale();
    require_within({way.x / world.scale(), way.y / world.scale(), 0}, most, "the brush's length");
    require_between(brush.radius, 0, most, "radius");
  }
};

/// Counts the pixels of terrain under a stroke for which `change` returns true.
template <class Change>
std::size_t paint(WorldImpl& world, const Stroke& stroke, const Change& change) {
  std::size_t count = 0;
  for_each_pixel(world.space(), stroke.from, stroke.way, stroke.radius,
                 [&](Pixel p, Vec2) { count += change(p); });
  world.finish_edits();
  return count;
}

/// Removes and counts the pixels of some bodies under a stroke whose material `breaks`.
template <class Breaks>
std::size_t carve(WorldImpl& world, const Stroke& stroke, std::span<const std::uint32_t> bodies,
                  const Breaks& breaks) {
  std::size_t count = 0;
  // In short lengths, each of which lies on one side of any body, whatever wraps.
  const int lengths = int(extent(stroke.way) / 16) + 1;
  const Vec2 way = stroke.way / lengths;
  for (int i = 0; i < lengths && !bodies.empty(); ++i) {
    const Vec2 middle = stroke.from + way * (i + 0.5);
    const Pixel whole{int(std::floor(middle.x)), int(std::floor(middle.y))};
    const Pixel corner = world.space().wrapped(whole);
    if (world.space().is_lost(corner)) continue;
    const Point center = to_point(middle + to_vec(corner - whole));
    for (const std::uint32_t body : bodies) {
      world.for_each_sprite_pixel(
          body, center, stroke.radius + norm(way) / 2, [&](const SpritePixel& found) {
            const Vec2 offset = offset_from_line(found.offset + way * 0.5, way);
            if (norm(offset) > stroke.radius || !breaks(found.material)) return;
            world.hole(found.part, found.pixel);
            ++count;
          });
    }
  }
  world.break_sprites();
  return count;
}

}  // namespace

void WorldImpl::set_pixel(Pixel p, MaterialIndex material) {
  p = space().wrapped(p);
  state.terrain.set(p, material);
  ground.occupancy.set(p, material != air);
  ground.unseen.add(state.terrain.index_of(p), {p, p});
  if (material == air) removed.push_back(p);
}

void WorldImpl::cut_pixel(Pixel p) {
  set_pixel(p, air);
  if (!state.rules.islands) return;
  // The terrain can have come apart here only if the solid neighbours form several groups, or if
  // this pixel tied them to the terrain's edge. Groups are counted by Yokoi's connectivity number.
  const Window window = ground.occupancy.bits().window(p);
  std::array<bool, 8> open;
  for (int i = 0; i < 8; ++i) open[i] = !window.has(ring[i]);
  int groups = 0;
  for (int i = 0; i < 8; i += 2) groups += open[i] && !(open[i + 1] && open[(i + 2) % 8]);
  const bool on_edge = !space().holds(space().wrapped(p + Pixel{1, 1})) ||
                       !space().holds(space().wrapped(p - Pixel{1, 1}));
  // A cut is found again by its neighbours, so it passes to any of them that goes too.
  const auto is_cut = [&](Pixel side) {
    const Pixel q = space().wrapped(p + side);
    return space().holds(q) && ground.cuts.has(q);
  };
  if (groups > 1 || on_edge || std::ranges::any_of(ring, is_cut)) {
    state.cuts.push_back(space().wrapped(p));
    ground.cuts.add(state.cuts.back());
  }
}

void WorldImpl::knock_out(Pixel p, Vec2 velocity, double impulse) {
  const MaterialIndex material = material_at(p);
  cut_pixel(p);
  // It sprays back, with under a quarter of the energy that breaking it took.
  const double speed = norm(velocity);
  const double spray =
      math::min(0.3 * speed, 0.5 * std::sqrt(impulse * speed / pixel_mass(material)));
  const std::uint64_t seed = state.time.count() + 2 * state.particles.count();
  const Vec2 way = -velocity + perpendicular(velocity) * (2 * scatter(seed) - 1);
  add_debris(center_of(p), unit_or(way, {}) * (spray * (0.5 + 0.5 * scatter(seed + 1))), material);
}

void WorldImpl::finish_edits() {
  ground.occupancy.refresh();
  if (!removed.empty() && std::ranges::none_of(state.sprites, &Sprite::is_asleep)) removed.clear();
  for (const Pixel p : removed) {
    ground.grid.visit(Box{p, p}.grown(2), [&](std::uint32_t body) {
      // Measured anew, since what the grid holds depends on how the state was reached.
      const Sprite& sprite = state.sprites[body];
      if (sprite.is_asleep() &&
          norm(space().between(center_of(p), sprite.frame.origin)) < sprite.reach + 2) {
        wake(body);
      }
    });
  }
  removed.clear();
}

void World::set_terrain(const Bitmap& bitmap) {
  const FloatMode mode;
  State& state = impl_->state;
  impl_->require_bitmap(bitmap, max_terrain_side);
  if (bounds() != Rect{0, 0, bitmap.width, bitmap.height} &&
      sprite_count() + particle_count() > 0) {
    throw Error("the terrain's size cannot change while there are sprites or particles");
  }
  state.terrain = Chunks(bitmap);
  state.rules.space.x.size = bitmap.width;
  state.rules.space.y.size = bitmap.height;
  state.cuts.clear();
  impl_->ground = Ground(state);
  impl_->index_bodies();
  set_gravity(gravity());  // Wakes everything.
}

void World::check(const Brush& brush) const {
  const FloatMode mode;
  Stroke(*impl_, brush);
}

std::size_t World::dig(const Brush& brush, double impulse, Layers mask, SpriteId ignored) {
  const FloatMode mode;
  WorldImpl& world = *impl_;
  if (impulse != forever) require_not_negative(impulse, "impulse");
  const Stroke stroke(world, brush);
  const auto breaks = [&](MaterialIndex material) {
    const double needed = world.state.materials[material].penetration_impulse;
    return material != air && needed <= impulse && needed != forever;
  };
  const Box box = box_around(stroke.from, stroke.way, stroke.radius);
  const std::size_t holes = carve(world, stroke, world.bodies_in(box, mask, ignored), breaks);
  return holes + paint(world, stroke, [&](Pixel p) {
           if (!breaks(world.material_at(p))) return false;
           world.cut_pixel(p);
           return true;
         });
}

std::size_t World::fill(const Brush& brush, MaterialIndex material) {
  const FloatMode mode;
  impl_->require_material(material, "material");
  return paint(*impl_, Stroke(*impl_, brush), [&](Pixel p) {
    if (impl_->ground.occupancy.is_solid(p) != (material == air)) return false;
    if (material == air) {
      impl_->cut_pixel(p);
    } else {
      if (impl_->has_sprite_at(p)) return false;
      impl_->set_pixel(p, material);
    }
    return true;
  });
}

}  // namespace keel::pixel
