#include "water/scales.h"

#include "core/checks.h"

namespace keel {

void check_water_scales(const WaterScales& scales) {
  require_between(scales.buoyancy, 0, 1000, "buoyancy");
  require_between(scales.drag, 0, 1000, "drag");
  require_between(scales.friction, 0, 1000, "friction");
  require_between(scales.added_mass, 0, 1000, "added_mass");
  require_between(scales.wave_damping, 0, 1000, "wave_damping");
  require_between(scales.slamming, 0, 1, "slamming");
  require_between(scales.righting, 0, 100, "righting");
  require_between(scales.leeway, 0, 1000, "leeway");
  require_between(scales.sail_power, 0, 100, "sail_power");
  require_between(scales.flood_rate, 0, 1000, "flood_rate");
  require_between(scales.wake, 0, 1000, "wake");
}

}  // namespace keel
