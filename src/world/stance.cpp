#include "world/stance.h"

#include "world/state.h"

namespace keel {
namespace {

Quaternion<double> widened(const Quat& q) {
  return normalized(Quaternion<double>{q.x, q.y, q.z, q.w});
}

Vec3 turned(const Quaternion<double>& q, const Vec3& v) {
  return to_float(rotate(q, to_double(v)));
}

Posture turned(const Quaternion<double>& q, const Posture& posture) {
  return {turned(q, posture.up), turned(q, posture.stride), turned(q, posture.tread),
          turned(q, posture.bearing)};
}

}  // namespace

BodyFrame::BodyFrame(const WorldState& state, BodyId body) {
  if (!state.body_ids.contains(body)) return;
  const Motion& motion = state.motions[body.index];
  center_ = motion.position;
  previous_center_ = state.previous[body.index].position;
  rotation_ = widened(motion.rotation);
  previous_rotation_ = widened(state.previous[body.index].rotation);
  local_center_ = to_double(state.bodies[body.index].center_of_mass);
  velocity_ = motion.velocity;
  spin_ = to_double(motion.spin);
}

Stance BodyFrame::to_world(const Stance& local) const {
  const DVec3 position = center_ + rotate(rotation_, local.position - local_center_);
  return {.position = position,
          .previous = previous_center_ + rotate(previous_rotation_, local.previous - local_center_),
          .velocity = velocity_at(position) + rotate(rotation_, local.velocity),
          .posture = turned(rotation_, local.posture),
          .previous_up = turned(previous_rotation_, local.previous_up)};
}

Stance BodyFrame::to_local(const Stance& world) const {
  const Rotation back = inverse(previous_rotation_);
  return {.position = local_center_ + to_local(world.position - center_),
          .previous = local_center_ + rotate(back, world.previous - previous_center_),
          .velocity = to_local(world.velocity - velocity_at(world.position)),
          .posture = to_local(world.posture),
          .previous_up = turned(back, world.previous_up)};
}

Vec3 BodyFrame::to_world(const Vec3& direction) const { return turned(rotation_, direction); }
DVec3 BodyFrame::to_local(const DVec3& direction) const {
  return rotate(inverse(rotation_), direction);
}

Posture BodyFrame::to_local(const Posture& posture) const {
  return turned(inverse(rotation_), posture);
}

DVec3 BodyFrame::travel_at(const DVec3& point) const {
  if (rotation_ == previous_rotation_) return center_ - previous_center_;
  const DVec3 arm = point - center_;
  return (center_ - previous_center_) + (arm - rotate(previous_rotation_, to_local(arm)));
}

DVec3 BodyFrame::velocity_at(const DVec3& point) const {
  return velocity_ + cross(spin_, point - center_);
}

}  // namespace keel
