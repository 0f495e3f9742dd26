// A path's spline, and the table that takes a distance to a place on it.
#pragma once

#include <cstdint>
#include <vector>

#include "keel/rail_path.h"
#include "rail/spline.h"

namespace keel {

/// A stretch of one cubic, so short that its parameter is all but a cubic in the distance.
struct PathLeg {
  std::size_t cubic = 0;
  double length = 0;
  double from = 0, to = 0;            ///< The parameter at its ends.
  double from_pace = 0, to_pace = 0;  ///< How fast that grows there, for each metre.
};

struct RailPathData {
  RailPathDef def;
  std::uint64_t hash = 0;
  std::vector<Cubic> cubics{};
  std::vector<PathLeg> legs{};
  // At the start of each leg, and at the end of the last.
  std::vector<double> distances{};
  std::vector<DVec3> ups{};  ///< Only the part that is square to the path counts.
};

/// Throws if the definition is invalid.
RailPathData survey_path(const RailPathDef& def);

/// The part of `v` that is square to a unit vector.
inline DVec3 square_to(const DVec3& unit, const DVec3& v) { return v - unit * dot(unit, v); }

}  // namespace keel
