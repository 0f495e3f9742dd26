// A tree over boxes, such as a mesh's triangles or a body's parts.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/sweep.h"
#include "keel/execution.h"
#include "keel/math.h"

namespace keel {

struct Aabb {
  Vec3 low{}, high{};
};

struct BoxSweep {
  Aabb box;
  Vec3 travel;
  float limit = 1;  ///< The fraction of the travel that is still of interest. It is at most 1.
};

/// It keeps each box rounded outwards, by up to 1/20,000 of the size of them all. Searches visit
/// the boxes' indices in an order that is the same on every machine.
class BoxHierarchy {
 public:
  static constexpr std::uint32_t ways = 16;

  /// Child c of node n is node `ways` × n + c of the level below, or in level 0 that box.
  struct Node {
    std::int16_t sides[2][3][ways];  ///< Low and then high, by axis and child, on the tree's grid.
  };

  /// The boxes' indices in the order that makes a good tree, if each `group` in turn become one
  /// box.
  static std::vector<std::uint32_t> clustered(std::span<const Aabb> boxes, std::size_t group = 1);

  BoxHierarchy() = default;
  /// With `spare` empty places after the boxes, and then room for them to lie twice as far out.
  explicit BoxHierarchy(std::span<const Aabb> boxes, std::size_t spare = 0);

  /// Changes one box. Returns false, having done nothing, if there is no room for it.
  bool set(std::uint32_t index, const Aabb& box);
  /// Empties one. A sweep may still visit it.
  void clear(std::uint32_t index);

  Aabb box(std::uint32_t index) const;

  /// Visits each box that meets `box`.
  void find(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const;

  /// Visits the boxes that each of a few sweeps meets within its limit, roughly nearest first.
  void sweep(std::span<BoxSweep> sweeps, SweepVisitor<std::uint32_t> visit, Simd simd) const;

  const Node& node(std::uint32_t level, std::uint32_t index) const {
    return nodes_[first_[level] + index];
  }
  /// One bit for each of a node's children that is not empty.
  unsigned children(std::uint32_t level, std::uint32_t index) const {
    const std::uint32_t rest = counts_[level] - index * ways;
    return (1u << (rest < ways ? rest : ways)) - 1;
  }
  /// The highest level, which has a few nodes and not just one.
  std::uint32_t top() const { return top_; }
  std::uint32_t top_count() const { return counts_[top_ + 1]; }
  KEEL_INLINE Vec3 in_lines(const Vec3& v) const {
    return {v.x * scale_.x, v.y * scale_.y, v.z * scale_.z};
  }
  KEEL_INLINE Vec3 on_grid(const Vec3& point) const { return in_lines(point - center_); }

 private:
  using Lines = std::array<std::int16_t, 3>;

  /// The lines of the grid at or beyond a box's low (0) or high (1) sides.
  Lines lines(const Aabb& box, int side) const;
  void put(std::uint32_t index, const std::array<Lines, 2>& sides);
  /// The same, and fits the nodes above it.
  void change(std::uint32_t index, const std::array<Lines, 2>& sides);
  /// Fits a node's box in the level above.
  void enclose(std::uint32_t level, std::uint32_t index);

  std::vector<Node> nodes_;
  std::uint32_t first_[7] = {};   ///< Of each level's nodes.
  std::uint32_t counts_[8] = {};  ///< Of the boxes, and then of each level's nodes.
  std::uint32_t top_ = 0;
  Vec3 center_, spacing_, scale_;  ///< Of the grid. The last is its lines in a metre.
};

}  // namespace keel
