#pragma once

#include "geometry/collision/impact.h"
#include "geometry/collision/triangles.h"

namespace keel {

/// Two bodies in the order that suits the test, which may not be the caller's.
struct Meeting {
  const Moving &a, &b;
  const Moment &start_a, &start_b;
  bool swapped;
  float margin;
  std::vector<Manifold>& out;

  Meeting reversed() const { return {b, a, start_b, start_a, !swapped, margin, out}; }

  void report(Patch& patch, const Moment& at_a, const Moment& at_b, float time,
              std::uint32_t key) const {
    reduce_to_four(patch);
    const Frame to_arm{to_matrix(at_a.shape.rotation), at_a.shape.position - at_a.center};
    const Vec3 normal = to_arm.axes * patch.normal, between = at_b.center - at_a.center;
    const int count = patch.points.size();
    const auto point = [&](int i) -> Manifold::Point {
      const auto& [on_a, separation] = patch.points[i * int{i < count}];
      const Vec3 arm_a = to_arm.point_out(on_a), arm_b = arm_a - between + normal * separation;
      return {swapped ? arm_b : arm_a, swapped ? arm_a : arm_b, separation};
    };
    out.push_back(
        {swapped ? -normal : normal, time, key, count, {point(0), point(1), point(2), point(3)}});
  }
};

/// Reports the contacts of b's piece with a's triangles. Their keys leave the top byte to `key`.
void collide_with_triangles(const Meeting& meeting, const Triangles& triangles, const Piece& piece,
                            std::uint32_t key);

}  // namespace keel
