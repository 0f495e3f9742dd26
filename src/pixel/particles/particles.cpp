// Adding, reading and removing particles.
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

std::uint32_t index_of(const WorldImpl& world, ParticleId particle) {
  if (world.state.particles.contains(particle)) return particle.index;
  throw Error(particle ? "the particle id is stale: that particle has gone, or is another world's"
                       : "the particle id is empty");
}

Particle checked(const WorldImpl& world, const ParticleDef& def) {
  const Point position = world.checked_point(def.position, "position");
  const Vec2 velocity = world.checked_velocity(def.velocity);
  require_between(def.mass, 1e-12, 1e12, "mass");
  require_between(def.sharpness, 0, 1e12, "sharpness");
  if (def.lifetime != forever) require_positive(def.lifetime, "lifetime");
  world.require_material(def.material, "material");
  if (def.material == air) throw Error("material must not be air");
  if (def.debris && world.is_fence(pixel_of(position))) {
    throw Error("position must be inside the terrain or above it, for debris");
  }
  if (world.state.particles.count() >= ParticlePool::limit) {
    throw Error("a world holds at most " + std::to_string(ParticlePool::limit) + " particles");
  }
  const auto owner = def.owner ? std::uint16_t(world.index_of(def.owner)) : no_owner;
  const ParticleTraits traits{def.debris ? 0 : def.mass, def.sharpness, def.tag, owner, def.mask};
  return {position, velocity, def.lifetime, traits, def.material};
}

}  // namespace

void WorldImpl::add_debris(Point position, Vec2 velocity, MaterialIndex material) {
  if (!state.rules.debris) return;
  position = space().wrapped(position);
  if (is_fence(pixel_of(position))) {  // From a sprite, which the edges do not hold.
    position = {std::clamp(position.x, 0, space().x.size * unit - 1),
                std::clamp(position.y, 0, (space().y.size + outer_margin) * unit - 1)};
  }
  state.particles.add({position, velocity, forever, {0, 0, 0, no_owner, all_layers}, material});
}

ParticleId World::add_particle(const ParticleDef& def) {
  const FloatMode mode;
  const Particle particle = checked(*impl_, def);
  if (def.owner) impl_->state.sprites[def.owner.index].is_owner = 1;
  return impl_->state.particles.add(particle);
}

void World::check(const ParticleDef& def) const {
  const FloatMode mode;
  checked(*impl_, def);
}

void World::remove_particle(ParticleId particle) {
  impl_->state.particles.remove(index_of(*impl_, particle));
}

bool World::contains(ParticleId particle) const {
  return impl_->state.particles.contains(particle);
}

ParticleDef World::particle(ParticleId particle) const {
  const FloatMode mode;
  const WorldImpl& world = *impl_;
  const Particle p = world.state.particles.get(index_of(world, particle));
  return {
      .position = world.in_meters(p.position),
      .velocity = p.velocity / world.scale(),
      .mass = p.is_debris() ? float(world.pixel_mass(p.material)) : p.traits.mass,
      .sharpness = p.traits.sharpness,
      .material = p.material,
      .debris = p.is_debris(),
      .lifetime = p.life,
      .mask = p.traits.mask,
      .owner = p.traits.owner == no_owner ? SpriteId{} : world.state.sprite_ids.id(p.traits.owner),
      .tag = p.traits.tag};
}

std::size_t World::particle_count() const { return impl_->state.particles.count(); }

std::vector<ParticleId> World::particles() const {
  const ParticlePool& pool = impl_->state.particles;
  std::vector<ParticleId> ids;
  ids.reserve(pool.count());
  for (std::uint32_t i = 0; i < pool.size(); ++i) {
    if (pool.in_use(i)) ids.push_back(pool.id(i));
  }
  return ids;
}

}  // namespace keel::pixel
