// One step of a walking character, in the frame that figure.h describes.
#pragma once

#include "dynamics/walking/figure.h"

namespace keel {

/// How a character holds itself.
struct Posture {
  Vec3 up{0, 1, 0};
  Vec3 stride{};   ///< The level velocity that it makes by its own effort.
  Vec3 tread{};    ///< The ground's normal. This and the next are zero in the air.
  Vec3 bearing{};  ///< From the foothold to the centre of the capsule's lower end: a unit vector.

  bool standing() const { return tread != Vec3{}; }
};

struct Walker {
  Vec3 feet{};
  Vec3 velocity{};
  Posture posture{};
  const Obstacle* ground = nullptr;  ///< A result only.
};

struct WalkStep {
  const Collider& core;
  Build build;
  Vec3 gravity;
  Vec3 walk;
  float jump;
  float dt;
};

/// The feet end the step within this distance of where they start, unless they are pushed.
float range_of(const Walker& walker, const WalkStep& step);

Walker walk(const Walker& walker, const WalkStep& step, std::span<const Obstacle> obstacles);

}  // namespace keel
