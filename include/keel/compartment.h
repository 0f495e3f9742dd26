// What can flood in a ship, and the ways in, out and through. Positions are in the body's frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "keel/math.h"

namespace keel {

/// In place of a compartment's index: the sea, or the open air.
inline constexpr std::uint32_t outboard = 0xffff'ffff;

inline constexpr std::size_t max_compartments = 256;  ///< In one ship.
inline constexpr std::size_t max_openings = 4096;     ///< Holes, doors or pumps, in one ship.

/// The part of the hull that lies within a box or a convex shape; with neither, all of the hull.
/// It is vented: air passes freely, and water only by holes, doors and pumps.
struct CompartmentDef {
  std::string name{};
  std::optional<Vec3> box{};   ///< Full sizes.
  std::vector<Vec3> convex{};  ///< Points, in place of a box.
  Vec3 position{};
  Quat rotation{};
  /// Bulkheads divide it into so many of equal length, NAME-1 and on, along z, or x if that is
  /// longer.
  std::size_t count = 1;
  float permeability = 1;  ///< The share of its volume that water can fill.
  bool open = false;       ///< It has no top, so water comes and goes over its rim.
  bool clip = false;       ///< Lets it reach any distance outside the hull, and trims it.
  /// It is the empty space between parts, such as planks, and displaces the sea itself.
  bool hollow = false;
  double water = 0;  ///< m³ in each at the start.
  float fill = 0;    ///< The same, as a share of what it holds.
};

struct HoleDef {
  std::optional<std::uint32_t> compartment{};  ///< Else the one at the position.
  Vec3 position{};
  float area = 0.1f;       ///< m².
  float discharge = 0.6f;  ///< The flow, over that of an ideal jet of the same area.
  float open = 1;          ///< The share that no patch covers.
};

/// A door, hatch or duct between two compartments.
struct DoorDef {
  std::uint32_t from = 0, to = 1;
  std::optional<Vec3> position{};  ///< Of its middle; else it stands on the floor between them.
  float area = 1.5f;               ///< m².
  float discharge = 0.6f;
  float open = 1;  ///< 0 is shut.
};

/// It draws from the lowest point of a compartment, or from the sea while the other is afloat.
struct Pump {
  std::uint32_t from = 0, to = outboard;
  float rate = 0.05f;  ///< m³/s. Zero once it has gone with another piece of the ship.
  float power = 1;     ///< The share of that at which it runs. Below 0 it runs backwards.
};

struct FloodDef {
  std::vector<CompartmentDef> compartments{};
  std::vector<HoleDef> holes{};
  std::vector<DoorDef> doors{};
  std::vector<Pump> pumps{};

  /// Whether a world opens holes at hits, blasts and breaks.
  bool automatic_holes = true;
  /// Past so many, a blow widens its compartment's nearest hole, if it has one.
  std::uint32_t max_holes = 12;
  /// m: how deep a blow must crush to get through; else a thousandth of the hull's length.
  std::optional<float> plating{};
};

enum class HoleCause : std::uint32_t {
  given,  ///< By the game or the scene.
  hit,
  blast,
  breakage
};

/// A hole or a door as it is now.
struct Opening {
  Vec3 position{};
  Vec3 normal{};  ///< Out of the compartment.
  std::uint32_t compartment = 0, beyond = outboard;
  float area = 0;  ///< m². Zero once it has gone with another piece of the ship.
  float discharge = 0.6f;
  float open = 1;
  float flow = 0;  ///< m³/s into the compartment, in the last step.
  float sea =
      0;  ///< The height in the world of the sea's head outside it, when that was last read.
  HoleCause cause = HoleCause::given;
  std::uint32_t fresh = 0;  ///< 1 if it has opened or widened since a world last told of it.
};

/// A compartment and its water as they are now.
struct CompartmentState {
  double water = 0;     ///< m³.
  double capacity = 0;  ///< m³. Zero once it has gone with another piece of the ship.
  float inflow = 0;     ///< Net, in the last step: m³/s.
  Vec3 center{};        ///< Of the water.
  Vec3 surface{};       ///< The middle of the water's surface.
  Vec3 up{0, 1, 0};     ///< Its normal.
  float surface_area = 0;
};

}  // namespace keel
