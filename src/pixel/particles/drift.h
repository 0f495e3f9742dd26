// Free flight, which is all that most particles do in most steps.
#pragma once

#include "pixel/particles/pool.h"
#include "pixel/sprites/grid.h"

namespace keel::pixel {

struct Drift {
  float dt;
  float kick_x, kick_y;  ///< What gravity adds to a velocity in a step.
  float bounce_speed;
  Simd simd;
};

/// Some of a batch's lanes, in order.
struct LaneList {
  std::int32_t lanes[batch_size + max_lanes];
  int count = 0;

  const std::int32_t* begin() const { return lanes; }
  const std::int32_t* end() const { return lanes + count; }
};

/// The moves of one block's particles, and those that need more than free flight.
struct Moves {
  alignas(64) std::int32_t x[batch_size], y[batch_size], dx[batch_size], dy[batch_size];
  /// Zero for one that only flies. Else one of those below, or one more than its strike's place.
  alignas(64) std::int32_t trouble[batch_size];
  Strikes strikes;
  LaneList listed;

  static constexpr std::int32_t lies = -1;    ///< It is still, on a floor, and has no move.
  static constexpr std::int32_t unsure = -2;  ///< It needs a closer look.

  Rays rays() const { return {x, y, dx, dy, batch_size}; }
  Strike strike(int i) const { return strikes.at(rays(), trouble[i] - 1); }
};

/// Works out each particle's move, and finds those that meet the terrain.
void aim(const Occupancy& terrain, const Drift& drift, const ParticleBlock& block, Moves& moves);

/// Lists those with no other trouble that may come near a sprite.
void list_near_sprites(const Space& space, const std::uint8_t* marks, int columns, Simd simd,
                       Moves& moves);

/// Moves those with no trouble, unless they would expire or leave the terrain. Lists the others,
/// which stay as they were.
void drift_on(const Space& space, const Drift& drift, ParticleBlock& block, Moves& moves);

void list_still(const ParticleBlock& block, Simd simd, LaneList& still);

}  // namespace keel::pixel
