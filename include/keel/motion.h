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

}  // namespace keel
