// Ties the flight computer to a world's bodies.
#pragma once

#include <cstdint>
#include <vector>

#include "flight/step.h"

namespace keel {

struct Handover;
struct WorldImpl;

/// A craft whose fuel is limited, and so is part of its body's mass.
struct Tank {
  std::uint64_t body = 0;
  double weighed = 0;  ///< The fuel that the body's mass now includes.
};

/// The craft's share of the state. A craft's key is its body's index.
struct CraftSet {
  flight::Fleet fleet;
  std::vector<Tank> tanks;  ///< By rising body.

  void hash(Hasher& hasher) const {
    fleet.hash(hasher);
    hasher.add(tanks);
  }
};

/// Before contacts are found: adds each craft's thrust to the forces on its body.
void fly_craft(WorldImpl& world, double dt);
/// After the bodies have moved: takes what was burnt off their mass.
void weigh_fuel(WorldImpl& world);

/// Before a body is removed.
void forget_craft(WorldImpl& world, std::uint32_t body);

/// Notes the fuel that a body's mass includes, if it is limited.
void set_tank(CraftSet& set, std::uint32_t body, const std::optional<double>& fuel);

// damage/wrecked_craft.cpp
void hand_over_craft(WorldImpl& world, const Handover& handover);
/// Before a part of a breakable body is removed.
void lose_thrusters(WorldImpl& world, std::uint32_t part);
/// Before docking: puts the guest's flight computer away, unless its thrusters can serve the host.
void stow_craft(WorldImpl& world, std::uint32_t host, std::uint32_t guest, std::uint32_t berth);
void unstow_craft(WorldImpl& world, std::uint32_t guest, std::uint32_t berth);

}  // namespace keel
