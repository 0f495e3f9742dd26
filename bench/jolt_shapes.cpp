#include "jolt_shapes.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/RegisterTypes.h>

#include "scenes.h"

namespace keel::bench {
namespace {

JoltShape create(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) throw Error(std::string("Jolt: ") + result.GetError().c_str());
  return result.Get().GetPtr();
}

JoltShape create_solid(JPH::ConvexShapeSettings&& settings) {
  settings.SetDensity(Material().density);
  return create(settings);
}

struct Translator {
  float rounding;

  JoltShape operator()(const Box& box) const {
    return create_solid(JPH::BoxShapeSettings(to_jolt(box.size / 2), rounding));
  }
  JoltShape operator()(const Sphere& sphere) const {
    return create_solid(JPH::SphereShapeSettings(sphere.radius));
  }
  JoltShape operator()(const Capsule& capsule) const {
    return create_solid(JPH::CapsuleShapeSettings(capsule.length / 2, capsule.radius));
  }
  JoltShape operator()(const Convex& convex) const {
    JPH::Array<JPH::Vec3> points;
    for (const Vec3& point : convex.points) points.push_back(to_jolt(point));
    JPH::ConvexHullShapeSettings settings(points, rounding);
    if (rounding == 0) settings.mHullTolerance = 1e-5f;  // The default merges faces within 1 mm.
    return create_solid(std::move(settings));
  }
  JoltShape operator()(const TriangleMesh& mesh) const {
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const Vec3& v : mesh.vertices) vertices.emplace_back(v.x, v.y, v.z);
    for (const Triangle& t : mesh.triangles) triangles.emplace_back(t[0], t[1], t[2], 0);
    return create(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
  }
  /// Of a square field.
  JoltShape operator()(const HeightField& field) const {
    if (rounding == 0) return (*this)(triangles_of(field));  // Jolt keeps heights to eight bits.
    const float half = field.spacing * static_cast<float>(field.columns - 1) / 2;
    return create(JPH::HeightFieldShapeSettings(field.heights.data(), {-half, 0, -half},
                                                {field.spacing, 1, field.spacing},
                                                static_cast<JPH::uint32>(field.columns)));
  }
  JoltShape operator()(const Mesh&) const { throw Error("Jolt has no moving concave mesh"); }
};

}  // namespace

void start_jolt() {
  if (JPH::Factory::sInstance != nullptr) return;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory();
  JPH::RegisterTypes();
}

JoltShape to_jolt(const Shape& shape, float rounding) {
  start_jolt();
  return std::visit(Translator{rounding}, shape.source());
}

std::vector<JoltShape> body_shapes(const Stage& stage, float rounding) {
  std::vector<JoltShape> shapes, bodies;
  shapes.reserve(stage.shapes.size());
  for (const Shape& shape : stage.shapes) shapes.push_back(to_jolt(shape, rounding));
  for (const BodyDef& body : stage.bodies) {
    if (body.parts.empty()) {
      bodies.push_back(shapes[body.shape.index]);
      continue;
    }
    JPH::StaticCompoundShapeSettings compound;
    if (body.shape) compound.AddShape(to_jolt(Vec3{}), to_jolt(Quat{}), shapes[body.shape.index]);
    for (const PartDef& part : body.parts) {
      compound.AddShape(to_jolt(part.position), to_jolt(part.rotation), shapes[part.shape.index]);
    }
    bodies.push_back(create(compound));
  }
  return bodies;
}

JPH::Mat44 center_transform(const JPH::Shape& shape, const Pose& pose) {
  return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position))
      .PreTranslated(shape.GetCenterOfMass());
}

std::optional<Strike> separation(const JPH::Shape& a, const Pose& pose_a, const JPH::Shape& b,
                                 const Pose& pose_b, float reach) {
  JPH::CollideShapeSettings settings;
  settings.mMaxSeparationDistance = reach;
  settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
  JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> deepest;
  JPH::CollisionDispatch::sCollideShapeVsShape(
      &a, &b, JPH::Vec3::sOne(), JPH::Vec3::sOne(), center_transform(a, {{}, pose_a.rotation}),
      center_transform(b, {pose_b.position - pose_a.position, pose_b.rotation}), {}, {}, settings,
      deepest);
  if (!deepest.HadHit()) return std::nullopt;
  return Strike{
      -deepest.mHit.mPenetrationDepth,
      to_float(from_jolt(deepest.mHit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisY())))};
}

std::optional<Strike> strike(const JPH::Shape* shape, const Quat& rotation, const Ray& ray,
                             const JPH::Shape& target, const Quat& target_rotation) {
  const JPH::Mat44 placed = center_transform(target, {{}, target_rotation});
  const JPH::Vec3 travel = to_jolt(ray.direction * ray.reach), one = JPH::Vec3::sOne();
  if (shape == nullptr) {
    const JPH::RayCast local =
        JPH::RayCast(to_jolt(ray.origin), travel).Transformed(placed.InversedRotationTranslation());
    JPH::RayCastResult hit;
    if (!target.CastRay(local, {}, hit)) return std::nullopt;
    const JPH::Vec3 normal =
        target.GetSurfaceNormal(hit.mSubShapeID2, local.GetPointOnRay(hit.mFraction));
    return Strike{hit.mFraction * ray.reach, to_float(from_jolt(placed.Multiply3x3(normal)))};
  }
  JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
  JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(
      {shape, one, center_transform(*shape, {ray.origin, rotation}), travel}, {}, &target, one, {},
      placed, {}, {}, first);
  if (!first.HadHit()) return std::nullopt;
  return Strike{first.mHit.mFraction * ray.reach,
                to_float(from_jolt(-first.mHit.mPenetrationAxis.Normalized()))};
}

}  // namespace keel::bench
