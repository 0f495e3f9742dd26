#pragma once

#include <algorithm>
#include <vector>

#include "support/worlds.h"

namespace keel {

inline World weightless() { return World({.gravity = {}}); }

/// A 1 m cube of 6 kg, whose inertia is 1 kg m² about any axis.
inline BodyId add_cube(World& world, BodyDef def = {}) {
  def.mass = def.mass.value_or(6);
  return add(world, Box{{1, 1, 1}}, def);
}

/// Kinetic and potential, under the default gravity.
inline double energy_of(const World& world, const std::vector<BodyId>& bodies) {
  double sum = 0;
  for (const BodyId body : bodies) {
    sum += kinetic_energy(world, body) + world.mass(body) * g * world.pose(body).position.y;
  }
  return sum;
}

/// The mean time between a reading's upward crossings of zero.
template <class Read>
double period_of(World& world, double seconds, const Read& read) {
  std::vector<double> crossings;
  double before = read();
  run(world, seconds, 60, [&] {
    const double now = read();
    if (before < 0 && now >= 0)
      crossings.push_back(to_seconds(world.time()) - now / (now - before) / 60);
    before = now;
  });
  return (crossings.at(crossings.size() - 1) - crossings[0]) /
         static_cast<double>(crossings.size() - 1);
}

/// Links of 1 kg and half a metre, strung from a point of the world along a direction.
struct Chain {
  static constexpr float pitch = 0.5f;
  std::vector<BodyId> links;

  Chain(World& world, JointType type, int count, float last_mass, double tilt,
        const DVec3& top = {}) {
    const Quat rotation = rotation_about({0, 0, 1}, tilt);
    const ShapeId shape = world.add_shape(Box{{0.1f, pitch, 0.1f}});
    const auto down = [&](float steps) {
      return to_world({top, rotation}, {0, -steps * pitch, 0});
    };
    for (int i = 0; i < count; ++i) {
      const BodyId above = links.empty() ? BodyId{} : links.back();
      links.push_back(world.add_body({.shape = shape,
                                      .mass = i + 1 < count ? 1 : last_mass,
                                      .position = down(static_cast<float>(i) + 0.5f),
                                      .rotation = rotation,
                                      .filter = {.mask = 0}}));
      world.add_joint({.type = type,
                       .body = links.back(),
                       .base = above,
                       .pivot = down(static_cast<float>(i)),
                       .axis = {0, 0, 1}});
    }
  }

  double widest_gap(const World& world) const {
    double widest = 0;
    for (std::size_t i = 1; i < links.size(); ++i) {
      widest = std::max(widest, length(to_world(world.pose(links[i]), {0, pitch / 2, 0}) -
                                       to_world(world.pose(links[i - 1]), {0, -pitch / 2, 0})));
    }
    return widest;
  }

  double energy(const World& world) const { return energy_of(world, links); }
};

}  // namespace keel
