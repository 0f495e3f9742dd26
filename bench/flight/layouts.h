// Seeded layouts of thrusters, about a centre of mass at the origin.
#pragma once

#include <algorithm>
#include <vector>

#include "../stage.h"
#include "keel/thrusters.h"

namespace keel::bench {

using Layout = std::vector<Thruster>;

/// Of 0.5 to 1.5 N, anywhere in a cube of 2 m and pointing any way.
inline Layout scattered(std::size_t count, Random& random) {
  Layout layout(count);
  for (Thruster& thruster : layout)
    thruster = {random.vector(1), random.direction(), random.uniform(0.5f, 1.5f)};
  return layout;
}

/// Of 1 N, on a cube's corners and along its edges, so that many are parallel or the same.
inline Layout squared(std::size_t count, Random& random) {
  const auto sign = [&] { return random.uniform(-1, 1) < 0 ? -1.0f : 1.0f; };
  Layout layout(count);
  for (std::size_t i = 0; i < count; ++i) {
    layout[i] = {{sign(), sign(), sign()}, {}, 1};
    layout[i].direction[static_cast<int>(i % 3)] = i % 6 < 3 ? 1.0f : -1.0f;
  }
  return layout;
}

/// All in the plane y = 0, where they can give three of a wrench's six parts.
inline Layout flat(std::size_t count, Random& random) {
  Layout layout = scattered(count, random);
  for (Thruster& thruster : layout) {
    thruster.position.y = thruster.direction.y = 0;
    thruster.direction = normalized(thruster.direction);
  }
  return layout;
}

/// Square, with a third of them dead and a third damaged.
inline Layout crippled(std::size_t count, Random& random) {
  Layout layout = squared(count, random);
  for (Thruster& thruster : layout) thruster.health = std::clamp(random.uniform(-1, 2), 0.0f, 1.0f);
  return layout;
}

/// At full throttle.
inline Vector6<double> wrench_of(const Thruster& thruster) {
  const DVec3 force = to_double(thruster.direction) * thruster.force;
  return {force, cross(to_double(thruster.position), force)};
}

}  // namespace keel::bench
