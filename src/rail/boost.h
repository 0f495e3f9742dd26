// Motion along the path: the meter, the three phases, and the split between ship and mover.
#pragma once

#include "keel/rail.h"

namespace keel {

RailSpeeds forward_speeds(const RailDef& def, const RailState& state);

/// `key` is 1 to boost, −1 to brake, and 0 for neither or both.
void fly_forward(const RailDef& def, RailState& state, int key, double seconds);

}  // namespace keel
