// A sprite's records, which have no padding. Lengths are in pixels.
//
// A *body* is a sprite with no parent, together with its attachments: its *parts*.
#pragma once

#include "core/slots.h"
#include "keel/pixel/things.h"
#include "pixel/space.h"

namespace keel::pixel {

/// Where a part is.
struct Frame {
  Point origin{};
  Vec2 turn{1, 0};
  double flip = 1;  ///< −1 mirrors its x axis.

  /// Takes a vector out of this frame and into the world's.
  Vec2 out(Vec2 local) const { return turned({local.x * flip, local.y}, turn); }
  Vec2 in(Vec2 world) const {
    const Vec2 local = unturned(world, turn);
    return {local.x * flip, local.y};
  }
};

/// Puts atoms in the world. Whatever checks an atom against terrain must use this, so that all
/// agree on which pixel it is in.
class Placer {
 public:
  explicit Placer(const Frame& frame)
      : origin_(frame.origin),
        xx_(float(frame.turn.x * frame.flip * unit)),
        xy_(float(frame.turn.y * frame.flip * unit)),
        yx_(float(-frame.turn.y * unit)),
        yy_(float(frame.turn.x * unit)) {}

  Point operator()(float x, float y) const {
    return origin_ + Point{std::int32_t(xx_ * x + yx_ * y), std::int32_t(xy_ * x + yy_ * y)};
  }

 private:
  Point origin_;
  float xx_, xy_, yx_, yy_;
};

inline Vec2 turn_of(double angle) { return {math::cos(angle), math::sin(angle)}; }

/// What an impulse reads and changes.
struct Motion {
  Vec2 velocity{};  ///< Of the centre of mass.
  double spin = 0;
  double inverse_mass = 0;
  double inverse_inertia = 0;

  // An arm runs from the centre of mass, in the world's frame.

  Vec2 at(Vec2 arm) const { return velocity + perpendicular(arm) * spin; }
  /// The change of speed along a unit vector that a unit impulse along it gives.
  double yield(Vec2 arm, Vec2 direction) const {
    return inverse_mass + inverse_inertia * math::square(cross(arm, direction));
  }
  void push(Vec2 arm, Vec2 impulse) {
    velocity += impulse * inverse_mass;
    spin += cross(arm, impulse) * inverse_inertia;
  }
};

struct Sprite {
  // Of a body, and unused in an attachment.
  Frame frame{};
  Motion motion{};
  Vec2 balance{};    ///< The centre of mass, from the origin and in its frame.
  double reach = 0;  ///< From the origin, over all parts.
  Vec2 force{};      ///< For the next step, with its torque about the centre of mass.
  double torque = 0;
  Vec2 thrust{};  ///< In its frame, with its torque about the origin.
  double thrust_torque = 0;
  double steady_torque = 0;  ///< In the world's frame.
  double pace = 0;           ///< The speed that its limbs aim for.
  double wanted_flip = 1;
  double still = 0;  ///< Seconds for which it has barely moved.
  SpriteId owner{};
  Layers layers = 0, mask = 0;
  std::uint32_t next_sleeper = none;  ///< Around a ring of those that wake together.

  double mass = 0;  ///< Of this part alone.
  std::uint64_t tag = 0;
  std::uint32_t body = none;       ///< The index of the part that has no parent.
  std::uint32_t next_part = none;  ///< Of the same body. Each comes after its parent.
  std::uint32_t parent = none;
  std::uint8_t is_new = 1;     ///< Placed since the last step, and so perhaps inside another.
  std::uint8_t is_rubble = 0;  ///< Once terrain, whose mass must not be lost.
  std::uint8_t is_owner = 0;   ///< Of a particle, at some time.
  std::uint8_t is_solid = 1;
  std::uint32_t is_touching = 0;  ///< Something bore on it in the last step.
  std::uint32_t is_jammed = 0;    ///< It used up the last step's bounces.

  bool is_asleep() const { return next_sleeper != none; }
  /// From the origin to the centre of mass, in the world's frame.
  Vec2 lean() const { return frame.out(balance); }
};
static_assert(sizeof(Sprite) == 232);

/// How an attachment sits on its parent.
struct Joint {
  Vec2 anchor{}, pivot{};
  Vec2 turn{1, 0}, wanted_turn{1, 0};
  double strength = 0;
  double flip = 1;  ///< −1 mirrors it from its parent.

  // Of a limb; `length` is zero otherwise.
  double length = 0, height = 0, force = 0, torque = 0;
  Point foot{};      ///< Just inside the pixel that it stands on,
  SpriteId floor{};  ///< which is in this sprite's bitmap, or else in the terrain.
  std::uint64_t is_planted = 0;

  Frame on(const Frame& parent) const {
    Frame frame{{}, turned({turn.x, turn.y * parent.flip}, parent.turn), parent.flip * flip};
    frame.origin = parent.origin + to_point(parent.out(anchor) - frame.out(pivot));
    return frame;
  }
};
static_assert(sizeof(Joint) == 136);

}  // namespace keel::pixel
