// Moves bodies through one step, in two stages: forces become a change of velocity, and then the
// velocity and its change become a new pose.
#pragma once

#include <cstdint>
#include <span>

#include "keel/execution.h"
#include "keel/motion.h"

namespace keel {

/// In the body's frame, about its centre of mass.
template <class T>
struct InertialOf {
  T mass{};
  Symmetric3<T> inertia{}, inverse_inertia{};
  Vector3<T> constant_force{};
};
using Inertial = InertialOf<float>;

/// The change of velocity and spin that a step's forces give, in the world's frame.
struct Kick {
  DVec3 velocity;
  Vec3 spin;
};

/// Arrays by body.
struct BodyArrays {
  Motion* motions;
  Pose* previous;  ///< Of the centre of mass, before the step.
  const Inertial* inertials;
  const float* damping;
  Vec6* applied;  ///< Force and torque for this step alone, in the world's frame.
  Kick* kicks;
};

struct StepContext {
  BodyArrays bodies;
  DVec3 gravity;
  double dt;
  Simd simd;
};

/// Fills the kicks and clears the applied forces. `loads` has an entry for each of `bodies`, which
/// is null for a dry one.
void accelerate(const StepContext& step, std::span<const std::uint32_t> bodies,
                const Load* const* loads);

/// Moves bodies that their kicks act on evenly through the step. That is exact for constant force
/// and damping, and a free spin keeps its energy and its angular momentum.
void coast(const StepContext& step, std::span<const std::uint32_t> bodies);

}  // namespace keel
