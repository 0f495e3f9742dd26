#pragma once

#include "geometry/hull/symmetry.h"

namespace keel {

/// Moves a sector's vertices a little, until with its images it floats as `solid` does: at each
/// draft, and heeled. The solid is centred on the origin.
void fit_hydrostatics(Surface& sector, const Mirrors& mirrors, const Surface& solid);

}  // namespace keel
