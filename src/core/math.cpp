#include "keel/math.h"

#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/scalar_math.h"

namespace keel {

float square_root(float x) { return std::sqrt(x); }
double square_root(double x) { return std::sqrt(x); }

Quat rotation_about(const Vec3& axis, double angle) {
  const FloatMode mode;
  require_finite(angle, "angle");
  require_direction(axis, "axis");
  const Vec3 v = to_float(normalized(to_double(axis)) * math::sin(angle / 2));
  return {v.x, v.y, v.z, static_cast<float>(math::cos(angle / 2))};
}

Quat rotation_from_angles(const DVec3& angles) {
  const FloatMode mode;
  return rotation_about({0, 1, 0}, angles.y) * rotation_about({1, 0, 0}, angles.x) *
         rotation_about({0, 0, 1}, angles.z);
}

DVec3 angles_of(const Quat& rotation) {
  const FloatMode mode;
  const auto m =
      to_matrix(normalized(Quaternion<double>{rotation.x, rotation.y, rotation.z, rotation.w}));
  const double level = square_root(m.z.x * m.z.x + m.z.z * m.z.z);
  const double pitch = math::atan2(-m.z.y, level);
  if (level < 1e-6) return {pitch, math::atan2(-m.x.z, m.x.x), 0};  // Yaw and roll are one axis.
  return {pitch, math::atan2(m.z.x, m.z.z), math::atan2(m.x.y, m.y.y)};
}

DVec3 to_world(const Pose& pose, const Vec3& local_point) {
  const FloatMode mode;
  return pose.position + to_double(rotate(pose.rotation, local_point));
}

Vec3 to_local(const Pose& pose, const DVec3& world_point) {
  const FloatMode mode;
  return rotate(inverse(pose.rotation), to_float(world_point - pose.position));
}

}  // namespace keel
