#pragma once

#include <cstddef>
#include <cstdint>

#include "core/function_ref.h"

namespace keel {

/// How many boxes may be swept through a tree together.
inline constexpr std::size_t max_sweeps = 8;

/// Takes the index of a sweep and something that it meets. Returns the sweep's new limit: the
/// fraction of its travel that is still of interest.
template <class Met>
using SweepVisitor = FunctionRef<float(std::size_t, Met)>;

}  // namespace keel
