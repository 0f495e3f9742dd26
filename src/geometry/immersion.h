// Exact integrals over the part of a closed surface that lies under a plane.
#pragma once

#include "geometry/surface.h"

namespace keel {

/// The water's surface, as an orthonormal, right-handed frame in the solid's own.
struct Waterplane {
  DVec3 origin{};
  DVec3 across{1, 0, 0};
  DVec3 up{0, 1, 0};
  DVec3 along{0, 0, 1};

  /// To x across, y up and z along.
  DVec3 to_local(const DVec3& point) const {
    const DVec3 offset = point - origin;
    return {dot(offset, across), dot(offset, up), dot(offset, along)};
  }
  DVec3 from_local(const DVec3& p) const { return origin + across * p.x + up * p.y + along * p.z; }
};

/// The water as a ship meets it after heeling about her length, then trimming about a level axis.
/// Both are right-handed turns, in radians, about `along` and `across`.
Waterplane inclined_plane(const DVec3& origin, int beam_axis, double heel, double trim);

/// In the waterplane's frame. Each is a sum over triangles, and means something once they close.
struct Immersion {
  double volume = 0;
  DVec3 moment{};  ///< Of the volume.
  double wetted_area = 0;
  double area = 0;       ///< Of the section that the plane cuts.
  DVec3 area_moment{};   ///< ∫x dA, 0, ∫z dA.
  DVec3 area_squares{};  ///< ∫x² dA, 0, ∫z² dA.

  /// Takes corners in the waterplane's frame.
  void add(const Corners& triangle);

  DVec3 center_of_buoyancy() const { return moment / volume; }
  DVec3 center_of_flotation() const { return area > 0 ? area_moment / area : DVec3{}; }
  /// area_squares about another point of the plane.
  DVec3 area_squares_about(const DVec3& point) const;
  /// From the centre of buoyancy up to the metacentres: x for heel and z for trim.
  DVec3 metacentric_radii() const { return area_squares_about(center_of_flotation()) / volume; }
};

Immersion immerse(const Surface& surface, const Waterplane& plane);

}  // namespace keel
