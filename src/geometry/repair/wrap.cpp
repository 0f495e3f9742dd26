#include "geometry/repair/wrap.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "geometry/repair/contour.h"

namespace keel {
namespace {

/// Odd, so that the nodes lie in pairs about the middle and none is on a centreline seam.
constexpr int cells_across = 111;

/// A section with less than this share of the widest section's area is a spar's.
constexpr double spar_section = 0.04;

NodeSet dry_nodes(const Flood& flood) {
  NodeSet dry(flood.grid.node_count(), 1);
  for (const int step : flood.grid.corner_steps()) {
    for (int cell = 0; cell + step < flood.grid.node_count(); ++cell) {
      if (flood.cells[cell] == Cell::sea) dry[cell + step] = 0;
    }
  }
  return dry;
}

/// Takes out of `nodes`, and returns, all that are joined to `seed` along some axes.
std::vector<int> take_piece(const Grid& grid, NodeSet& nodes, int seed,
                            std::initializer_list<int> axes) {
  std::vector<int> piece{seed};
  nodes[seed] = 0;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    for (const int axis : axes) {
      for (const int next : {piece[i] - grid.stride(axis), piece[i] + grid.stride(axis)}) {
        if (std::exchange(nodes[next], 0) != 0) piece.push_back(next);
      }
    }
  }
  return piece;
}

/// Works down from the top to the middle of the volume, removing small sections that carry
/// nothing. So a mast goes, and a keel, an outrigger or a platform's leg stays.
void unrig(const Grid& grid, NodeSet& dry) {
  const int layer = grid.stride(1);
  std::vector<int> areas(grid.nodes_across());
  for (int node = 0; node < grid.node_count(); ++node) areas[node / layer] += dry[node];
  const double small = spar_section * std::ranges::max(areas);

  NodeSet unseen = dry;
  int to_middle = std::accumulate(areas.begin(), areas.end(), 0) / 2;
  for (int level = grid.nodes_across() - 1; to_middle > 0; to_middle -= areas[level--]) {
    for (int seed = level * layer; seed < (level + 1) * layer; ++seed) {
      if (unseen[seed] == 0) continue;
      const std::vector<int> section = take_piece(grid, unseen, seed, {0, 2});
      const auto carries = [&](int node) { return dry[node + layer] != 0; };
      if (static_cast<double>(section.size()) > small || std::ranges::any_of(section, carries)) {
        continue;
      }
      for (const int node : section) dry[node] = 0;
    }
  }
}

/// Removes what hangs free and is tiny beside the largest piece, such as a yard without its mast.
void drop_specks(const Grid& grid, NodeSet& dry) {
  std::vector<std::vector<int>> pieces;
  std::size_t largest = 0;
  NodeSet unseen = dry;
  for (int seed = 0; seed < grid.node_count(); ++seed) {
    if (unseen[seed] == 0) continue;
    pieces.push_back(take_piece(grid, unseen, seed, {0, 1, 2}));
    largest = math::max(largest, pieces.back().size());
  }
  for (const std::vector<int>& piece : pieces) {
    if (piece.size() * 100 >= largest) continue;
    for (const int node : piece) dry[node] = 0;
  }
}

/// Fills each face of a cell that has just two opposite corners dry, where the skin would pinch.
void fill_pinches(const Grid& grid, NodeSet& dry) {
  for (bool filled = true; filled;) {
    filled = false;
    for (int axis = 0; axis < 3; ++axis) {
      const int u = grid.stride(axis), v = grid.stride((axis + 1) % 3);
      for (int n = 0; n + u + v < grid.node_count(); ++n) {
        if (dry[n] == dry[n + u] || dry[n] != dry[n + u + v] || dry[n + u] != dry[n + v]) continue;
        dry[n] = dry[n + u] = dry[n + v] = dry[n + u + v] = 1;
        filled = true;
      }
    }
  }
}

}  // namespace

Wrapping wrap(const Surface& heap) {
  const Flood flood(heap, cells_across);
  NodeSet dry = dry_nodes(flood);
  const auto rigged = std::ranges::count(dry, 1);
  unrig(flood.grid, dry);
  drop_specks(flood.grid, dry);
  // Any less is only the tip of a bow or the crown of a deck.
  const bool lost_rigging = rigged - std::ranges::count(dry, 1) > rigged / 2000;
  fill_pinches(flood.grid, dry);
  return {contour(flood, dry), lost_rigging};
}

}  // namespace keel
