// Jolt, set up as its documentation advises: static and moving bodies in separate trees, which are
// optimised before the first step, and no locks on one thread.
#include "jolt_shapes.h"
// Jolt's other headers need that one first.
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <algorithm>

namespace keel::bench {
namespace {

constexpr JPH::ObjectLayer still = 0, moving = 1;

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

/// Jolt's stack of working memory, grown to what a step has needed and no further.
class Scratch final : public JPH::TempAllocator {
 public:
  void* Allocate(JPH::uint size) override {
    used_ += JPH::AlignUp(size, JPH_RVECTOR_ALIGNMENT);
    peak_ = std::max(peak_, used_);
    return stack_->Allocate(size);
  }
  void Free(void* address, JPH::uint size) override {
    used_ -= JPH::AlignUp(size, JPH_RVECTOR_ALIGNMENT);
    stack_->Free(address, size);
  }

  /// Between steps.
  void grow() {
    if (peak_ > room_) stack_.emplace(room_ = peak_);
  }

 private:
  JPH::uint used_ = 0, peak_ = 0, room_ = 1024;
  std::optional<JPH::TempAllocatorImplWithMallocFallback> stack_{room_};
};

JPH::BodyCreationSettings settings_of(const BodyDef& def, const JoltShape& shape) {
  const bool fixed = def.type == BodyType::fixed;
  JPH::BodyCreationSettings settings(shape, to_jolt(def.position), to_jolt(def.rotation),
                                     fixed ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic,
                                     fixed ? still : moving);
  settings.mLinearVelocity = to_jolt(def.velocity);
  settings.mAngularVelocity = to_jolt(def.spin);
  settings.mFriction = Material().dynamic_friction;
  settings.mAllowSleeping = false;
  if (def.mass) {
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = *def.mass;
  }
  return settings;
}

class JoltEngine final : public Engine {
 public:
  explicit JoltEngine(const Stage& stage)
      : afloat_(stage.sea.has_value()), jobs_(JPH::cMaxPhysicsJobs) {
    const auto count = static_cast<JPH::uint>(stage.bodies.size());
    const auto room = [&](double each) { return 256 + static_cast<JPH::uint>(each * count); };
    system_.Init(count, 0, room(stage.pairs_per_body), room(stage.contacts_per_body), layers_.trees,
                 *layers_.filter, layers_.pairs);
    system_.SetGravity(to_jolt(stage.gravity));
    add_bodies(stage);
    for (const JointDef& joint : stage.joints) add_joint(joint);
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
    for (const auto& [body, force] : thrusts_) body->AddForce(body->GetRotation() * to_jolt(force));
    if (system_.Update(dt, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      throw Error("Jolt ran out of room for contacts");
    }
    scratch_.grow();
  }

  Pose pose(std::size_t body) const override {
    const JPH::Quat q = bodies_[body]->GetRotation();
    return {from_jolt(bodies_[body]->GetPosition()), {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
  }
  DVec3 velocity(std::size_t body) const override {
    return from_jolt(bodies_[body]->GetLinearVelocity());
  }
  void snapshot(std::size_t slot) override {
    if (!snapshots_[slot]) snapshots_[slot].emplace();
    snapshots_[slot]->Clear();
    system_.SaveState(*snapshots_[slot]);
  }
  void restore(std::size_t slot) override {
    snapshots_[slot]->Rewind();
    if (!system_.RestoreState(*snapshots_[slot])) throw Error("Jolt could not restore its state");
  }
  std::optional<std::size_t> snapshot_bytes(std::size_t slot) override {
    return snapshots_[slot]->GetDataSize();
  }
  float rounding() const override { return JPH::cDefaultConvexRadius; }

  /// Unlike Keel's, this does not work out each hit's normal.
  void cast(std::span<const Ray> rays, std::span<double> distances) const override {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const Ray& ray = rays[i];
      JPH::RayCastResult hit;
      const bool found = system_.GetNarrowPhaseQueryNoLock().CastRay(
          {to_jolt(ray.origin), to_jolt(ray.direction * ray.reach)}, hit);
      distances[i] = found ? hit.mFraction * ray.reach : ray.reach;
    }
  }

 private:
  void add_bodies(const Stage& stage) {
    const std::vector<JoltShape> shapes = body_shapes(stage, rounding());
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    std::vector<JPH::BodyID> ids;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const BodyDef& def = stage.bodies[i];
      bodies_.push_back(bodies.CreateBody(settings_of(def, shapes[i])));
      ids.push_back(bodies_.back()->GetID());
      if (def.force != Vec3{}) thrusts_.emplace_back(bodies_.back(), def.force);
    }
    const auto count = static_cast<int>(ids.size());
    bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                             JPH::EActivation::Activate);
  }

  void add_joint(const JointDef& def) {
    JPH::Body& base = def.base ? *bodies_[def.base.index] : JPH::Body::sFixedToWorld;
    const auto add = [&](auto& settings) {
      settings.mPoint1 = settings.mPoint2 = to_jolt(def.pivot.value());
      system_.AddConstraint(settings.Create(base, *bodies_[def.body.index]));
    };
    if (def.type == JointType::hinge) {
      JPH::HingeConstraintSettings hinge;
      hinge.mHingeAxis1 = hinge.mHingeAxis2 = to_jolt(def.axis);
      hinge.mNormalAxis1 = hinge.mNormalAxis2 = to_jolt(def.axis).GetNormalizedPerpendicular();
      add(hinge);
    } else {
      JPH::PointConstraintSettings ball;
      add(ball);
    }
  }

  bool afloat_;
  Layers layers_;
  Scratch scratch_;
  JPH::JobSystemSingleThreaded jobs_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> bodies_;
  std::vector<std::pair<JPH::Body*, Vec3>> thrusts_;
  std::array<std::optional<JPH::StateRecorderImpl>, snapshot_slots> snapshots_;
};

}  // namespace

std::unique_ptr<Engine> make_jolt(const Stage& stage) {
  start_jolt();
  return std::make_unique<JoltEngine>(stage);
}

}  // namespace keel::bench
