// The rules for materials that every kind of world shares.
#pragma once

#include <cmath>

#include "core/scalar_math.h"
#include "keel/material.h"

namespace keel {

/// Each throws an Error that starts with the name of the field at fault.
void check(const ContactMaterial& contact);
void check(const Material& material);

/// The geometric means of the frictions, and the greater restitution.
inline ContactMaterial mix(const Material& a, const Material& b) {
  return {std::sqrt(a.static_friction * b.static_friction),
          std::sqrt(a.dynamic_friction * b.dynamic_friction),
          math::max(a.restitution, b.restitution)};
}

}  // namespace keel
