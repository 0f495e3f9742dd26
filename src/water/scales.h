#pragma once

#include "keel/water.h"

namespace keel {

/// Throws an Error that starts with the field's name.
void check_water_scales(const WaterScales& scales);

}  // namespace keel
