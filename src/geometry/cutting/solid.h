// A solid that can be split by planes any number of times, and stays closed.
#pragma once

#include <vector>

#include "geometry/surface.h"

namespace keel {

class FacedSolid {
 public:
  /// Triangles in one plane become one face.
  explicit FacedSolid(const Surface& surface);

  /// What lies below `offset` along an axis, or else the rest.
  FacedSolid side(int axis, double offset, bool below) const;

  double volume() const;
  Bounds bounds() const;
  /// With `even`, each face is a fan about its middle, which favours no side but takes two more
  /// triangles.
  Surface surface(bool even) const;

 private:
  struct Side {
    DVec3 from, to;
  };
  /// Flat, and anticlockwise from outside. Its sides are in no order, so it may have holes.
  using Face = std::vector<Side>;

  FacedSolid() = default;

  std::vector<Face> faces_;
};

}  // namespace keel
