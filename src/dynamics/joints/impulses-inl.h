// The impulses that hold a joint's rows: locks, motors, springs and limits, up to its strength.
#if defined(KEEL_DYNAMICS_JOINTS_IMPULSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_DYNAMICS_JOINTS_IMPULSES_INL_H
#undef KEEL_DYNAMICS_JOINTS_IMPULSES_INL_H
#else
#define KEEL_DYNAMICS_JOINTS_IMPULSES_INL_H
#endif

#include "dynamics/joints/rows-inl.h"
#include "dynamics/solver_body.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// One pass over the joints.
struct JointPass {
  float substep;
  bool push;
  Softness softness;

  JointPass(float seconds, bool pushes)
      : substep(seconds),
        push(pushes),
        // A quarter of the sub-steps' rate is as stiff as long chains stay calm at.
        softness(pushes ? Softness::of(0.25f / seconds, 2, seconds) : Softness{0, 1, 0}) {}
};

/// On the body, in one sub-step and along the joint's axes.
struct JointImpulses {
  Float6 locked;
  Float drive, lower, upper;

  KEEL_INLINE Float on_free_row() const { return drive + (lower - upper); }
  KEEL_INLINE Float6 total(const JointRows& rows) const {
    return locked + rows.free * on_free_row();
  }
  KEEL_INLINE JointImpulses scaled(Float k) const {
    return {locked * k, drive * k, lower * k, upper * k};
  }
};

KEEL_INLINE Float motor_impulse(const JointPass& pass, const JointSettingsOf<Float>& joint,
                                const JointRows& rows, Float mobility, Float impulse, Float speed) {
  const float rate = 1 / pass.substep;
  // A servo comes in slowly enough to stop with half its force, and eases over the last sub-steps.
  const Float way = joint.motor_target - rows.position, distance = max(abs(way), 1e-20f);
  const Float stoppable = square_root(joint.motor_force * rows.mobility * distance);
  const Float approach = min(min(abs(joint.motor_speed), stoppable), distance * (0.1f * rate));
  Float wanted = select(joint.servo > 0.0f, copy_sign(approach, way), joint.motor_speed);
  // It stops at a limit, or a strong one would force its way through.
  wanted = clamp(wanted, min((joint.lower - rows.position) * rate, 0.0f),
                 max((joint.upper - rows.position) * rate, 0.0f));
  const Float most = joint.motor_force * pass.substep;
  return clamp(impulse + (wanted - speed) / mobility, -most, most);
}

/// Solves impulse = −h (stiffness × (stretch + ahead × h × speed) + damping × speed), for the speed
/// after the impulse. Looking ahead keeps a stiff spring stable, but drains energy; so a spring
/// that the sub-steps can follow hardly does.
KEEL_INLINE Float spring_impulse(const JointPass& pass, const JointSettingsOf<Float>& joint,
                                 const JointRows& rows, Float impulse, Float speed) {
  const float h = pass.substep;
  const Float stretch = rows.position - joint.length;
  const Float ahead = min(joint.stiffness * rows.mobility * (4 * h * h), 1.0f);
  const Float drag = (joint.damping + joint.stiffness * ahead * h) * h;
  const Float wanted = impulse - (impulse + joint.stiffness * stretch * h + drag * speed) /
                                     (1.0f + drag * rows.mobility);
  const Mask rope = joint.type < static_cast<float>(JointType::spring);
  return select(rope, where(stretch > 0.0f, min(wanted, 0.0f)), wanted);
}

/// `room` is what is left before the limit, and `speed` is away from it.
KEEL_INLINE Float limit_impulse(const JointPass& pass, Float room, Float mobility, Float impulse,
                                Float speed) {
  const Softness& soft = pass.softness;
  const Float arriving = (speed + room * (1 / pass.substep)) / mobility;
  const Float pressed =
      (speed + room * soft.bias_rate) * soft.mass_scale / mobility + impulse * soft.impulse_scale;
  return max(impulse - select(room > 0.0f, arriving, pressed), 0.0f);
}

/// Solves the free row, given its `speed`. The locked rows answer each impulse at once, so that a
/// motor or a limit meets the whole inertia about the pivot.
KEEL_INLINE void solve_free_row(const JointPass& pass, const JointSettingsOf<Float>& joint,
                                const JointRows& rows, Float speed, JointImpulses& impulses) {
  // While they are soft, they answer only in part, and the row is that much freer.
  const float answer = pass.softness.mass_scale;
  const Float mobility = rows.mobility * answer + dot(rows.free, rows.coupling) * (1 - answer);
  const Float before = impulses.on_free_row();
  Float drive = motor_impulse(pass, joint, rows, mobility, impulses.drive, speed);
  if (const Mask elastic = joint.elastic > 0.0f; any(elastic)) {
    // A spring's push is real, so there is nothing to take out afterwards.
    const Float spring =
        pass.push ? spring_impulse(pass, joint, rows, impulses.drive, speed) : impulses.drive;
    drive = select(elastic, spring, drive);
  }
  speed += (drive - impulses.drive) * mobility;
  const Float lower =
      limit_impulse(pass, rows.position - joint.lower, mobility, impulses.lower, speed);
  speed += (lower - impulses.lower) * mobility;
  const Float upper =
      limit_impulse(pass, joint.upper - rows.position, mobility, impulses.upper, -speed);

  impulses.drive = where(rows.driven, drive);
  impulses.lower = where(rows.driven, lower);
  impulses.upper = where(rows.driven, upper);
  const Float6 answered =
      impulses.locked + rows.reaction * ((impulses.on_free_row() - before) * answer);
  impulses.locked = select(rows.driven, answered, impulses.locked);
}

/// Brings the impulses up to date for the rows' present `speeds`.
KEEL_INLINE void solve_rows(const JointPass& pass, const JointSettingsOf<Float>& joint,
                            const JointRows& rows, const Float6& speeds, JointImpulses& impulses) {
  const Softness& soft = pass.softness;
  const Float6 change =
      rows.block.impulse_for(speeds + rows.error * soft.bias_rate) * -soft.mass_scale -
      impulses.locked * soft.impulse_scale;
  impulses.locked = impulses.locked + change;
  if (!any(rows.driven)) return;
  solve_free_row(pass, joint, rows, dot(rows.free, speeds) + dot(rows.coupling, change), impulses);
}

/// The share of an impulse that the joint is strong enough to pass on.
KEEL_INLINE Float bearable_share(const JointPass& pass, const JointSettingsOf<Float>& joint,
                                 const Float6& impulse) {
  const auto share = [&](const Float3& part, Float strength) HWY_ATTR {
    const Float size = length(part), most = strength * pass.substep;
    return select(size > most, most / size, 1.0f);
  };
  return min(share(impulse.linear, joint.break_force), share(impulse.angular, joint.break_torque));
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
