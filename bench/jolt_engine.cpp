// Jolt, set up as its documentation advises: static and moving bodies in separate trees, which are
// optimised before the first step, and no locks on one thread.
#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "stage.h"

namespace keel::bench {
namespace {

constexpr JPH::ObjectLayer still = 0, moving = 1;

JPH::Vec3 to_jolt(const Vec3& v) { return {v.x, v.y, v.z}; }
JPH::Vec3 to_jolt(const DVec3& v) { return to_jolt(to_float(v)); }
JPH::Quat to_jolt(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

JPH::RefConst<JPH::Shape> to_jolt(const Shape& shape) {
  return new JPH::BoxShape(to_jolt(std::get<Box>(shape.source()).size / 2));
}

struct Layers {
  JPH::ObjectLayerPairFilterTable pairs{2};
  JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> filter;

  Layers() {
    pairs.EnableCollision(moving, still);
    pairs.EnableCollision(moving, moving);
    trees.MapObjectToBroadPhaseLayer(still, JPH::BroadPhaseLayer(0));
    trees.MapObjectToBroadPhaseLayer(moving, JPH::BroadPhaseLayer(1));
    filter.emplace(trees, 2, pairs, 2);
  }
};

class JoltEngine final : public Engine {
 public:
  explicit JoltEngine(const Stage& stage)
      : afloat_(stage.sea.has_value()),
        scratch_((1 << 20) + 2048 * stage.bodies.size()),
        jobs_(JPH::cMaxPhysicsJobs) {
    const auto count = static_cast<JPH::uint>(stage.bodies.size());
    system_.Init(count, 0, 1024 + count, 1024 + count, layers_.trees, *layers_.filter,
                 layers_.pairs);
    system_.SetGravity(to_jolt(stage.gravity));
    std::vector<JPH::RefConst<JPH::Shape>> shapes;
    for (const Shape& shape : stage.shapes) shapes.push_back(to_jolt(shape));
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    for (const BodyDef& def : stage.bodies) {
      JPH::BodyCreationSettings settings(shapes[def.shape.index], to_jolt(def.position),
                                         to_jolt(def.rotation), JPH::EMotionType::Dynamic, moving);
      settings.mAllowSleeping = false;
      bodies_.push_back(bodies.CreateBody(settings));
      bodies.AddBody(bodies_.back()->GetID(), JPH::EActivation::Activate);
    }
    system_.OptimizeBroadPhase();
  }

  void step() override {
    constexpr auto dt = static_cast<float>(1 / rate);
    if (afloat_) {
      for (JPH::Body* body : bodies_) {
        body->ApplyBuoyancyImpulse(JPH::RVec3::sZero(), JPH::Vec3::sAxisY(),
                                   1025 / Material().density, 0.3f, 0.05f, JPH::Vec3::sZero(),
                                   system_.GetGravity(), dt);
      }
    }
    if (system_.Update(dt, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      throw Error("Jolt ran out of room for contacts");
    }
  }

  Pose pose(std::size_t body) const override {
    const JPH::RVec3 p = bodies_[body]->GetPosition();
    const JPH::Quat q = bodies_[body]->GetRotation();
    return {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
  }

 private:
  bool afloat_;
  Layers layers_;
  JPH::TempAllocatorImpl scratch_;
  JPH::JobSystemSingleThreaded jobs_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_jolt(const Stage& stage) {
  if (JPH::Factory::sInstance == nullptr) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
  }
  return std::make_unique<JoltEngine>(stage);
}

}  // namespace keel::bench
