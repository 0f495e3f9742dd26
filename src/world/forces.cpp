// Forces and impulses from the game. Only dynamic bodies feel them.
#include "world/world_impl.h"

namespace keel {
namespace {

/// A push along `linear` at the centre of mass, and a twist, in the world's frame.
Vec6 in_world(const Vec3& linear, const Vec3& angular = {}) {
  require_finite(linear, "a force or impulse");
  require_finite(angular, "a torque or angular impulse");
  return {linear, angular};
}

Vec6 at_world_point(const WorldState& state, BodyId body, const Vec3& push, const DVec3& point) {
  const FloatMode mode;
  require_finite(point, "the point");
  return in_world(push, cross(to_float(point - state.motion(body).position), push));
}

Vec6 in_body(const WorldState& state, BodyId body, const Vec3& linear, const Vec3& angular = {}) {
  const FloatMode mode;
  return to_matrix(state.motion(body).rotation) * in_world(linear, angular);
}

Vec6 at_local_point(const WorldState& state, BodyId body, const Vec3& push, const Vec3& point) {
  const FloatMode mode;
  require_finite(point, "the point");
  return in_body(state, body, push, cross(point - state.record(body).center_of_mass, push));
}

void add_force(WorldImpl& world, BodyId body, const Vec6& force) {
  const FloatMode mode;
  if (world.state.record(body).type != BodyType::dynamic) return;
  const Vec6 total = world.state.applied[body.index] + force;
  check_force(total.linear, world.state.inertials[body.index].mass, "force");
  check_force(total.angular, world.state.inertials[body.index].mass, "torque");
  world.state.applied[body.index] = total;
  if (force.linear != Vec3{} || force.angular != Vec3{}) world.wake(body.index);
}

void add_impulse(WorldImpl& world, BodyId body, const Vec6& impulse) {
  const FloatMode mode;
  if (world.state.record(body).type != BodyType::dynamic) return;
  Motion& motion = world.state.motions[body.index];
  const Inertial& inertial = world.state.inertials[body.index];
  const Mat3 axes = to_matrix(motion.rotation);
  DVec3 velocity = motion.velocity;
  Vec3 spin = motion.spin;
  if (const std::optional<Sym6> added = world.added_mass(body.index)) {
    const Vec6 change =
        inverse(rigid_mass(inertial.mass, rotate(axes, inertial.inertia)) + *added) * impulse;
    velocity += to_double(change.linear);
    spin += change.angular;
  } else {
    velocity += to_double(impulse.linear) / inertial.mass;
    spin += axes * (inertial.inverse_inertia * (transposed(axes) * impulse.angular));
  }
  require_within(velocity, max_speed, "the velocity after an impulse");
  require_within(to_double(spin), max_spin, "the spin after an impulse");
  motion.velocity = velocity;
  motion.spin = spin;
  world.wake(body.index);
}

}  // namespace

void World::apply_world_force(BodyId body, const Vec3& force) {
  add_force(*impl_, body, in_world(force));
}
void World::apply_world_force_at(BodyId body, const Vec3& force, const DVec3& point) {
  add_force(*impl_, body, at_world_point(impl_->state, body, force, point));
}
void World::apply_world_torque(BodyId body, const Vec3& torque) {
  add_force(*impl_, body, in_world({}, torque));
}
void World::apply_local_force(BodyId body, const Vec3& force) {
  add_force(*impl_, body, in_body(impl_->state, body, force));
}
void World::apply_local_force_at(BodyId body, const Vec3& force, const Vec3& point) {
  add_force(*impl_, body, at_local_point(impl_->state, body, force, point));
}
void World::apply_local_torque(BodyId body, const Vec3& torque) {
  add_force(*impl_, body, in_body(impl_->state, body, {}, torque));
}

void World::apply_world_impulse(BodyId body, const Vec3& impulse) {
  add_impulse(*impl_, body, in_world(impulse));
}
void World::apply_world_impulse_at(BodyId body, const Vec3& impulse, const DVec3& point) {
  add_impulse(*impl_, body, at_world_point(impl_->state, body, impulse, point));
}
void World::apply_world_angular_impulse(BodyId body, const Vec3& impulse) {
  add_impulse(*impl_, body, in_world({}, impulse));
}
void World::apply_local_impulse(BodyId body, const Vec3& impulse) {
  add_impulse(*impl_, body, in_body(impl_->state, body, impulse));
}
void World::apply_local_impulse_at(BodyId body, const Vec3& impulse, const Vec3& point) {
  add_impulse(*impl_, body, at_local_point(impl_->state, body, impulse, point));
}
void World::apply_local_angular_impulse(BodyId body, const Vec3& impulse) {
  add_impulse(*impl_, body, in_body(impl_->state, body, {}, impulse));
}

}  // namespace keel
