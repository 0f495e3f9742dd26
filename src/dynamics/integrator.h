// Moves bodies that touch nothing through one step.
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

/// Arrays by body.
struct BodyArrays {
  Motion* motions;
  Pose* previous;  ///< Of the centre of mass, before the step.
  const Inertial* inertials;
  const float* damping;
  Vec6* applied;   ///< Force and torque for this step alone, in the world's frame.
  Motion* midway;  ///< Half-way through the step, before any force has acted.
};

struct StepContext {
  BodyArrays bodies;
  DVec3 gravity;
  double dt;
  Simd simd;
};

/// Fills `midway`. Forces are taken there, which makes a step second-order accurate.
void find_midway(const StepContext& step, std::span<const std::uint32_t> bodies);

/// Finishes the step. Exact for constant force and damping, and a free spin keeps its energy and
/// angular momentum. Clears the applied forces. `loads` has an entry for each of `bodies`, null for
/// a dry one.
void move_freely(const StepContext& step, std::span<const std::uint32_t> bodies,
                 const Load* const* loads);

}  // namespace keel
