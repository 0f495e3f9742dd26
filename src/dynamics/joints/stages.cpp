// Takes batches of joints through the stages of a step.
#include <new>
#include <span>

#include "core/scalar_math.h"
#include "core/targets.h"
#include "dynamics/joints/joint_solver.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/joints/stages.cpp"
#include <hwy/foreach_target.h>

#include "core/records-inl.h"
#include "dynamics/joints/impulses-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

/// Where each lane's body is read from and written to.
struct MotionPlaces {
  SolverMotion* of[lanes];
  unsigned movable;

  KEEL_INLINE Float6 velocity() const {
    return gather<Float6>([&](int lane) { return &of[lane]->velocity; });
  }
  KEEL_INLINE Float6 moved() const {
    return gather<Float6>([&](int lane) { return &of[lane]->moved; });
  }
  KEEL_INLINE void set_velocity(const Float6& velocity) const {
    Vec6 spare;
    scatter(velocity,
            [&](int lane) { return (movable >> lane & 1) != 0 ? &of[lane]->velocity : &spare; });
  }
};

/// The path of the body's centre of mass from the base's, when the step begins.
template <class T>
struct PathOf {
  Vector3<T> offset, velocity;
};

struct JointBatch {
  MotionPlaces body, base;
  PathOf<Float> path;
  JointRows rows;
  JointImpulses impulses;
  Mask breakable, broken;
  Mask wild;         ///< Its bodies swung too far in the last sub-step for a warm start.
  Float6 delivered;  ///< The impulse on the body so far in this step, in the world's frame.
  JointSettingsOf<Float> settings;
  std::uint32_t joints[lanes];
};

constexpr Motion world_motion{};
constexpr Sym6 immovable{};

KEEL_INLINE const Motion& start_of(const JointStep& step, std::uint32_t body) {
  return body == none ? world_motion : step.bodies.start[body];
}

KEEL_INLINE void load_end(JointStep& step, const std::uint32_t* bodies, const PerLane3& pivots,
                          const Quaternion<Float>& frame, JointEnd& end, MotionPlaces& places) {
  PerLane shares;
  places.movable = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    const std::uint32_t body = bodies[lane];
    shares[lane] = step.shares(body);
    places.of[lane] = body == none ? &step.still : &step.bodies.motion(body);
    places.movable |= unsigned{step.bodies.movable(body)} << lane;
  }
  const auto rotation =
      gather<Quaternion<Float>>([&](int lane) { return &start_of(step, bodies[lane]).rotation; });
  end.start = {rotate(rotation, pivots.joined()), rotation * frame};
  end.inverse_mass = gather<Symmetric6<Float>>([&](int lane) {
    return bodies[lane] == none ? &immovable : &step.bodies.inverse_mass(bodies[lane]);
  });
  end.shares = shares.joined();
}

KEEL_INLINE void load_bodies(JointStep& step, const Batch& places, JointBatch& batch) {
  std::uint32_t bodies[lanes], bases[lanes];
  PerLane3 body_pivots, base_pivots, offsets, velocities;
  for (int lane = 0; lane < lanes; ++lane) {
    const ActiveJoint& joint = step.joints[places[lane]];
    const Motion &body = start_of(step, joint.body), &base = start_of(step, joint.base);
    const bool to_world = joint.base == none;
    const DVec3& origin = to_world ? joint.base_pivot : base.position;
    batch.joints[lane] = joint.joint;
    bodies[lane] = joint.body;
    bases[lane] = joint.base;
    body_pivots.set(lane, joint.body_pivot);
    base_pivots.set(lane, to_world ? Vec3{} : to_float(joint.base_pivot));
    offsets.set(lane, to_float(body.position - origin));
    velocities.set(lane, to_float(body.velocity - base.velocity));
  }
  batch.path = {offsets.joined(), velocities.joined()};
  batch.settings = gather(step.arrays.settings, Batch(batch.joints, lanes));
  load_end(step, bodies, body_pivots, batch.settings.body_frame, batch.rows.body, batch.body);
  load_end(step, bases, base_pivots, batch.settings.base_frame, batch.rows.base, batch.base);
}

/// Fits the rows to where the bodies have moved, and carries the locked rows' impulse over. That is
/// given in the world's frame, where the tension of a chain stays steady while its links quiver.
void follow_bodies(const JointStep& step, JointBatch& batch, const Float6& impulse) {
  JointRows& rows = batch.rows;
  const Float6 body = batch.body.moved(), base = batch.base.moved();
  const Float3 shift = batch.path.velocity * step.elapsed + (body.linear - base.linear);
  place_rows(rows, batch.path.offset + shift, turned(rows.body.start, body.angular),
             turned(rows.base.start, base.angular));
  weigh_rows(rows);
  const Float6 along_axes = transposed(rows.axes) * impulse;
  HWY_UNROLL(6)
  for (int i = 0; i < 6; ++i) batch.impulses.locked[i] = along_axes[i] * rows.locked[i];
}

/// Whether a lever has swung by a third of a radian, and far enough for its body to feel that.
KEEL_INLINE Mask has_swung(const JointEnd& end, const Float3& before) {
  const Symmetric6<Float>& w = end.inverse_mass;
  const Float3 change = end.lever - before;
  const Float excess = dot(change, change) * 10.0f - dot(before, before);
  return excess * (w(3, 3) + w(4, 4) + w(5, 5)) > w(0, 0);
}

/// After the bodies have moved. Where they have moved wildly, the old impulse is no guide to the
/// next, and applying it again would feed the motion.
void advance(const JointStep& step, JointBatch& batch) {
  const JointRows& rows = batch.rows;
  const Float3 body = rows.body.lever, base = rows.base.lever;
  follow_bodies(step, batch, rows.axes * batch.impulses.locked);
  batch.wild = has_swung(rows.body, body) | has_swung(rows.base, base);
}

