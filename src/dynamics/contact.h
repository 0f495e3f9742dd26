// Where two bodies touch or are about to, as it is kept from step to step.
#pragma once

#include <cstdint>

#include "keel/math.h"

namespace keel {

/// In the frame of body a, as the two stood when the contact was found.
template <class T>
struct ContactShapeOf {
  Vector3<T> normal;   ///< From a to b.
  T time;              ///< The share of the step that passes before it applies.
  Vector3<T> arms[4];  ///< From b's centre of mass. Spare ones repeat the first.
  T separations[4];
  T count;
  T static_friction, dynamic_friction, restitution;
};

/// What the solver left, which starts it off in the next step.
template <class T>
struct ContactOutcomeOf {
  T pushes[4];          ///< The last sub-step's normal impulses, for each second of it.
  Vector3<T> friction;  ///< Likewise, in the world's frame.
  T twist;
  T sliding;     ///< 1 if friction could not hold it.
  T impulse;     ///< Along the normal, over the whole step.
  T speed;       ///< Of the fastest point's approach.
  T separation;  ///< The least, when the step began.
};

struct Contact {
  ContactShapeOf<float> shape;
  ContactOutcomeOf<float> outcome;
  std::uint32_t part_a, part_b;
  std::uint32_t key;       ///< Among the contacts of these two parts.
  std::uint32_t touching;  ///< 1 once a begin event has told of these two parts.
};

/// How two bodies stand now. A contact is kept while they have barely moved since it was found.
template <class T>
struct PairFrameOf {
  Quaternion<T> rotation;  ///< Of a.
  Vector3<T> offset;       ///< Of b from a, in the world's frame.
  Vector3<T> velocity;     ///< Likewise.
  Vector3<T> shift, turn;  ///< Of b since then, in a's frame.
};
using PairFrame = PairFrameOf<float>;

/// A contact for the solver to keep, with all that it needs to plan its passes.
struct ContactLink {
  std::uint32_t a, b;  ///< Slots.
  const PairFrame* frame;
  std::uint32_t contact;
  float force = 0;  ///< Along the normal, when the last step ended.
  float unrest =
      0;  ///< From 1 up, the two slide or turn on each other too fast to count as resting.
  std::uint8_t points = 0;
  bool cold = false;  ///< It is new, and already closed.

  /// `drift` is the velocity of b's centre over a, in a's frame, and `spin` its rate of turn.
  KEEL_INLINE void describe(const Contact& of, const Vec3& drift, float spin) {
    constexpr float restless_slide = 0.5f, restless_spin = 1;  // m/s and rad/s.
    const ContactOutcomeOf<float>& last = of.outcome;
    const Vec3 slide = cross(drift, of.shape.normal);
    force = (last.pushes[0] + last.pushes[1]) + (last.pushes[2] + last.pushes[3]);
    unrest = square_root(dot(slide, slide)) * (1 / restless_slide) + spin * (1 / restless_spin);
    points = static_cast<std::uint8_t>(of.shape.count);
    cold = of.touching == 0 && of.shape.time == 0 && last.separation < 1e-3f;
  }
};

}  // namespace keel
