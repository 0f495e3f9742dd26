// Forces and impulses from the game. Only dynamic bodies feel them.
#include "world/world_impl.h"

namespace keel {
namespace {

/// A push at the centre of mass, and a twist.
struct Push {
  Vec6 vector;
  bool local;                 ///< In the body's frame, and else in the world's.
  std::optional<Vec3> arm{};  ///< From the centre of mass to where it acts, in the same frame.
};

Push in_world(const Vec3& linear, const Vec3& angular = {}) {
  require_finite(linear, "a force or impulse");
  require_finite(angular, "a torque or angular impulse");
  return {{linear, angular}, false};
}

Push at_world_point(const WorldState& state, BodyId body, const Vec3& push, const DVec3& point) {
  const FloatMode mode;
  require_finite(point, "the point");
  const Vec3 arm = to_float(point - state.motion(body).position);
  return {in_world(push, cross(arm, push)).vector, false, arm};
}

Push in_body(const Vec3& linear, const Vec3& angular = {}) {
  return {in_world(linear, angular).vector, true};
}

Push at_local_point(const WorldState& state, BodyId body, const Vec3& push, const Vec3& point) {
  const FloatMode mode;
  require_finite(point, "the point");
  const Vec3 arm = point - state.record(body).center_of_mass;
  return {in_world(push, cross(arm, push)).vector, true, arm};
}

Vec6 along_world_axes(const WorldState& state, BodyId body, const Push& push) {
  return push.local ? to_matrix(state.motion(body).rotation) * push.vector : push.vector;
}

/// The point and the force of a push that has a point, in the body's frame.
std::pair<Vec3, Vec3> on_body(const WorldState& state, BodyId body, const Push& push) {
  const Quat back = push.local ? Quat{} : inverse(state.motion(body).rotation);
  return {rotate(back, *push.arm) + state.record(body).center_of_mass,
          rotate(back, push.vector.linear)};
}

void add_force(WorldImpl& world, BodyId body, const Push& push,
               const std::optional<Interval>& during) {
  const FloatMode mode;
  if (world.state.record(body).type != BodyType::dynamic) return;
  const bool strains = push.arm && world.state.damage.takes_damage(body.index);
  const auto [point, local_force] =
      strains ? on_body(world.state, body, push) : std::pair<Vec3, Vec3>();
  if (during) {
    return add_timed_force(world, body, push.vector, push.local, *during,
                           strains ? std::optional(point) : std::nullopt);
  }
  const Vec6 force = along_world_axes(world.state, body, push);
  const Vec6 total = world.state.applied[body.index] + force;
  check_force(total.linear, world.state.inertials[body.index].mass, "force");
  check_force(total.angular, world.state.inertials[body.index].mass, "torque");
  world.state.applied[body.index] = total;
  if (strains) note_push(world.state, body.index, point, local_force);
  if (force.linear != Vec3{} || force.angular != Vec3{}) world.wake(body.index);
}

void add_impulse(WorldImpl& world, BodyId body, const Push& push) {
  const FloatMode mode;
  if (world.state.record(body).type != BodyType::dynamic) return;
  const Vec6 impulse = along_world_axes(world.state, body, push);
  Motion& motion = world.state.motions[body.index];
  const Inertial& inertial = world.state.inertials[body.index];
  const Mat3 axes = to_matrix(motion.rotation);
  DVec3 velocity = motion.velocity;
  Vec3 spin = motion.spin;
  if (const std::optional<Sym6> added =
          with_flood_mass(world.state, body.index, world.added_mass(body.index))) {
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
  if (push.arm && world.state.damage.takes_damage(body.index)) {
    const Vec6 change{to_float(velocity - motion.velocity), spin - motion.spin};
    const auto [point, local_impulse] = on_body(world.state, body, push);
    judge_impulse(world, body.index, point, local_impulse, dot(impulse, change) / 2);
  }
  motion.velocity = velocity;
  motion.spin = spin;
  world.wake(body.index);
}

}  // namespace

Sym6 WorldImpl::inverse_mass(std::uint32_t body) const {
  if (state.bodies[body].type != BodyType::dynamic) return {};
  const Inertial& inertial = state.inertials[body];
  const Mat3 axes = to_matrix(state.motions[body].rotation);
  if (const std::optional<Sym6> added = with_flood_mass(state, body, added_mass(body)))
    return inverse(rigid_mass(inertial.mass, rotate(axes, inertial.inertia)) + *added);
  return rigid_mass(1 / inertial.mass, rotate(axes, inertial.inverse_inertia));
}

void World::apply_world_force(BodyId body, const Vec3& force,
                              const std::optional<Interval>& during) {
  add_force(*impl_, body, in_world(force), during);
}
void World::apply_world_force_at(BodyId body, const Vec3& force, const DVec3& point,
                                 const std::optional<Interval>& during) {
  add_force(*impl_, body, at_world_point(impl_->state, body, force, point), during);
}
void World::apply_world_torque(BodyId body, const Vec3& torque,
                               const std::optional<Interval>& during) {
  add_force(*impl_, body, in_world({}, torque), during);
}
void World::apply_local_force(BodyId body, const Vec3& force,
                              const std::optional<Interval>& during) {
  add_force(*impl_, body, in_body(force), during);
}
void World::apply_local_force_at(BodyId body, const Vec3& force, const Vec3& point,
                                 const std::optional<Interval>& during) {
  add_force(*impl_, body, at_local_point(impl_->state, body, force, point), during);
}
void World::apply_local_torque(BodyId body, const Vec3& torque,
                               const std::optional<Interval>& during) {
  add_force(*impl_, body, in_body({}, torque), during);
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
  add_impulse(*impl_, body, in_body(impulse));
}
void World::apply_local_impulse_at(BodyId body, const Vec3& impulse, const Vec3& point) {
  add_impulse(*impl_, body, at_local_point(impl_->state, body, impulse, point));
}
void World::apply_local_angular_impulse(BodyId body, const Vec3& impulse) {
  add_impulse(*impl_, body, in_body({}, impulse));
}

}  // namespace keel
