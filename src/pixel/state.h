#pragma once

#include <memory>
#include <vector>

#include "keel/time.h"
#include "pixel/particles/pool.h"
#include "pixel/sprites/shape.h"
#include "pixel/sprites/sprite.h"
#include "pixel/terrain/chunks.h"

namespace keel::pixel {

/// Two bodies, the lower index first. With terrain, the second is `none`.
using PairKey = std::uint64_t;
inline PairKey pair_key(std::uint32_t a, std::uint32_t b) {
  return PairKey{std::min(a, b)} << 32 | std::max(a, b);
}

/// What a resting contact bore in the last step, to start the next from.
struct Load {
  PairKey pair;
  std::uint64_t feature;
  double normal, tangent;  ///< Forces.
};

struct Rules {
  Space space;
  Vec2 gravity;  ///< m/s².
  double scale;  ///< Pixels a metre.
  std::uint16_t debris, islands, sleep, spare = 0;
};
static_assert(sizeof(Rules) == 48);

/// What has happened to sprites, as in Events. A blast between steps waits here for the next.
struct News {
  std::vector<Fragment> fragments;
  std::vector<SpriteId> holed, lost;
};

/// All that changes.
struct State {
  Rules rules{};
  Time time{};
  std::vector<Material> materials;

  Chunks terrain{Bitmap(1, 1)};
  std::vector<Pixel> cuts;  ///< Beside which an island may have come loose.

  ParticlePool particles;
  std::vector<ParticleId> resting;  ///< Debris that the last step left still on terrain.

  Slots<ShapeId> shape_ids;
  std::vector<std::shared_ptr<Shape>> library;  ///< By shape id.

  Slots<SpriteId> sprite_ids;
  std::vector<Sprite> sprites;
  std::vector<Joint> joints;
  std::vector<std::shared_ptr<Shape>> shapes;  ///< Of each sprite. Copied on write.
  std::vector<Load> loads;                     ///< In order.
  std::vector<PairKey> overlapping;            ///< In order. They ignore each other.
  News news;

  std::uint64_t hash() const;
};

}  // namespace keel::pixel
