// What a body is made from. Metres, kilograms, seconds and radians.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "keel/breaking.h"
#include "keel/id.h"
#include "keel/math.h"
#include "keel/water.h"

namespace keel {

enum class BodyType : std::uint32_t {
  dynamic,    ///< Moved by forces.
  kinematic,  ///< Moves at the velocity and spin that it is given.
  fixed       ///< Static: never moves.
};

/// Two bodies collide if each one's `layers` share a bit with the other's `mask`.
struct Filter {
  std::uint32_t layers = 1;
  std::uint32_t mask = 0xffff'ffff;
  BodyId ignore{};  ///< One body that this one passes through, such as the owner of a shot.
};

struct PartDef {
  ShapeId shape{};
  MaterialId material{};  ///< None gives the body's.
  Vec3 position{};        ///< Of the shape's origin, in the body's frame.
  Quat rotation{};
  std::uint64_t tag = 0;  ///< For the game's own use.
};

struct BodyDef {
  ShapeId shape{};               ///< The first part, whose frame is the body's.
  std::vector<PartDef> parts{};  ///< More parts, or all of them.
  MaterialId material{};         ///< None gives a default Material.
  BodyType type = BodyType::dynamic;

  std::optional<float> mass{};  ///< Else each part's density times its volume.
  /// In the body's frame; else that of the parts. The inertia about it stays the same.
  std::optional<Vec3> center_of_mass{};

  DVec3 position{};  ///< Of the body's own origin.
  Quat rotation{};
  DVec3 velocity{};  ///< Of the centre of mass, in the world's frame.
  Vec3 spin{};       ///< In the world's frame.

  Vec3 force{};                    ///< Constant, in the body's frame, at the centre of mass.
  float damping = 0;               ///< Per second: dv/dt = −damping v. Spin is not damped.
  std::optional<DVec3> gravity{};  ///< In place of the world's, point sources included.
  Filter filter{};
  bool sensor = false;  ///< Reports what it touches, and pushes nothing.
  WaterScales water{};
  std::uint64_t tag = 0;  ///< For the game's own use.
  DamageDef damage{};
};

}  // namespace keel
