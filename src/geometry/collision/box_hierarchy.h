// An immutable tree over boxes, such as a mesh's triangles or a body's parts.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "keel/math.h"

namespace keel {

struct Aabb {
  Vec3 low{}, high{};
};

class BoxHierarchy {
 public:
  BoxHierarchy() = default;
  explicit BoxHierarchy(std::span<const Aabb> boxes);

  /// Visits the index of each box that meets `box`, in an order that is the same on every machine.
  void find(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const;

  /// Visits the boxes that `box` meets within `max_fraction` of its travel, roughly nearest first.
  /// Each visit returns the fraction that is still of interest.
  void sweep(const Aabb& box, const Vec3& travel, float max_fraction,
             FunctionRef<float(std::uint32_t)> visit) const;
};

}  // namespace keel
