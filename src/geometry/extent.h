#pragma once

#include <string>

#include "geometry/surface.h"

namespace keel {

struct Farthest {
  std::size_t index;
  double reach;
};

/// Finds the longest offset, and takes its direction out of them all.
Farthest take_out_farthest(std::vector<DVec3>& offsets);

/// Throws Error, starting with `name`, unless there are points, and they are finite, in range,
/// and not all in one plane.
void require_solid_extent(const std::vector<DVec3>& points, const std::string& name);

}  // namespace keel
