// A game's own waves and blasts, and the coast.
#include "water/waves/coast.h"
#include "water/waves/making.h"
#include "world/world_impl.h"

namespace keel {
namespace {

Sea& sea_for(WorldImpl& world, const std::string& thing) {
  if (!world.sea) throw Error(thing + " needs a sea; set one first");
  return *world.sea;
}

}  // namespace

void blast_water(WorldImpl& world, const Blast& blast) {
  if (!world.sea) return;
  float surface = 0;
  wind_heights(field_of(*world.sea), {&blast.position, 1}, &surface, world.execution.simd);
  const DVec3 point{blast.position.x, surface, blast.position.z};
  const double distance = math::abs(blast.position.y - surface);
  if (distance >= blast.radius || length(point) > farthest_wave ||
      dry_floor(world.state.waves, point) || dry_floor(world.state.waves, blast.position))
    return;
  // The impulse on the surface is near a Gaussian of this width. Its own profile gives deep water
  // this energy.
  const double width = 0.29 * square_root(math::square<double>(blast.radius) - distance * distance);
  const double impulse = double{blast.pressure_at(static_cast<float>(distance))} * blast.duration;
  const double energy = impulse * impulse * width / world.sea->def().density;
  world.sea->splash(point, energy, static_cast<float>(width));
}

void World::make_wave(const WaveDef& def) { sea_for(*impl_, "a wave").make_wave(def); }

void World::set_coast(const Coast& coast) {
  const FloatMode mode;
  sea_for(*impl_, "a coast").set_coast(coast);
  impl_->wake_all();
}

void World::set_dry_regions(std::span<const DryRegion> regions) {
  const FloatMode mode;
  sea_for(*impl_, "a dry region").set_dry_regions(regions);
  impl_->wake_all();
}

}  // namespace keel
