#pragma once

#include "keel/math.h"

namespace keel {

struct Material {
  float density = 500;  ///< kg/m³. The default floats half under.
  float static_friction = 0.6f;
  float dynamic_friction = 0.6f;
  float restitution = 0;
  /// kg·m/s, to go through one pixel of a pixel world. The default is unbreakable.
  float penetration_impulse = unlimited;
  /// Pa, of the bonds between parts. The default is unbreakable.
  float strength = unlimited;

  friend bool operator==(const Material&, const Material&) = default;
};

/// How two materials meet. Unless a world is told otherwise, each friction is the geometric mean of
/// the two materials', and the restitution is the greater.
struct ContactMaterial {
  float static_friction = 0.6f;  ///< Counts as at least the dynamic friction.
  float dynamic_friction = 0.6f;
  float restitution = 0;
};

}  // namespace keel
