// A body as constraints see it during a step, in the world's frame.
//
// Linear motion is counted from the path that the body was on when the step began. So floats
// suffice at any speed, and a constraint takes the difference of two such paths in doubles.
#pragma once

#include <cstdint>

#include "core/slots.h"
#include "keel/motion.h"

namespace keel {

inline constexpr int substeps = 4;

template <class T>
struct SolverMotionOf {
  Vector6<T> velocity{};  ///< The change of velocity so far, and the whole spin.
  Vector6<T> moved{};     ///< The integral of that so far: a shift, and a rotation vector.
};
using SolverMotion = SolverMotionOf<float>;

/// Each body that a constraint names has a slot in the solver's own arrays.
struct SolverBodies {
  const Motion* start;         ///< By body.
  const std::uint32_t* slots;  ///< By body.
  SolverMotion* motions;
  /// With any added mass. Zero for a body that constraints cannot move.
  Sym6* inverse_masses;
  Vec6* kicks;  ///< What the step's forces alone would add to its velocity.

  SolverMotion& motion(std::uint32_t body) const { return motions[slots[body]]; }
  const Sym6& inverse_mass(std::uint32_t body) const { return inverse_masses[slots[body]]; }
  bool movable(std::uint32_t body) const { return body != none && inverse_mass(body)(0, 0) > 0; }
};

/// A constraint that acts as a damped spring of some frequency, whatever the masses (Catto, 2011).
/// impulse = −mass_scale × effective mass × (speed + bias_rate × error) − impulse_scale × total.
struct Softness {
  float bias_rate, mass_scale, impulse_scale;

  static Softness of(float hertz, float damping_ratio, float substep) {
    const float omega = static_cast<float>(2 * pi) * hertz;
    const float a = 2 * damping_ratio + substep * omega, b = substep * omega * a;
    return {omega / a, b / (1 + b), 1 / (1 + b)};
  }
};

/// Constraints other than contacts. In each sub-step the solver adds the forces to the velocities,
/// calls `begin_substep` and `solve(true)`, moves the bodies, and calls `solve(false)`.
class Constraints {
 public:
  virtual ~Constraints() = default;

  /// Comes before the contacts are prepared, and may change how the bodies respond.
  virtual void prepare(const SolverBodies& bodies, float dt) = 0;
  /// Applies the last sub-step's impulses again. `index` sub-steps have moved the bodies so far.
  virtual void begin_substep(int index) = 0;
  /// With `push`, it also corrects position. Without, it takes out the speed that this added.
  virtual void solve(bool push) = 0;
};

}  // namespace keel
