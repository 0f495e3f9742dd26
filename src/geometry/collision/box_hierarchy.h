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

  /// The boxes' indices, ordered so that each four in turn lie close together.
  static std::vector<std::uint32_t> clustered(std::span<const Aabb> boxes);

  /// Visits the index of each box that meets `box`, in an order that is the same on every machine.
  void find(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const;

  /// Visits the boxes that `box` meets within `max_fraction` of its travel, roughly nearest first.
  /// Each visit returns the fraction that is still of interest.
  void sweep(const Aabb& box, const Vec3& travel, float max_fraction,
             FunctionRef<float(std::uint32_t)> visit) const;

 private:
  /// Four children side by side, so that one test serves them all.
  struct Node {
    float low[3][4], high[3][4];  ///< By axis, then by child.
    std::uint32_t children[4];    ///< Nodes, or boxes marked as leaves.
  };
  struct Item;

  /// Returns the items in the order of the leaves.
  std::vector<Item> build(std::span<const Aabb> boxes);
  /// Adds the node over some items, and returns their bounds.
  Aabb add_node(std::span<Item> items);

  std::vector<Node> nodes_;
};

}  // namespace keel
