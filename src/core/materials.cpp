#include "core/materials.h"

#include <limits>

#include "core/checks.h"

namespace keel {

void check(const ContactMaterial& contact) {
  require_between(contact.static_friction, 0, 1000, "static_friction");
  require_between(contact.dynamic_friction, 0, 1000, "dynamic_friction");
  require_between(contact.restitution, 0, 1, "restitution");
}

void check(const Material& material) {
  require_positive(material.density, "density");
  check(ContactMaterial{material.static_friction, material.dynamic_friction, material.restitution});
  if (material.strength != std::numeric_limits<float>::infinity()) {
    require_positive(material.strength, "strength");
  }
  if (material.penetration_impulse != std::numeric_limits<float>::infinity()) {
    require_not_negative(material.penetration_impulse, "penetration_impulse");
  }
}

}  // namespace keel
