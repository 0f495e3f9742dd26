#pragma once

#include "geometry/immersion.h"

namespace keel {

/// One way for a solid to lie in the water, and how closely a hull should copy it there.
class Condition {
 public:
  using Figures = std::array<double, 7>;

  /// `draft` is the plane's height above the solid's lowest point.
  Condition(const Surface& solid, const DVec3& size, const Waterplane& plane, double draft);

  const Waterplane& plane() const { return plane_; }
  const Figures& wanted() const { return wanted_; }

  /// Volume, its moments, and the waterplane's area and inertias, each in units of the error that
  /// it may have. They are linear, so the figures of triangles add up to their surface's.
  Figures figures(const Immersion& immersion) const;

 private:
  Waterplane plane_;
  DVec3 buoyancy_, flotation_;  ///< The solid's centres.
  Figures weights_{};
  Figures wanted_{};
};

/// Upright from nearly empty to nearly under, and heeled at three drafts.
std::vector<Condition> conditions_of(const Surface& solid);

}  // namespace keel
