#include "dynamics/integrator.h"

#include "core/scalar_math.h"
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
                                       const LoadOf<Float>& load, float dt) {
  const Symmetric6<Float> water = load.added_mass + load.damping * dt;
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
    const Load* const load = loads[lane < batch.count ? lane : 0];
    if (load == nullptr) continue;
    some_load = load;
    kick.wet |= 1u << lane;
  }
  if (some_load == nullptr) return kick;

  const auto load = gather<LoadOf<Float>>([&](int lane) {
    return (kick.wet >> lane & 1) != 0 ? loads[lane < batch.count ? lane : 0] : some_load;
  });
  // Weight and buoyancy cancel before anything rounds them, so that a hull at rest stays there.
  force.linear += splat(to_float(step.gravity)) * body.mass + load.force.linear;
  force.angular += load.force.angular;
  const Float6 change = inverse(wet_mass(body, axes, load, dt)) * (force * dt);
  const Mask wet = mask_of(kick.wet);
  return {select(wet, change.linear, kick.velocity), select(wet, change.angular, kick.spin),
          kick.wet};
}

/// The closed form of dv/dt = kick / dt − damping v.
KEEL_INLINE void translate(Motion& motion, const DVec3& kick, double damping, double dt) {
  const double x = damping * dt;
  double first = 1, second = 0.5;  // (1 − e⁻ˣ) / x and (1 − first) / x.
  if (x > 0.02) {
    first = (1 - math::exp(-x)) / x;
    second = (1 - first) / x;
  } else if (x > 0) {
    second = 0.5 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120 - x * (1.0 / 720 - x / 5040))));
    first = 1 - x * second;
  }
  motion.position += (motion.velocity * first + kick * second) * dt;
  motion.velocity += (kick - motion.velocity * x) * first;
}

void midway_batch(const StepContext& step, const Batch& batch) {
  const BodyArrays& bodies = step.bodies;
  Attitude attitude = gather_attitude(bodies.motions, batch);
  spin_freely(attitude, gather(bodies.inertials, batch), static_cast<float>(step.dt / 2));
  scatter_attitude(attitude, bodies.midway, batch);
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
  Attitude attitude = gather_attitude(bodies.midway, batch);
  const Kick kick = find_kick(step, batch, body, to_matrix(attitude.rotation), loads);
  // A spin that decays would end among the subnormal numbers, which some processors are slow on.
  attitude.spin += kick.spin;
  attitude.spin = select(dot(attitude.spin, attitude.spin) > 1e-24f, attitude.spin, Float3{});
  spin_freely(attitude, body, static_cast<float>(step.dt / 2));

  const PerLane3 pushes(kick.velocity);
  const DVec3 falls[2] = {step.gravity * step.dt, {}};
  for (int lane = 0; lane < batch.count; ++lane) {
    const std::uint32_t i = batch[lane];
    Motion& motion = bodies.motions[i];
    bodies.previous[i] = {motion.position, motion.rotation};
    translate(motion, to_double(pushes[lane]) + falls[kick.wet >> lane & 1], bodies.damping[i],
              step.dt);
  }
  scatter_attitude(attitude, bodies.motions, batch);
}

}  // namespace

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

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void find_midway(const StepContext& step, std::span<const std::uint32_t> bodies) {
  KEEL_KERNEL(find_midway)[step.simd](step, bodies);
}

void move_freely(const StepContext& step, std::span<const std::uint32_t> bodies,
                 const Load* const* loads) {
  KEEL_KERNEL(move_freely)[step.simd](step, bodies, loads);
}

}  // namespace keel
#endif
