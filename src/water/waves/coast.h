// Reads a coast's maps and its dry regions at single points.
#pragma once

#include <optional>

#include "water/sea_field.h"

namespace keel {

/// The sea where a wave is made or felt. The depth is finite and above zero.
struct Site {
  float depth, shelter;
};
Site site_of(const SeaField& field, const DVec3& point);

/// Whether a point is on land or in full shelter, where none of the wind's waves is left.
bool is_becalmed(const SeaField& field, const DVec3& point);

/// A dry region as the tests against it need it.
struct DryBox {
  DVec3 center;
  Vec3 half;  ///< One that is open to the sky has no top.
  float sine, cosine;
  bool open;

  explicit DryBox(const DryRegion& region);
  /// Whether a ball comes near a region. It costs less than making a box.
  static bool is_near(const DryRegion& region, const DVec3& point, float radius);
  /// The share of a cube about a point that is inside.
  float share_of(const DVec3& point, float side) const;
};

/// If a point is in a dry region, the height at which the water beneath it starts.
std::optional<float> dry_floor(const WaveSet& waves, DVec3 point);

}  // namespace keel
