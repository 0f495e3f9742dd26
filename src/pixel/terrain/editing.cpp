// Changes to the terrain, by a step or by the game.
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr int max_blast_radius = 512;  ///< Pixels.

/// The pixels of a range that can be terrain, none of them twice.
void clip(const Axis& axis, int& low, int& high) {
  if (!axis.wraps) {
    low = std::max(low, 0);
    high = std::min(high, axis.size - 1);
  } else if (high - low >= axis.size) {
    low = (low + high - axis.size + 1) / 2;
    high = low + axis.size - 1;
  }
}

/// Calls visit(pixel, offset) for each pixel within `radius` of a line, with its offset from that.
template <class Visit>
void for_each_pixel(const Space& space, Vec2 from, Vec2 way, double radius, const Visit& visit) {
  const auto corner = [](Vec2 v) { return Pixel{int(std::floor(v.x)), int(std::floor(v.y))}; };
  auto [low, high] = box_of(corner(from), corner(from + way)).grown(int(radius) + 1);
  clip(space.x, low.x, high.x);
  clip(space.y, low.y, high.y);
  const Vec2 inverse = dot(way, way) > 0 ? way / dot(way, way) : Vec2{};
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      Vec2 offset = Vec2{x + 0.5, y + 0.5} - from;
      offset -= way * math::clamp(dot(offset, inverse), 0.0, 1.0);
      if (dot(offset, offset) <= radius * radius) visit(Pixel{x, y}, offset);
    }
  }
}

/// Counts the pixels under a brush for which `change` returns true.
template <class Change>
std::size_t paint(WorldImpl& world, const Brush& brush, const Change& change) {
  const FloatMode mode;
  const Vec2 from = to_vec(world.checked_point(brush.center, "center"));
  const Vec2 way = brush.to.value_or(brush.center) - brush.center;
  require_within({way.x, way.y, 0}, 2 * max_terrain_side / world.scale(), "the brush's length");
  require_between(brush.radius, 0, 2 * max_terrain_side / world.scale(), "radius");
  std::size_t count = 0;
  for_each_pixel(world.space(), from, way * world.scale(), brush.radius * world.scale(),
                 [&](Pixel p, Vec2) { count += change(p); });
  world.finish_edits();
  return count;
}

}  // namespace

void WorldImpl::set_pixel(Pixel p, MaterialIndex material) {
  p = space().wrapped(p);
  state.terrain.set(p, material);
  ground.occupancy.set(p, material != air);
  ground.unseen.add(state.terrain.index_of(p), {p, p});
  if (material == air) ground.removed.add(state.terrain.index_of(p), {p, p});
}

void WorldImpl::cut_pixel(Pixel p) {
  set_pixel(p, air);
  if (!state.rules.islands) return;
  // The terrain can have come apart here only if the solid neighbours form several groups, or if
  // this pixel tied them to the terrain's edge. Groups are counted by Yokoi's connectivity number.
  std::array<bool, 8> open;
  for (int i = 0; i < 8; ++i) open[i] = !ground.occupancy.is_solid(p + ring[i]);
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
  for (const Changes::Change& change : ground.removed.all()) {
    const Point middle = center_of(change.box.low), corner = center_of(change.box.high);
    const Vec2 half = to_vec(corner - middle) * 0.5;
    ground.grid.visit(change.box.grown(2), [&](std::uint32_t body) {
      // Measured anew, since what the grid holds depends on how the state was reached.
      const Sprite& sprite = state.sprites[body];
      const Vec2 apart = space().between(middle + to_point(half), sprite.frame.origin);
      const double beyond = math::max(math::abs(apart.x) - half.x, math::abs(apart.y) - half.y);
      if (beyond < sprite.reach + 1) wake(body);
    });
  }
  ground.removed.clear();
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

std::size_t World::dig(const Brush& brush, double impulse) {
  if (impulse != forever) require_not_negative(impulse, "impulse");
  return paint(*impl_, brush, [&](Pixel p) {
    const MaterialIndex material = impl_->material_at(p);
    const double needed = impl_->state.materials[material].penetration_impulse;
    if (material == air || needed > impulse || needed == forever) return false;
    impl_->cut_pixel(p);
    return true;
  });
}

std::size_t World::fill(const Brush& brush, MaterialIndex material) {
  impl_->require_material(material, "material");
  return paint(*impl_, brush, [&](Pixel p) {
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

void World::check(const Blast& blast) const {
  const FloatMode mode;
  impl_->checked_point(blast.center, "center");
  require_between(blast.radius, 0, max_blast_radius / impl_->scale(), "radius");
  require_not_negative(blast.impulse, "impulse");
  require_between(blast.speed, 0, max_speed, "speed");
}

std::size_t World::blast(const Blast& blast) {
  const FloatMode mode;
  WorldImpl& world = *impl_;
  State& state = world.state;
  const Point center = world.checked_point(blast.center, "center");
  check(blast);
  const double radius = blast.radius * world.scale();

  bool has_shelter = false;
  for_each_pixel(world.space(), to_vec(center), {}, radius + 1,
                 [&](Pixel p, Vec2) { has_shelter |= !world.is_breakable(p); });
  // From 1 at the centre to 0 at the rim, and 0 behind what is unbreakable.
  const auto strength = [&](Vec2 offset) {
    if (dot(offset, offset) >= radius * radius) return 0.0;
    const auto shelters = [&](Pixel p) { return !world.is_breakable(p); };
    if (has_shelter && Path(center, to_point(offset)).find(shelters)) return 0.0;
    return 1 - norm(offset) / radius;
  };
  const auto kick = [&](Vec2 offset) {
    return unit_or(offset, {0, 1}) * (strength(offset) * blast.speed * world.scale());
  };

  for (std::uint32_t i = 0; i < state.particles.size(); ++i) {
    if (!state.particles.in_use(i)) continue;
    const Particle p = state.particles.get(i);
    const Vec2 offset = world.space().between(center, p.position);
    if (extent(offset) >= radius) continue;
    state.particles.set_motion(i, p.position, p.velocity + kick(offset), p.life);
  }
  for (std::uint32_t body = 0; body < state.sprites.size(); ++body) {
    if (!world.is_body(body)) continue;
    const Vec2 change = kick(-world.arm_to(body, center));
    if (change != Vec2{}) world.wake(body);
    state.sprites[body].motion.velocity += change;
  }
  std::size_t count = 0;
  for_each_pixel(world.space(), to_vec(center), {}, radius, [&](Pixel p, Vec2 offset) {
    const MaterialIndex material = world.material_at(p);
    if (material == air) return;
    const double impulse = strength(offset) * blast.impulse;
    if (impulse == 0 || impulse < state.materials[material].penetration_impulse) return;
    world.cut_pixel(p);
    // Debris that all kept to its own ray would fly as a shell, and land as one.
    const Vec2 velocity = kick(offset) * (0.5 + 0.5 * scatter(2 * count));
    world.add_debris(center_of(p),
                     velocity + perpendicular(velocity) * (0.5 * scatter(2 * count + 1) - 0.25),
                     material);
    ++count;
  });
  world.finish_edits();
  return count;
}

}  // namespace keel::pixel
