#pragma once

#include "geometry/surface.h"

namespace keel {

/// A sum of squares as a function of a point p: p·Ap - 2 b·p + c.
class Quadric {
 public:
  /// Adds weight × (normal·p - offset)².
  void add_plane(const DVec3& normal, double offset, double weight = 1) {
    const DVec3 n = normal * weight;
    a_ = a_ + Symmetric3<double>{n.x * normal.x, n.y * normal.y, n.z * normal.z,
                                 n.x * normal.y, n.x * normal.z, n.y * normal.z};
    b_ += n * offset;
    c_ += weight * offset * offset;
  }

  double at(const DVec3& p) const { return dot(p, a_ * p - b_ * 2.0) + c_; }

  /// The lowest point. Where the planes leave it free it goes to `rest`, which pulls with `pull`
  /// times their total stiffness.
  DVec3 lowest(const DVec3& rest, double pull) const {
    const double k = pull * (a_.xx + a_.yy + a_.zz);
    if (k == 0) return rest;
    return inverse(a_ + Symmetric3<double>{k, k, k}) * (b_ + rest * k);
  }

 private:
  Symmetric3<double> a_{};
  DVec3 b_{};
  double c_ = 0;
};

}  // namespace keel
