// An upright capsule that walks on bodies. Metres, kilograms, seconds and radians.
#pragma once

#include <cstdint>
#include <optional>

#include "keel/id.h"
#include "keel/math.h"

namespace keel {

/// The vessel that a character belongs to. It needs none just to stand on a body and ride along.
struct Aboard {
  BodyId vessel{};
  /// The vessel's own, in its frame. It stands in for the world's gravity and for all that the
  /// vessel's acceleration and spin would do to a character in the air.
  std::optional<Vec3> gravity{};
};

struct CharacterDef {
  DVec3 position{};  ///< Of the feet: the capsule's lowest point.
  Aboard aboard{};   ///< The character starts at that vessel's velocity.

  float radius = 0.3f;
  float height = 1.8f;  ///< Caps counted.
  float step_height = 0.35f;
  float max_slope = static_cast<float>(50 * degree);  ///< It slides down anything steeper.
  float air_control = 0;  ///< The acceleration with which it can steer in the air: m/s².
  float mass = 0;         ///< Weighs on what it stands on.

  std::uint32_t mask = 0xffff'ffff;  ///< It meets the bodies whose layers share a bit with this.
  std::uint64_t tag = 0;             ///< For the game's own use.
};

struct CharacterInput {
  /// Velocity over the ground, along the axes of the vessel that it is aboard, or else the world's.
  /// Any part along `up` is dropped.
  Vec3 walk{};
  float jump = 0;  ///< Upward speed. It acts in the next step alone, if the character is standing.
};

/// In the world's frame.
struct CharacterState {
  DVec3 position{};  ///< Of the feet.
  DVec3 velocity{};
  Vec3 up{0, 1, 0};      ///< Against gravity, and along the capsule.
  BodyId ground{};       ///< What it stands on; none while it falls or slides.
  Vec3 ground_normal{};  ///< Zero if there is no ground.
  std::uint64_t tag = 0;
};

}  // namespace keel
