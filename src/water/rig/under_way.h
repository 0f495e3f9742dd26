// A step of one boat, as the world and the stand-alone Boat both take it.
#pragma once

#include <optional>

#include "core/function_ref.h"
#include "water/rig/passage.h"

namespace keel::rig {

Elements elements_of(const Sea& sea, const Wind& wind, Time dt);

/// Where a boat reads the sea: under its stern and its bow.
void place_gauges(const BoatRecord& boat, const BoatBody& body, std::span<DVec3, 2> points,
                  std::span<std::optional<Wash>, 2> washes);

/// What a hull's own slamming is multiplied by. Planing lift is the same blow, counted once
/// already.
inline float slamming_left(const BoatRecord& boat) { return 1 - 0.85f * boat.readings.skimming; }

struct Effort {
  Load load;
  bool busy;  ///< Whether it may move, or a fitting may, even though it is now at rest.
};

/// Touches only what is this boat's, so that many can go at once.
Effort sail_on(Flotilla& flotilla, BoatRecord& boat, const BoatBody& body, const Elements& elements,
               std::span<const WaterSample, 2> water);

/// Gives the y of any ground within a reach below a point.
using Ground = FunctionRef<std::optional<double>(const DVec3& point, double reach)>;

/// Finds the bottom under the anchors that have moved since it was last sought.
void take_soundings(Flotilla& flotilla, const Sea& sea, Ground ground);

}  // namespace keel::rig
