// A lattice over a surface, and where its lines pierce that surface.
#pragma once

#include "geometry/surface.h"

namespace keel {

/// Has as many nodes on each axis, so a slender hull is resolved as well across as along. A cell
/// and its three edges take the index of its lowest node. Layers of equal y are contiguous.
class Grid {
 public:
  /// Empty cells on every side: water can pass round, and a step from inside never leaves the grid.
  static constexpr int margin = 2;

  /// The faces of `bounds` lie `cells` apart, each in the middle of a cell.
  Grid(const Bounds& bounds, int cells);

  int nodes_across() const { return nodes_; }
  int node_count() const { return nodes_ * nodes_ * nodes_; }
  int stride(int axis) const { return axis == 0 ? 1 : axis == 1 ? nodes_ * nodes_ : nodes_; }
  int coordinate(int node, int axis) const { return node / stride(axis) % nodes_; }
  int beam_axis() const { return beam_axis_; }

  /// From a cell's index to its corners'.
  std::array<int, 8> corner_steps() const;

  /// Grid units count cells from the first node.
  DVec3 to_grid(const DVec3& point) const;
  DVec3 from_grid(const DVec3& point) const;
  DVec3 position(int node) const;  ///< In grid units.

 private:
  int nodes_;
  int beam_axis_;
  DVec3 center_;
  DVec3 cell_size_;
};

struct Crossing {
  int node = 0;        ///< Where the pierced edge starts.
  float fraction = 0;  ///< How far along that edge.
  Vec3 normal{};       ///< The triangle's, in grid units and of length one.
};

/// In order of node. A line through an edge or a vertex pierces just one of the triangles there.
std::vector<Crossing> crossings_along(int axis, const Grid& grid, const Surface& surface);

}  // namespace keel
