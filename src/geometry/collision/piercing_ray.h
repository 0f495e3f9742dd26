#pragma once

#include "geometry/collision/facets.h"

namespace keel {

/// A ray that cannot slip between two triangles: seen along it, each shared corner lands on the
/// same spot for both.
class PiercingRay {
 public:
  /// Shears space so that the ray runs along the axis that it is nearest to.
  KEEL_INLINE PiercingRay(const Vec3& origin, const Vec3& travel) {
    const Vec3 size = absolute(travel);
    const int main = int{size.x < math::max(size.y, size.z)} << int{size.y < size.z};
    const float from[3] = {origin.x, origin.y, origin.z}, along[3] = {travel.x, travel.y, travel.z};
    const float rate = 1 / (along[main] + std::copysign(1e-30f, along[main]));
    for (int i = 0; i < 3; ++i) {
      axes_[i] = (main + i) % 3;
      origin_[i] = from[axes_[i]];
      shear_[i] = i == 0 ? rate : along[axes_[i]] * rate;
    }
  }

  /// The fractions of the travel at which the ray meets the triangles, or `huge`.
  KEEL_INLINE Four pierce(const Facets& facets) const {
    const auto along = [&](int i) {
      const auto of = [&](int corner) { return facets.coordinates[corner][axes_[i]] - origin_[i]; };
      return Four3{of(0), of(1), of(2)};
    };
    const Four3 depths = along(0);
    const Four3 weights = cross(along(1) - depths * shear_[1], along(2) - depths * shear_[2]);
    const Four least = min(min(weights.x, weights.y), weights.z);
    const Four most = max(max(weights.x, weights.y), weights.z);
    const four::Mask within = (least < 0) ^ (most > 0);  // Not beside it, nor edge on to it.
    if (bits(within) == 0) return huge;
    const Four fraction = dot(weights, depths) * shear_[0] / (weights.x + weights.y + weights.z);
    return select(within & (fraction >= 0), fraction, huge);
  }

 private:
  int axes_[3];
  Four origin_[3], shear_[3];
};

}  // namespace keel
