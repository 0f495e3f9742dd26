// When two moving pieces first touch.
#pragma once

#include "geometry/collision/pair.h"

namespace keel {

/// A body at one time in its step.
struct Moment {
  Vec3 center;  ///< Of mass.
  Transform shape;
};

Moment moment_of(const Moving& body, float time);

KEEL_INLINE Moment start_of(const Moving& body) {
  return {body.start.position,
          {point_out(body.start, body.mount.position), body.start.rotation * body.mount.rotation}};
}

/// How far apart an advancing pair stops: near enough to tell a hit from a miss by a hundredth of
/// the smaller piece, and clear of rounding.
inline float landing_gap(const Pair& pair, float margin, float motion) {
  return math::min(margin / 10, math::min(pair.a.reach(), pair.b.reach()) / 100) + pair.noise() +
         2 * rounding * motion;
}

/// Bounds on how a piece of b moves through the step, as seen from a's shape. From there a long
/// ship's turning counts by how far off the piece is, and not by the ship's length.
class Approach {
 public:
  Approach(const Moving& a, const Moment& start_a, const Moving& b, const Moment& start_b,
           const Piece& piece);

  /// No point of the piece moves further than this.
  float motion() const { return norm(velocity_) + spin_speed_ + swerve_ / 2; }
  /// No point of the piece strays further than this from where `velocity` would take it.
  float straying() const { return spin_speed_ + swerve_ / 2; }
  /// Of the piece's centre at the start, along the world's axes and for each step.
  const Vec3& velocity() const { return velocity_; }

  struct Impact {
    float time;
    Moment a, b;
    Proximity nearest;  ///< In the frame of a's shape.
  };

  /// Advances from `start`, where the pieces are apart, until they are about `gap` apart.
  std::optional<Impact> first_impact(const Piece& target, const Impact& start, float gap) const;

 private:
  Vec3 velocity_at(const Moment& a, const Moment& b) const;

  const Moving &a_, &b_;
  const Piece& piece_;
  Vec3 velocity_;
  float spin_speed_;  ///< Of the core about its centre.
  float swerve_;      ///< The most by which any point's velocity changes.
};

}  // namespace keel
