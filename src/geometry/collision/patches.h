#pragma once

#include <algorithm>

#include "geometry/collision/pair.h"

namespace keel {

/// The contacts of one instant, merged by their normals.
class Patches {
 public:
  std::span<Patch> all() { return std::span(patches_).first(count_); }

  void add(const Patch& patch, float grain) {
    Patch* into = patches_;
    while (into != patches_ + count_ && dot(into->normal, patch.normal) < alike) ++into;
    if (into == patches_ + max_patches) {
      into = &*std::ranges::max_element(all(), {}, &Patch::deepest);
      if (into->deepest() <= patch.deepest()) return;
      into->points.clear();
    } else if (into == patches_ + count_) {
      ++count_;
    }
    if (patch.deepest() < into->deepest()) into->normal = patch.normal;
    for (const Patch::Point& point : patch.points) {
      const auto repeats = [&](const Patch::Point& other) {
        return dot(other.on_a - point.on_a, other.on_a - point.on_a) <= grain * grain;
      };
      if (std::ranges::any_of(into->points, repeats)) continue;
      if (into->points.size() == 32) reduce_to_four(*into);
      into->points.push(point);
    }
  }

 private:
  /// Contacts whose normals are within 1.8° share a manifold.
  static constexpr float alike = 0.9995f;
  static constexpr int max_patches = 8;

  Patch patches_[max_patches];
  std::size_t count_ = 0;
};

}  // namespace keel
