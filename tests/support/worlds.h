// Running worlds in tests.
#pragma once

#include <cmath>
#include <vector>

#include "keel/world.h"
#include "support/testing.h"

namespace keel {

inline constexpr double g = 9.81;
inline constexpr double millimetre = 1e-3;

/// Steps for `seconds`, and calls `after_step` after each step.
template <class Watch>
void run(World& world, double seconds, double rate, const Watch& after_step) {
  for (long step = std::lround(seconds * rate); step > 0; --step) {
    world.step(step_length(rate));
    after_step();
  }
}

inline void run(World& world, double seconds, double rate = 60) {
  run(world, seconds, rate, [] {});
}

/// Adds a body with a shape of its own.
inline BodyId add(World& world, const Shape& shape, BodyDef def = {}) {
  def.shape = world.add_shape(shape);
  return world.add_body(def);
}

/// About the body's centre of mass.
inline DVec3 own_angular_momentum(const World& world, BodyId body) {
  return to_double(rotate(to_matrix(world.pose(body).rotation), world.inertia(body)) *
                   world.spin(body));
}

inline double kinetic_energy(const World& world, BodyId body) {
  return (world.mass(body) * dot(world.velocity(body), world.velocity(body)) +
          dot(own_angular_momentum(world, body), to_double(world.spin(body)))) /
         2;
}

inline std::vector<Simd> supported_targets() {
  std::vector<Simd> targets;
  for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
    if (is_supported(simd)) targets.push_back(simd);
  }
  return targets;
}

/// Records a measured figure in the test's output.
inline double report(const char* name, double value) {
  std::printf("  %s: %.6g\n", name, value);
  return value;
}

}  // namespace keel
