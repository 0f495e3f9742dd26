#include "dynamics/integrator.h"

#include "core/decay.h"
#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/integrator.cpp"
#include <hwy/foreach_target.h>

#include "dynamics/free_spin-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

/// What a step's impulse on a wet body meets.
KEEL_INLINE Symmetric6<Float> wet_mass(const InertialOf<Float>& body, const Matrix3<Float>& axes,
                                       const Symmetric6<Float>& water) {
  // The water can outweigh a body by more than a float resolves. A trace of it on every axis keeps
  // the sum positive definite after rounding.
  const Float mass = body.mass + (water(0, 0) + water(1, 1) + water(2, 2)) * 1e-5f;
  const Float trace = (water(3, 3) + water(4, 4) + water(5, 5)) * 1e-5f;
  return water +
         rigid_mass(mass, rotate(axes, body.inertia) + Symmetric3<Float>{trace, trace, trace});
}

/// The change of velocity and spin that a step's forces give, in the world's frame.
struct Kick {
  Float3 velocity, spin;
  unsigned wet = 0;  ///< By lane. A dry body's velocity leaves out gravity, which stays a double.
};

KEEL_INLINE Kick find_kick(const StepContext& step, const Batch& batch,
                           const InertialOf<Float>& body, const Matrix3<Float>& axes,
                           const Load* const* loads) {
  const auto dt = static_cast<float>(step.dt);
  Float6 force = gather(step.bodies.applied, batch);
  force.linear += axes * body.constant_force;
  Kick kick{force.linear * (dt / body.mass),
            axes * (body.inverse_inertia * (transposed(axes) * force.angular)) * dt};

  const Load* some_load = nullptr;
  for (int lane = 0; lane < lanes; ++lane) {
    step.bodies.applied[batch[lane]] = {};
    const Load* const load = loads[batch.lane(lane)];
    if (load == nullptr) continue;
    some_load = load;
    kick.wet |= 1u << lane;
  }
  if (some_load == nullptr) return kick;

  const auto load = gather<LoadOf<Float>>(
      [&](int lane) { return (kick.wet >> lane & 1) != 0 ? loads[batch.lane(lane)] : some_load; });
  // Weight and buoyancy cancel before anything rounds them, so that a hull at rest stays there.
  PerLane3 gravity;
  for (int lane = 0; lane < lanes; ++lane)
    gravity.set(lane, to_float(step.gravity_of(batch[lane])));
  force.linear += gravity.joined() * body.mass + load.force.linear;
  force.angular += load.force.angular;
  const Float6 change =
      inverse(wet_mass(body, axes, load.added_mass + load.damping * dt)) * (force * dt);
  const Mask wet = mask_of(kick.wet);
  return {select(wet, change.linear, kick.velocity), select(wet, change.angular, kick.spin),
          kick.wet};
}

KEEL_INLINE DVec3 whole_push(const StepContext& step, const Kick& kick, const PerLane3& pushes,
                             const Batch& batch, int lane) {
  const DVec3 push = to_double(pushes[lane]);
  return (kick.wet >> lane & 1) != 0 ? push : push + step.gravity_of(batch[lane]) * step.dt;
}

/// The closed form of dv/dt = kick / dt − damping v.
KEEL_INLINE void translate(Motion& motion, const DVec3& kick, double damping, double dt) {
  const double x = damping * dt;
  const auto [first, second] = x > 0 ? math::decay(x) : math::Decay{1, 0.5};
  motion.position += (motion.velocity * first + kick * second) * dt;
  motion.velocity += (kick - motion.velocity * x) * first;
}

/// A spin that decays would end among the subnormal numbers, which some processors are slow on.
KEEL_INLINE Float3 settled(const Float3& spin) {
  return select(dot(spin, spin) > 1e-24f, spin, Float3{});
}

