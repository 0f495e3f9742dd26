// A character's capsule among the shapes near it. Everything is in floats, along the world's axes,
// in a frame that moves with the character or with what it stands on.
#pragma once

#include <optional>
#include <span>

#include "geometry/collision/collision.h"

namespace keel {

/// The capsule that is cast is thinner than the character by this much, and is kept this far from
/// everything, so that no cast starts in contact. Metres.
inline constexpr float skin = 0.005f;

struct Build {
  float radius = 0, height = 0;
  float step_height = 0;
  float slope_cosine = 0;  ///< Of the steepest ground.
  float air_control = 0;
};

/// The capsule that stands in for a character in casts.
Capsule core_of(const Build& build);

struct Obstacle {
  Placed shape;   ///< At the end of the step.
  Vec3 travel;    ///< Through the step, near the character.
  Vec3 velocity;  ///< At the end of the step, near the character.
};

struct Bump {
  const Obstacle* obstacle;
  float fraction;  ///< Of the travel, up to where the character's own surface touches.
  Vec3 point;      ///< On the obstacle, as it stands at the end of the step.
  Vec3 normal;     ///< Out of the obstacle.
};

class Figure {
 public:
  Figure(const Collider& core, const Build& build, const Vec3& up,
         std::span<const Obstacle> obstacles);

  /// The first thing met on a `travel` that takes the last `time_left` of the step, from 0 to 1.
  std::optional<Bump> cast(const Vec3& feet, const Vec3& travel, float time_left = 0) const;

  /// The feet, moved clear of all that overlaps the character.
  Vec3 pushed_clear(Vec3 feet, bool standing, float time_left = 0) const;

  /// The way in which a surface moves the character, for each metre along its normal. One who
  /// stands goes straight up ground and straight back from walls, and so neither slips down a slope
  /// nor creeps up a cliff.
  Vec3 push_of(const Vec3& normal, bool standing) const;

  bool is_walkable(const Vec3& normal) const { return dot(normal, up_) >= build_.slope_cosine; }

  /// The normal of the ground at a bump, if it can be stood on. On the edge of a stair that is the
  /// tread's, however steeply the capsule's round end bears on it.
  std::optional<Vec3> tread_at(const Bump& bump, const Vec3& feet) const;

  /// Without its part along `up`.
  Vec3 level(const Vec3& v) const { return v - up_ * dot(v, up_); }

 private:
  Placed core_at(const Vec3& feet) const;
  /// The direction in which all that touches the character holds it up, starting from one bump.
  Vec3 support(const Bump& first, const Vec3& feet) const;

  const Collider& core_;
  Build build_;
  Vec3 up_;
  Quat rotation_;
  std::span<const Obstacle> obstacles_;
};

}  // namespace keel
