// Keel's types and shapes as Jolt's.
#pragma once

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <vector>

#include "stage.h"

namespace keel::bench {

using JoltShape = JPH::RefConst<JPH::Shape>;

/// Must come before any other use of Jolt. Later calls do nothing.
void start_jolt();

inline JPH::Vec3 to_jolt(const Vec3& v) { return {v.x, v.y, v.z}; }
inline JPH::Vec3 to_jolt(const DVec3& v) { return to_jolt(to_float(v)); }
inline JPH::Quat to_jolt(const Quat& q) { return {q.x, q.y, q.z, q.w}; }
inline DVec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

/// `rounding` is the convex radius of boxes and hulls. Zero asks for the exact shape.
JoltShape to_jolt(const Shape& shape, float rounding);

/// A shape for each body of a stage.
std::vector<JoltShape> body_shapes(const Stage& stage, float rounding);

/// Jolt places a shape by its centre of mass.
JPH::Mat44 center_transform(const JPH::Shape& shape, const Pose& pose);

struct Strike {
  double distance;
  Vec3 normal;
};

/// Negative by the depth of an overlap, with the normal from a to b; none beyond `reach`.
std::optional<Strike> separation(const JPH::Shape& a, const Pose& pose_a, const JPH::Shape& b,
                                 const Pose& pose_b, float reach);

/// Casts a shape at a target that is placed at the origin. With no shape, casts the bare ray.
std::optional<Strike> strike(const JPH::Shape* shape, const Quat& rotation, const Ray& ray,
                             const JPH::Shape& target, const Quat& target_rotation);

}  // namespace keel::bench
