// The ships that these tests flood.
#pragma once

#include <cmath>

#include "support/worlds.h"

namespace keel {

inline constexpr double rho = 1025;
inline constexpr Vec3 barge_size{10, 6, 40};

inline World calm_world(const SeaDef& sea = {}) {
  World world({.threads = 1});
  world.set_sea(sea);
  return world;
}

/// Afloat at a draft of 2 m, with its centre of mass 2 m above the keel.
inline BodyId add_barge(World& world, const FloodDef& flood, BodyDef def = {}) {
  if (!def.mass) def.mass = 820'000.0f;
  if (!def.center_of_mass) def.center_of_mass = Vec3{0, -1, 0};
  def.position.y += 1;
  const BodyId barge = add(world, Box{barge_size}, def);
  world.set_flood(barge, flood);
  return barge;
}

/// A static box that is all one compartment, unless the definition has others.
inline BodyId add_tank(World& world, const Vec3& size, const Pose& pose, FloodDef flood) {
  const BodyId tank =
      add(world, Box{size},
          {.type = BodyType::fixed, .position = pose.position, .rotation = pose.rotation});
  if (flood.compartments.empty()) flood.compartments.emplace_back();
  world.set_flood(tank, flood);
  return tank;
}

inline double water_in(const World& world, BodyId body, std::uint32_t compartment) {
  return world.flood(body).compartment(compartment).water;
}

/// The height in the world of the middle of a compartment's water surface.
inline double level_in(const World& world, BodyId body, std::uint32_t compartment = 0) {
  return to_world(world.pose(body), world.flood(body).compartment(compartment).surface).y;
}

inline double roll_of(const World& world, BodyId body) {
  return angles_of(world.pose(body).rotation).z;
}

}  // namespace keel