KEEL_INLINE Attitude half_turned(const StepContext& step, const Batch& batch,
                                 const InertialOf<Float>& body) {
  Attitude attitude = gather_attitude(step.bodies.motions, batch);
  spin_freely(attitude, body, static_cast<float>(step.dt / 2));
  return attitude;
}

Attitude midway_attitude(const StepContext& step, const Batch& batch,
                         const InertialOf<Float>& body) {
  return step.bodies.midway != nullptr ? gather_attitude(step.bodies.midway, batch)
                                       : half_turned(step, batch, body);
}

void midway_batch(const StepContext& step, const Batch& batch) {
  const BodyArrays& bodies = step.bodies;
  scatter_attitude(half_turned(step, batch, gather(bodies.inertials, batch)), bodies.midway, batch);
  for (int lane = 0; lane < batch.count; ++lane) {
    const Motion& motion = bodies.motions[batch[lane]];
    bodies.midway[batch[lane]].position = motion.position + motion.velocity * (step.dt / 2);
    bodies.midway[batch[lane]].velocity = motion.velocity;
  }
}

/// The kick meets the very attitude that the forces were worked out for. Without that, a slender
/// body would turn spin about its length into tumbling.
void move_batch(const StepContext& step, const Batch& batch, const Load* const* loads) {
  const BodyArrays& bodies = step.bodies;
  const InertialOf<Float> body = gather(bodies.inertials, batch);
  Attitude attitude = midway_attitude(step, batch, body);
  const Kick kick = find_kick(step, batch, body, to_matrix(attitude.rotation), loads);
  attitude.spin = settled(attitude.spin + kick.spin);
  spin_freely(attitude, body, static_cast<float>(step.dt / 2));

  const PerLane3 pushes(kick.velocity);
  for (int lane = 0; lane < batch.count; ++lane) {
    const std::uint32_t i = batch[lane];
    Motion& motion = bodies.motions[i];
    bodies.previous[i] = {motion.position, motion.rotation};
    translate(motion, whole_push(step, kick, pushes, batch, lane), bodies.damping[i], step.dt);
  }
  scatter_attitude(attitude, bodies.motions, batch);
}

void enter_batch(const StepContext& step, const Batch& batch, const Load* const* loads,
                 const SolverArrays& solver) {
  const BodyArrays& bodies = step.bodies;
  const InertialOf<Float> body = gather(bodies.inertials, batch);
  const Kick kick =
      find_kick(step, batch, body, to_matrix(midway_attitude(step, batch, body).rotation), loads);
  const Matrix3<Float> axes = to_matrix(gather_attitude(bodies.motions, batch).rotation);
  scatter(rigid_mass(1.0f / body.mass, rotate(axes, body.inverse_inertia)),
          [&](int lane) { return solver.inverse_masses + batch.lane(lane); });
  if (kick.wet != 0) {
    Sym6 spare;
    const auto load_of = [&](int lane) { return loads[batch.lane(lane)]; };
    const auto added = gather<Symmetric6<Float>>(
        [&](int lane) { return load_of(lane) != nullptr ? &load_of(lane)->added_mass : &spare; });
    scatter(inverse(wet_mass(body, axes, added)), [&](int lane) {
      return load_of(lane) != nullptr ? solver.inverse_masses + batch.lane(lane) : &spare;
    });
  }
  const PerLane3 pushes(kick.velocity), turns(kick.spin);
  for (int lane = 0; lane < batch.count; ++lane) {
    const std::uint32_t i = batch[lane];
    Motion free = bodies.motions[i];
    translate(free, whole_push(step, kick, pushes, batch, lane), bodies.damping[i], step.dt);
    solver.kicks[lane] = {to_float(free.velocity - bodies.motions[i].velocity), turns[lane]};
    solver.motions[lane] = {.velocity = {.angular = free.spin}};
  }
}

