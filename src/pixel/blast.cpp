// Blasts, which break terrain and sprites into debris and throw what is loose.
#include "pixel/terrain/brush.h"
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr int max_radius = 512;  ///< Pixels.

/// Offsets are from its centre.
class Explosion {
 public:
  Explosion(WorldImpl& world, const Blast& blast)
      : world_(world),
        blast_(blast),
        center_(world.checked_point(blast.center, "center")),
        radius_(blast.radius * world.scale()) {
    for_each_pixel(world.space(), to_vec(center_), {}, radius_ + 1,
                   [&](Pixel p, Vec2) { has_shelter_ |= !world.is_breakable(p); });
  }

  std::size_t broken() const { return broken_; }

  void push_particles() {
    ParticlePool& pool = world_.state.particles;
    for (std::uint32_t i = 0; i < pool.size(); ++i) {
      const std::int32_t x = pool.block(i / batch_size).x[i % batch_size];
      if (math::abs(world_.space().x.between(center_.x, x)) >= radius_ || !pool.in_use(i)) continue;
      const Particle p = pool.get(i);
      const Vec2 offset = world_.space().between(center_, p.position);
      pool.set_motion(i, p.position, p.velocity + kick(offset, strength(offset)), p.life);
    }
  }

  void strike_sprites() {
    const Box box = box_around(to_vec(center_), {}, radius_);
    for (const std::uint32_t body : world_.bodies_in(box, blast_.mask, blast_.ignored)) {
      const Motion& motion = world_.state.sprites[body].motion;
      world_.for_each_sprite_pixel(body, center_, radius_, [&](const SpritePixel& found) {
        const double share = strength(found.offset);
        if (!breaks(found.material, share)) return;
        const Point at = center_ + to_point(found.offset);
        world_.hole(found.part, found.pixel);
        throw_debris(at, motion.at(world_.arm_to(body, at)), kick(found.offset, share),
                     found.material);
      });
    }
    world_.break_sprites();  // So that each piece is thrown its own way.
    for (const std::uint32_t body : world_.bodies_in(box, blast_.mask, blast_.ignored)) push(body);
    world_.break_sprites();
  }

  void break_terrain() {
    for_each_pixel(world_.space(), to_vec(center_), {}, radius_, [&](Pixel p, Vec2 offset) {
      const MaterialIndex material = world_.material_at(p);
      if (material == air) return;
      const double share = strength(offset);
      if (!breaks(material, share)) return;
      world_.cut_pixel(p);
      throw_debris(center_of(p), {}, kick(offset, share), material);
    });
  }

 private:
  /// From 1 at the centre to 0 at the rim, and 0 behind terrain that is unbreakable.
  double strength(Vec2 offset) const {
    if (dot(offset, offset) >= radius_ * radius_) return 0;
    const auto shelters = [&](Pixel p) { return !world_.is_breakable(p); };
    if (has_shelter_ && Path(center_, to_point(offset)).find(shelters)) return 0;
    return 1 - norm(offset) / radius_;
  }

  Vec2 kick(Vec2 offset, double share) const {
    return unit_or(offset, {0, 1}) * (share * blast_.speed * world_.scale());
  }

  bool breaks(MaterialIndex material, double share) const {
    const double impulse = share * blast_.impulse;
    return impulse > 0 && impulse >= world_.state.materials[material].penetration_impulse;
  }

  void throw_debris(Point at, Vec2 velocity, Vec2 kick, MaterialIndex material) {
    // Debris that all kept to its own ray would fly as a shell, and land as one.
    const Vec2 out = kick * (0.5 + 0.5 * scatter(2 * broken_));
    const Vec2 across = perpendicular(out) * (0.5 * scatter(2 * broken_ + 1) - 0.25);
    world_.add_debris(at, velocity + out + across, material);
    ++broken_;
  }

  /// Each pixel takes the speed that debris would, and the body shares that out.
  void push(std::uint32_t body) {
    State& state = world_.state;
    const Vec2 arm = world_.arm_to(body, center_);
    std::array<std::pair<std::uint32_t, Vec2>, max_parts> blows;
    int count = 0;
    world_.for_each_sprite_pixel(body, center_, radius_, [&](const SpritePixel& found) {
      const double mass = state.sprites[found.part].mass * state.materials[found.material].density /
                          state.shapes[found.part]->density_sum;
      if (count == 0 || blows[count - 1].first != found.part) blows[count++] = {found.part, {}};
      blows[count - 1].second += kick(found.offset, strength(found.offset)) * mass;
    });
    for (const auto& [part, impulse] : std::span(blows).first(count)) {
      if (impulse == Vec2{}) continue;
      state.sprites[body].motion.push(arm, impulse);  // Every kick is in line with the centre.
      world_.wake(body);
      world_.strain(part, impulse);
    }
  }

  WorldImpl& world_;
  const Blast& blast_;
  Point center_;
  double radius_;
  bool has_shelter_ = false;
  std::size_t broken_ = 0;
};

}  // namespace

void World::check(const Blast& blast) const {
  const FloatMode mode;
  impl_->checked_point(blast.center, "center");
  require_between(blast.radius, 0, max_radius / impl_->scale(), "radius");
  require_not_negative(blast.impulse, "impulse");
  require_between(blast.speed, 0, max_speed, "speed");
  if (blast.ignored) impl_->index_of(blast.ignored);
}

std::size_t World::blast(const Blast& blast) {
  const FloatMode mode;
  check(blast);
  Explosion explosion(*impl_, blast);
  explosion.push_particles();
  explosion.strike_sprites();
  explosion.break_terrain();
  impl_->finish_edits();
  return explosion.broken();
}

}  // namespace keel::pixel
