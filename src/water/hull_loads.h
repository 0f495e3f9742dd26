#pragma once

#include <cstdint>
#include <span>

#include "keel/water.h"
#include "water/sea_field.h"

namespace keel {

struct HullLoadJob {
  const SeaField* field;
  float dt;
  const Motion* motions;
  const HullPart* parts;
  HullMemory* memories;
  Load* loads;
  const Wash* washes;  ///< About each body's centre of mass; null if there is no wake or ring.
  const std::uint32_t* slots;  ///< By body: its place among the washes.
};

/// For some parts that share one hull.
void compute_hull_loads(const HullLoadJob& job, std::span<const std::uint32_t> parts, Simd simd);

}  // namespace keel
