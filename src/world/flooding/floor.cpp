// The floor of a sea of finite depth is a static body, so that it needs no rules of its own.
#include <cmath>

#include "world/world_impl.h"

namespace keel {
namespace {

constexpr Vec3 floor_size{1e6f, 128, 1e6f};
constexpr Material sand{.density = 2000, .static_friction = 0.8f, .dynamic_friction = 0.7f};

}  // namespace

void lay_floor(World& world, FloodSet& set) {
  const Sea* sea = world.sea();
  const bool wanted = sea != nullptr && std::isfinite(sea->def().depth);
  const DVec3 center{0, wanted ? -double{sea->def().depth} - floor_size.y / 2 : 0, 0};
  if (world.contains(set.floor)) {
    if (wanted) return world.set_pose(set.floor, {center, {}});
    world.remove_body(set.floor);
  }
  if (!wanted) return;
  set.floor = world.add_body({.shape = world.add_shape(Box{floor_size}),
                              .material = world.add_material(sand),
                              .type = BodyType::fixed,
                              .position = center});
}

BodyId World::sea_floor() const {
  const BodyId floor = impl_->state.floods.floor;
  return contains(floor) ? floor : BodyId{};
}

}  // namespace keel