/// The solver works with the inertia as it stood. So the body spins freely with its final spin, for
/// as long as best fits the solver's path, and turns the rest of the way with its angular momentum
/// kept.
void leave_batch(const StepContext& step, const Batch& batch, const SolverMotion* motions,
                 const std::uint8_t* joints) {
  const BodyArrays& bodies = step.bodies;
  const auto dt = static_cast<float>(step.dt);
  const InertialOf<Float> body = gather(bodies.inertials, batch);
  const SolverMotionOf<Float> solved =
      gather<SolverMotionOf<Float>>([&](int lane) { return motions + batch.lane(lane); });
  Attitude attitude = gather_attitude(bodies.motions, batch);
  const Quaternion<Float> start = attitude.rotation;
  attitude.spin = settled(solved.velocity.angular);
  const Float time =
      clamp(dot(solved.moved.angular, attitude.spin) / (dot(attitude.spin, attitude.spin) + 1e-30f),
            0.0f, dt);
  spin_freely(attitude, body, time);

  const Float3 momentum =
      rotate(attitude.rotation, body.inertia * rotate(inverse(attitude.rotation), attitude.spin));
  const auto turned = [&](const Float3& turn) HWY_ATTR {
    const Quaternion<Float> rotation = nudged(attitude.rotation, turn);
    return Attitude{rotation,
                    rotate(rotation, body.inverse_inertia * rotate(inverse(rotation), momentum)),
                    0.0f};
  };
  // That may not add energy. A fast body goes only so far round as adds little, and the spin is
  // trimmed for what remains.
  const Float3 rest = solved.moved.angular - solved.velocity.angular * time;
  const Float before = dot(momentum, attitude.spin), allowed = before * 0.004f;
  const Float gain = dot(momentum, turned(rest).spin) - before;
  const Mask limited = (gain > allowed) & (dot(attitude.spin, attitude.spin) > 1.0f);
  attitude = turned(rest * select(limited, allowed / gain, 1.0f));
  Float after = dot(momentum, attitude.spin);
  // Any other attitude than the solver's opens a joint. So a link takes just that, though it bends
  // its angular momentum a little, and a body on one joint does so rather than stop short.
  PerLane pins;
  for (int lane = 0; lane < lanes; ++lane) pins[lane] = joints[batch.lane(lane)];
  if (const Mask led = pins.joined() > select(limited, 0.0f, 1.0f); any(led)) {
    attitude.rotation =
        select(led, normalized(rotation_by(solved.moved.angular) * start), attitude.rotation);
    const Float3 local = rotate(inverse(attitude.rotation), attitude.spin);
    after = select(led, dot(local, body.inertia * local), after);
  }
  attitude.spin = attitude.spin * select(after > before, square_root(before / after), 1.0f);

  for (int lane = 0; lane < batch.count; ++lane) {
    const std::uint32_t i = batch[lane];
    Motion& motion = bodies.motions[i];
    bodies.previous[i] = {motion.position, motion.rotation};
    motion.position += motion.velocity * step.dt + to_double(motions[lane].moved.linear);
    motion.velocity += to_double(motions[lane].velocity.linear);
  }
  scatter_attitude(attitude, bodies.motions, batch);
}

