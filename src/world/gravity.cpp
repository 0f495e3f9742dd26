// Uniform gravity, point sources, and bodies with their own.
#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {

DVec3 WorldImpl::gravity_at(const DVec3& point) const {
  DVec3 sum = state.gravity;
  for (const PointGravity& source : state.point_gravity) {
    const DVec3 toward = source.center - point;
    const double distance = math::max(length(toward), source.radius);
    sum += toward * (source.strength / (distance * distance * distance));
  }
  return sum;
}

DVec3 WorldImpl::gravity_on(std::uint32_t body, double dt) const {
  if (const DVec3* own = state.own_gravity.find(body)) return *own;
  const Motion& motion = state.motions[body];
  return gravity_at(motion.position + motion.velocity * (dt / 2));
}

const DVec3* WorldImpl::find_gravities(double dt) {
  if (state.point_gravity.empty() && state.own_gravity.indices.empty()) return nullptr;
  gravities.resize(state.bodies.size());
  for (const std::uint32_t body : state.dynamic) gravities[body] = gravity_on(body, dt);
  return gravities.data();
}

DVec3 World::gravity_at(const DVec3& point) const {
  const FloatMode mode;
  require_finite(point, "the point");
  return impl_->gravity_at(point);
}

void World::set_point_gravity(std::span<const PointGravity> sources) {
  const FloatMode mode;
  for (const PointGravity& source : sources) {
    require_within(source.center, max_distance, "center");
    require_positive(source.radius, "radius");
    require_finite(source.strength, "strength");
    require_between(source.strength / (source.radius * source.radius), -1e12, 1e12,
                    "strength over the radius squared");
  }
  impl_->state.point_gravity.assign(sources.begin(), sources.end());
  impl_->wake_all();
}

void World::set_body_gravity(BodyId body, const std::optional<DVec3>& gravity) {
  const FloatMode mode;
  const std::uint32_t index = impl_->state.index_of(body);
  if (gravity) require_within(*gravity, 1e12, "gravity");
  impl_->state.own_gravity.set(index, gravity);
  impl_->wake(index);
}

}  // namespace keel
