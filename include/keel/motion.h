// The plain state that the stand-alone models take from whichever engine owns the bodies.
#pragma once

#include "keel/math.h"

namespace keel {

/// In the world's frame.
struct Motion {
  DVec3 position{};  ///< Of the centre of mass.
  DVec3 velocity{};  ///< Of the centre of mass.
  Quat rotation{};
  Vec3 spin{};  ///< rad/s.
  float unused = 0;
};

struct MassProperties {
  float mass = 1;  ///< kg.
  Sym3 inertia{};  ///< About the centre of mass, in the body's frame: kg m².
};

/// What a fluid does to a body in one step, in the world's frame and about the centre of mass.
/// If the body's velocity and spin change by Δ in the step, the mean force and torque on it are
/// force − (added_mass / dt + damping) Δ. The loads on one body's parts add up.
template <class T>
struct LoadOf {
  Vector6<T> force{};
  Symmetric6<T> added_mass{};
  Symmetric6<T> damping{};
};
using Load = LoadOf<float>;

KEEL_INLINE Load operator+(const Load& a, const Load& b) {
  return {a.force + b.force, a.added_mass + b.added_mass, a.damping + b.damping};
}

}  // namespace keel
