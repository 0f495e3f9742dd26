#pragma once

#include "keel/wind.h"

namespace keel::rig {

/// The wind at one moment, for callers that have set the floating-point mode.
struct Breeze {
  const Wind* wind = nullptr;
  Time time{};
  Wind::Flow flow{};
  DVec3 drift{};  ///< How far the air has moved.

  static Breeze of(const Wind& wind, Time time);
  Vec3 at(const DVec3& point) const;
};

}  // namespace keel::rig
