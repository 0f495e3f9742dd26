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

void accelerate_batch(const StepContext& step, const Batch& batch, const Load* const* loads) {
  const BodyArrays& bodies = step.bodies;
  const auto dt = static_cast<float>(step.dt);
  const InertialOf<Float> body = gather(bodies.inertials, batch);
  const Matrix3<Float> axes = to_matrix(gather_attitude(bodies.motions, batch).midway(dt));
  Float6 force = gather(bodies.applied, batch);
  force.linear += axes * body.constant_force;
  const PerLane3 dry_push(force.linear / body.mass);
  const PerLane3 dry_turn(axes * (body.inverse_inertia * (transposed(axes) * force.angular)) * dt);

  const Load* some_load = nullptr;
  for (int lane = 0; lane < batch.count; ++lane) {
    bodies.applied[batch[lane]] = {};
    bodies.kicks[batch[lane]] = {(step.gravity + to_double(dry_push[lane])) * step.dt,
                                 dry_turn[lane]};
    if (loads[lane] != nullptr) some_load = loads[lane];
  }
  if (some_load == nullptr) return;

  const auto load = gather<LoadOf<Float>>([&](int lane) {
    return lane < batch.count && loads[lane] != nullptr ? loads[lane] : some_load;
  });
  // Weight and buoyancy cancel before anything rounds them, so that a hull at rest stays there.
  force.linear += splat(to_float(step.gravity)) * body.mass + load.force.linear;
  force.angular += load.force.angular;
  const Symmetric6<Float> mass =
      rigid_mass(body.mass, rotate(axes, body.inertia)) + load.added_mass + load.damping * dt;
  const Float6 change = inverse(mass) * (force * dt);
  const PerLane3 wet_push(change.linear), wet_turn(change.angular);
  for (int lane = 0; lane < batch.count; ++lane) {
    if (loads[lane] != nullptr)
      bodies.kicks[batch[lane]] = {to_double(wet_push[lane]), wet_turn[lane]};
  }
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

void coast_batch(const StepContext& step, const Batch& batch) {
  const BodyArrays& bodies = step.bodies;
  Attitude attitude = gather_attitude(bodies.motions, batch);
  PerLane3 turns;
  for (int lane = 0; lane < lanes; ++lane) turns.set(lane, bodies.kicks[batch[lane]].spin);
  for (int lane = 0; lane < batch.count; ++lane) {
    const std::uint32_t i = batch[lane];
    Motion& motion = bodies.motions[i];
    bodies.previous[i] = {motion.position, motion.rotation};
    translate(motion, bodies.kicks[i].velocity, bodies.damping[i], step.dt);
  }
  const Float3 half_turn = turns.joined() * 0.5f;
  attitude.spin += half_turn;
  spin_freely(attitude, gather(bodies.inertials, batch), static_cast<float>(step.dt));
  attitude.spin += half_turn;
  // A spin that decays would end among the subnormal numbers, which some processors are slow on.
  attitude.spin = select(dot(attitude.spin, attitude.spin) > 1e-24f, attitude.spin, Float3{});
  scatter_attitude(attitude, bodies.motions, batch);
}

}  // namespace

void accelerate(const StepContext& step, std::span<const std::uint32_t> bodies,
                const Load* const* loads) {
  for (std::size_t i = 0; i < bodies.size(); i += lanes) {
    accelerate_batch(step, Batch(&bodies[i], bodies.size() - i), loads + i);
  }
}

void coast(const StepContext& step, std::span<const std::uint32_t> bodies) {
  for (std::size_t i = 0; i < bodies.size(); i += lanes) {
    coast_batch(step, Batch(&bodies[i], bodies.size() - i));
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void accelerate(const StepContext& step, std::span<const std::uint32_t> bodies,
                const Load* const* loads) {
  KEEL_KERNEL(accelerate)[step.simd](step, bodies, loads);
}

void coast(const StepContext& step, std::span<const std::uint32_t> bodies) {
  KEEL_KERNEL(coast)[step.simd](step, bodies);
}

}  // namespace keel
#endif
