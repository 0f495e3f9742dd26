// What the files that make and edit a Flood share.
#pragma once

#include "water/flooding/voyage.h"

namespace keel {

/// Fits out an interior that was laid out from the same definition, in a hull so bounded.
Flood fit_out(const FloodDef& def, std::shared_ptr<const Interior> interior, const Bounds& hull);

/// Throws unless a ship has a `thing` of this index.
void require_index(std::uint32_t index, std::size_t count, const char* thing);

/// Throws unless the compartment is one of the ship's, and still aboard.
void require_compartment(const FloodState& state, std::uint32_t index);

}  // namespace keel
