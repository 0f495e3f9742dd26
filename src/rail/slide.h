// Sideways motion along one axis, within a soft bound either way.
#pragma once

#include "keel/rail.h"

namespace keel {

/// The speed as a share of `side_speed`: the axis, less what the bound takes.
double slide_pace(const RailDef& def, const RailSlide& slide, double bound);

void fly_sideways(const RailDef& def, RailSlide& slide, double bound, double stick, double seconds);

}  // namespace keel
