#pragma once

#include <cstddef>

#include "geometry/hull/symmetry.h"

namespace keel {

/// The longest edge that a sector of so many fairly even triangles needs.
double fair_edge(const Surface& sector, std::size_t triangles);

/// Collapses edges until a sector has no more than `triangles`, and no edge joins more than two.
/// With its images it stays closed, and keeps its volume nearly.
void simplify(Surface& sector, const Mirrors& mirrors, std::size_t triangles);

}  // namespace keel
