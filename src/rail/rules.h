// What a World needs of the rail beyond its public face: the checks and the step, apart.
#pragma once

#include "keel/rail.h"

namespace keel {

void check_rail(const RailDef& def);
void check_rail(const RailDef& def, const RailState& state);
void check_rail(const RailInput& input);
void check_throttle(double throttle);

/// Rail::step, for input that has been checked. It never throws.
RailMove fly_rail(const Rail& rail, RailState& state, const RailInput& input, double seconds);

}  // namespace keel