void proxy_batch(const StepContext& step, const Batch& batch, Proxy* proxies, float* margins) {
  const BodyArrays& bodies = step.bodies;
  const auto dt = static_cast<float>(step.dt);
  const Attitude attitude = gather_attitude(bodies.motions, batch);
  const ExtentOf<Float> extent = gather(bodies.extents, batch);
  const InertialOf<Float> body = gather(bodies.inertials, batch);
  const Matrix3<Float> axes = to_matrix(attitude.rotation);
  PerLane3 gravity;
  for (int lane = 0; lane < lanes; ++lane)
    gravity.set(lane, to_float(step.gravity_of(batch[lane])));
  const Float3 force = gather(bodies.applied, batch).linear + axes * body.constant_force;
  const Float margin =
      extent.skin + length(gravity.joined() + force * (1.0f / body.mass)) * (dt * dt / 2);

  const auto absolute = [](const Float3& v)
                            HWY_ATTR { return Float3{abs(v.x), abs(v.y), abs(v.z)}; };
  const Float grown = margin + extent.radius * min(length(attitude.spin) * dt, 2.0f);
  const Float3 half =
      Matrix3<Float>{absolute(axes.x), absolute(axes.y), absolute(axes.z)} * extent.half +
      Float3{grown, grown, grown};
  // The ball about the centre of mass holds a round body more closely than its turned box does.
  const Float3 center = axes * extent.center;
  const Float ball = extent.radius + margin;
  const auto in_ball = [&](const Float3& v) HWY_ATTR {
    return Float3{clamp(v.x, -ball, ball), clamp(v.y, -ball, ball), clamp(v.z, -ball, ball)};
  };
  const Float3 low = in_ball(center - half), high = in_ball(center + half);
  const PerLane3 halves((high - low) * 0.5f), centers((high + low) * 0.5f);
  const PerLane each_margin(margin);
  for (int lane = 0; lane < batch.count; ++lane) {
    const Motion& motion = bodies.motions[batch[lane]];
    proxies[batch[lane]] = {motion.position + to_double(centers[lane]), halves[lane],
                            to_float(motion.velocity * step.dt)};
    margins[batch[lane]] = each_margin[lane];
  }
}

}  // namespace

void find_proxies(const StepContext& step, std::span<const std::uint32_t> bodies, Proxy* proxies,
                  float* margins) {
  for (std::size_t i = 0; i < bodies.size(); i += lanes) {
    proxy_batch(step, Batch(&bodies[i], bodies.size() - i), proxies, margins);
  }
}

void find_midway(const StepContext& step, std::span<const std::uint32_t> bodies) {
  for (std::size_t i = 0; i < bodies.size(); i += lanes) {
    midway_batch(step, Batch(&bodies[i], bodies.size() - i));
  }
}

void move_freely(const StepContext& step, std::span<const std::uint32_t> bodies,
                 const Load* const* loads) {
  for (std::size_t i = 0; i < bodies.size(); i += lanes) {
    move_batch(step, Batch(&bodies[i], bodies.size() - i), loads + i);
  }
}

void enter_solver(const StepContext& step, std::span<const std::uint32_t> bodies,
                  const Load* const* loads, const SolverArrays& solver) {
  for (std::size_t i = 0; i < bodies.size(); i += lanes) {
    enter_batch(step, Batch(&bodies[i], bodies.size() - i), loads + i,
                {solver.motions + i, solver.inverse_masses + i, solver.kicks + i});
  }
}

void leave_solver(const StepContext& step, std::span<const std::uint32_t> bodies,
                  const SolverMotion* motions, const std::uint8_t* joints) {
  for (std::size_t i = 0; i < bodies.size(); i += lanes) {
    leave_batch(step, Batch(&bodies[i], bodies.size() - i), motions + i, joints + i);
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void find_proxies(const StepContext& step, std::span<const std::uint32_t> bodies, Proxy* proxies,
                  float* margins) {
  KEEL_KERNEL(find_proxies)[step.simd](step, bodies, proxies, margins);
}

void find_midway(const StepContext& step, std::span<const std::uint32_t> bodies) {
  KEEL_KERNEL(find_midway)[step.simd](step, bodies);
}

void move_freely(const StepContext& step, std::span<const std::uint32_t> bodies,
                 const Load* const* loads) {
  KEEL_KERNEL(move_freely)[step.simd](step, bodies, loads);
}

void enter_solver(const StepContext& step, std::span<const std::uint32_t> bodies,
                  const Load* const* loads, const SolverArrays& solver) {
  KEEL_KERNEL(enter_solver)[step.simd](step, bodies, loads, solver);
}

void leave_solver(const StepContext& step, std::span<const std::uint32_t> bodies,
                  const SolverMotion* motions, const std::uint8_t* joints) {
  KEEL_KERNEL(leave_solver)[step.simd](step, bodies, motions, joints);
}

}  // namespace keel
#endif
