// Free flight, which is all that most particles do in most steps.
#pragma once

#include <span>

#include "pixel/particles/pool.h"
#include "pixel/sprites/grid.h"

namespace keel::pixel {

struct Drift {
  float dt;
  float kick_x, kick_y;  ///< What gravity adds to a velocity in a step.
  Simd simd;
};

/// The moves of one block's particles, and those that need more than free flight.
struct Moves {
  alignas(64) std::int32_t x[batch_size], y[batch_size], dx[batch_size], dy[batch_size];
  /// Zero for one that only flies. Else one of those below, or one more than its strike's
  /// `steps_left`.
  alignas(64) std::int32_t trouble[batch_size];
  std::int32_t troubled[batch_size + max_lanes];
  int troubled_count;

  std::span<const std::int32_t> listed() const { return {troubled, std::size_t(troubled_count)}; }

  static constexpr std::int32_t unsure = -1;
  static constexpr std::int32_t sprite_only = -2;
};

/// Works out each particle's move, and finds those that meet the terrain.
void aim(const Occupancy& terrain, const Drift& drift, const ParticleBlock& block, Moves& moves);

/// Lists as troubled those with no other trouble that may come near a sprite.
void list_near_sprites(const Space& space, const std::uint8_t* marks, int columns, Simd simd,
                       Moves& moves);

/// Moves those with no trouble, unless they would expire or leave the terrain. Lists the others,
/// which stay as they were.
void drift_on(const Space& space, const Drift& drift, ParticleBlock& block, Moves& moves);

}  // namespace keel::pixel
