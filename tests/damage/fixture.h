// Breakable things for the tests of damage.
#pragma once

#include "keel/cutting.h"
#include "support/worlds.h"

namespace keel {

inline const WorldDef in_space{.gravity = {}, .threads = 1};
inline const WorldDef on_earth{.threads = 1};

inline MaterialId timber(World& world, float strength, float density = 500) {
  return world.add_material({.density = density, .strength = strength});
}

/// Cubes of a metre, from the origin along each axis.
inline BodyDef blocks(World& world, MaterialId material, int x, int y = 1, int z = 1) {
  BodyDef def{.material = material};
  const ShapeId cube = world.add_shape(Box{});
  for (int i = 0; i < x * y * z; ++i) {
    const int column = i % x, row = i / x % y, layer = i / (x * y);
    def.parts.push_back(
        {.shape = cube, .position = to_float(DVec3{1.0 * column, 1.0 * row, 1.0 * layer})});
  }
  return def;
}

/// Of all of a world's dynamic bodies, about the origin.
struct Totals {
  double mass = 0, energy = 0;
  DVec3 momentum{}, angular_momentum{};

  explicit Totals(const World& world) {
    for (const BodyId body : world.bodies()) {
      if (world.type(body) != BodyType::dynamic) continue;
      const DVec3 own = world.velocity(body) * world.mass(body);
      mass += world.mass(body);
      energy += kinetic_energy(world, body);
      momentum += own;
      angular_momentum +=
          cross(world.world_center_of_mass(body), own) + own_angular_momentum(world, body);
    }
  }
};

/// Runs, and returns the breaks.
inline std::vector<BreakEvent> breaks_in(World& world, double seconds, double rate = 60) {
  std::vector<BreakEvent> breaks;
  run(world, seconds, rate, [&] {
    breaks.insert(breaks.end(), world.events().breaks.begin(), world.events().breaks.end());
  });
  return breaks;
}

inline float least_health(const World& world, BodyId body) {
  float least = 1;
  for (const Bond& bond : world.bonds(body)) least = std::min(least, bond.health);
  return least;
}

/// A double-ended hull, 20 m long, 5 m wide and 3 m deep.
inline Convex cutter_hull() {
  Convex hull;
  for (const float side : {-1.0f, 1.0f}) {
    hull.points.insert(hull.points.end(), {{0, 1.5f, 10 * side}, {0, -1.5f, 7 * side}});
    for (const float end : {-1.0f, 1.0f})
      hull.points.insert(hull.points.end(),
                         {{2.5f * side, 1.5f, 5 * end}, {2 * side, -1, 4 * end}});
  }
  return hull;
}

/// Cut once, for all the tests.
inline const Shape& cut_cutter() {
  static const Shape shape = cut(cutter_hull(), 24);
  return shape;
}

}  // namespace keel
