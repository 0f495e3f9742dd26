// Forces that last for an interval, such as a frame, however that falls across the steps.
#pragma once

#include <cstdint>
#include <optional>

#include "keel/id.h"
#include "keel/math.h"
#include "keel/time.h"

namespace keel {

struct WorldImpl;

struct TimedForce {
  BodyId body{};
  Time start{}, end{};          ///< By the world's time.
  Vec6 force{};                 ///< And torque, about the centre of mass.
  std::uint32_t local = 0;      ///< It is in the body's frame, and turns with it.
  std::uint32_t has_point = 0;  ///< Only on a body that takes damage.
  Vec3 point{};                 ///< In the body's frame.
  float unused = 0;
};

/// `force` is finite, and the body is dynamic. Throws before it changes anything.
void add_timed_force(WorldImpl& world, BodyId body, const Vec6& force, bool local,
                     const Interval& during, const std::optional<Vec3>& point);

/// For the step of `dt` that ends at the world's time, applies each one's mean over that step.
void apply_timed_forces(WorldImpl& world, Time dt);

}  // namespace keel