void prepare(JointStep& step, const Batch& places, JointBatch& batch) {
  load_bodies(step, places, batch);
  const JointSettingsOf<Float>& settings = batch.settings;
  const JointMemoryOf<Float> memory = gather(step.arrays.memories, Batch(batch.joints, lanes));
  choose_rows(batch.rows, settings);
  batch.rows.position = memory.position;
  batch.breakable = min(settings.break_force, settings.break_torque) < unlimited;
  batch.broken = memory.broken > 0.0f;
  batch.delivered = splat(Vec6{});
  // A motor that was turned off leaves nothing behind.
  const Float drive = where(batch.rows.driven, memory.drive);
  batch.impulses =
      JointImpulses{memory.reaction, drive, memory.lower, memory.upper}.scaled(step.substep);
  follow_bodies(step, batch, memory.reaction * step.substep);
}

KEEL_INLINE Float6 row_speeds(const JointBatch& batch, const Float6& body, const Float6& base) {
  const JointRows& rows = batch.rows;
  Float6 relative = motion_at(body, rows.body.lever) - motion_at(base, rows.base.lever);
  relative.linear += batch.path.velocity;
  return transposed(rows.axes) * relative;
}

/// Sets the bodies' velocities to these, plus what an impulse along the joint's axes gives.
KEEL_INLINE void apply(JointBatch& batch, const Float6& body, const Float6& base,
                       const Float6& along_axes) {
  const JointRows& rows = batch.rows;
  const Float6 impulse = rows.axes * along_axes;
  batch.delivered = batch.delivered + impulse;
  batch.body.set_velocity(body + rows.body.inverse_mass * acting_at(impulse, rows.body.lever));
  batch.base.set_velocity(base - rows.base.inverse_mass * acting_at(impulse, rows.base.lever));
}

void warm_start(JointBatch& batch) {
  apply(batch, batch.body.velocity(), batch.base.velocity(), batch.impulses.total(batch.rows));
}

void solve(const JointPass& pass, JointBatch& batch) {
  const JointRows& rows = batch.rows;
  JointImpulses& impulses = batch.impulses;
  const Float6 body = batch.body.velocity(), base = batch.base.velocity();
  const Float6 before = impulses.total(rows);
  solve_rows(pass, batch.settings, rows, row_speeds(batch, body, base), impulses);
  if (any(batch.breakable)) {
    // Only what is left after the push counts as a load, so that closing a gap breaks nothing.
    const Float share = bearable_share(pass, batch.settings, impulses.total(rows));
    impulses = impulses.scaled(where(~batch.broken, share));
    if (!pass.push) batch.broken = batch.broken | (share < 1.0f);
  }
  apply(batch, body, base, impulses.total(rows) - before);
}

void finish(const JointStep& step, const JointBatch& batch) {
  const JointRows& rows = batch.rows;
  const JointImpulses forces = batch.impulses.scaled(1 / step.substep);
  const Float6 speeds = row_speeds(batch, batch.body.velocity(), batch.base.velocity());
  scatter(JointMemoryOf<Float>{rows.axes * forces.locked, forces.drive, forces.lower, forces.upper,
                               rows.position, dot(rows.free, speeds),
                               batch.delivered * (1 / (step.substep * substeps)),
                               where(batch.broken, 1.0f)},
          step.arrays.memories, Batch(batch.joints, lanes));
}

void prepare_all(JointStep& step) {
  const auto for_each_batch = [&](const auto& visit) {
    std::size_t begin = 0;
    for (const std::size_t end : step.run_ends) {
      for (std::size_t i = begin; i < end; i += lanes) visit(Batch(&step.order[i], end - i));
      begin = end;
    }
  };
  std::size_t bytes = 0;
  for_each_batch([&](const Batch&) { bytes += sizeof(JointBatch); });
  step.batches.resize(math::max(step.batches.size(), bytes / sizeof(JointStep::Line) + 1));
  auto* const batches = reinterpret_cast<JointBatch*>(step.batches.data());
  step.batch_count = 0;
  for_each_batch([&](const Batch& places) {
    prepare(step, places, *new (batches + step.batch_count++) JointBatch);
  });
}

}  // namespace

void run_joint_stage(JointStep& step, JointStage stage) {
  if (stage == JointStage::prepare) return prepare_all(step);
  const JointPass pass(step.substep, stage == JointStage::push);
  const std::span batches(reinterpret_cast<JointBatch*>(step.batches.data()), step.batch_count);
  for (JointBatch& batch : batches) {
    // Relaxing along the moved rows, and pushing along the same ones next, makes a sub-step much
    // like one of the RATTLE method, and so a swing keeps its energy.
    if (stage == JointStage::relax) advance(step, batch);
    if (stage == JointStage::warm_start) {
      warm_start(batch);
    } else if (stage == JointStage::finish) {
      finish(step, batch);
    } else {
      solve(pass, batch);
    }
  }
  // With warm starts, an error that a sweep scales by g grows as the roots of z² − 2gz + g do. That
  // is stable for g from 0 to 1, as two runs give. More can make g complex, unless the sweep comes
  // back the way it went.
  if ((pass.push || stage == JointStage::relax) && step.run_ends.size() > 2) {
    for (std::size_t i = batches.size(); i-- > 0;) solve(pass, batches[i]);
  }
  if (stage != JointStage::relax) return;
  for (JointBatch& batch : batches) {
    if (any(batch.wild)) batch.impulses = batch.impulses.scaled(where(~batch.wild, 1.0f));
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void run_joint_stage(JointStep& step, JointStage stage, Simd simd) {
  KEEL_KERNEL(run_joint_stage)[simd](step, stage);
}

}  // namespace keel
#endif
