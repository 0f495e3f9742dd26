// Moves bodies through one step: alone if nothing holds them, and else before and after the solver.
#pragma once

#include <cstdint>
#include <span>

#include "dynamics/proxy_tree.h"
#include "dynamics/solver_body.h"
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

/// A box about a body's parts, in its frame and from its centre of mass.
template <class T>
struct ExtentOf {
  Vector3<T> center{}, half{};
  T radius{};  ///< Of a ball about the centre of mass that holds it.
  T skin{};    ///< How near another body must come for this one's share of a contact to be kept.
};
using Extent = ExtentOf<float>;

/// Arrays by body.
struct BodyArrays {
  Motion* motions;
  Pose* previous;  ///< Of the centre of mass, before the step.
  const Inertial* inertials;
  const Extent* extents;
  const float* damping;
  Vec6* applied;   ///< Force and torque for this step alone, in the world's frame.
  Motion* midway;  ///< Half-way through the step, before any force has acted; or null.
};

struct StepContext {
  BodyArrays bodies;
  DVec3 gravity;
  const DVec3* gravities;  ///< By body, in place of the last; or null.
  double dt;
  Simd simd;

  const DVec3& gravity_of(std::uint32_t body) const {
    return gravities != nullptr ? gravities[body] : gravity;
  }
};

/// Fills, by body, a box that holds it through the step, and the margin that this includes for its
/// skin and for what forces can add to its travel.
void find_proxies(const StepContext& step, std::span<const std::uint32_t> bodies, Proxy* proxies,
                  float* margins);

/// Forces are taken half-way through a step, which makes it second-order accurate. This fills
/// `midway` for models that need it beforehand; without it, what follows works it out.
void find_midway(const StepContext& step, std::span<const std::uint32_t> bodies);

/// Finishes the step. Exact for constant force and damping, and a free spin keeps its energy and
/// angular momentum. Clears the applied forces. `loads` has an entry for each of `bodies`, null for
/// a dry one.
void move_freely(const StepContext& step, std::span<const std::uint32_t> bodies,
                 const Load* const* loads);

/// The solver's arrays, with an entry for each of the bodies given.
struct SolverArrays {
  SolverMotion* motions;
  Sym6* inverse_masses;
  Vec6* kicks;
};

/// In place of move_freely, these two go before and after the solver.
void enter_solver(const StepContext& step, std::span<const std::uint32_t> bodies,
                  const Load* const* loads, const SolverArrays& solver);
/// `joints` counts those of each body that are not ropes or springs, up to two.
void leave_solver(const StepContext& step, std::span<const std::uint32_t> bodies,
                  const SolverMotion* motions, const std::uint8_t* joints);

}  // namespace keel
