#pragma once

namespace keel {

struct Material {
  float density = 500;  ///< kg/m³. The default floats half under.
  float static_friction = 0.6f;
  float dynamic_friction = 0.6f;
  float restitution = 0;
};

}  // namespace keel
