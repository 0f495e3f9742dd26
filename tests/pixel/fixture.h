#pragma once

#include <algorithm>
#include <cmath>
#include <ostream>

#include "keel/pixel/world.h"
#include "support/testing.h"

namespace keel::pixel {

inline constexpr double px = 0.05;  ///< One pixel, in metres.
inline constexpr double g = 9.81;

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
  return out << '(' << v.x << ", " << v.y << ')';
}

inline void run(World& world, int steps, double rate = 60) {
  for (int i = 0; i < steps; ++i) world.step(step_length(rate));
}

inline World world_with(const Bitmap& terrain, WorldDef def = {}) {
  if (def.threads == 0) def.threads = 1;
  World world(def);
  world.set_terrain(terrain);
  return world;
}

/// 20 m by 15 m, with a floor up to y = 1.
inline Bitmap field(MaterialIndex floor = bedrock) {
  Bitmap map(400, 300);
  map.fill({0, 0, 400, 20}, floor);
  return map;
}

/// A crate a metre square, unless told otherwise.
inline SpriteId add_crate(World& world, SpriteDef def, MaterialIndex material = wood,
                          int side = 20) {
  def.shape = world.add_shape(Bitmap(side, side, material));
  return world.add_sprite(def);
}

inline std::size_t count_of(const Bitmap& bitmap, MaterialIndex material) {
  return std::count(bitmap.pixels.begin(), bitmap.pixels.end(), material);
}

inline double kinetic_energy(const SpriteState& s) {
  return (s.mass * dot(s.velocity, s.velocity) + s.inertia * s.spin * s.spin) / 2;
}

/// Where a sprite's atoms are in the world.
inline std::vector<Vec2> atom_positions(const World& world, SpriteId id) {
  const SpriteState s = world.sprite(id);
  const Vec2 x{std::cos(s.angle), std::sin(s.angle)};
  std::vector<Vec2> points;
  for (const Atom& atom : world.atoms(id)) {
    points.push_back(s.position + x * (s.mirrored ? -atom.offset.x : atom.offset.x) +
                     perpendicular(x) * atom.offset.y);
  }
  return points;
}

MATCHER_P2(IsAt, expected, tolerance, "") { return length(arg - expected) <= tolerance; }

}  // namespace keel::pixel
