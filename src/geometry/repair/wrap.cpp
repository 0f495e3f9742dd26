#include "geometry/repair/wrap.h"

#include <algorithm>
#include <numeric>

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

/// Takes out of `nodes`, and returns, all that are joined to `seed` within its layer.
std::vector<int> take_section(const Grid& grid, NodeSet& nodes, int seed) {
  std::vector<int> section{seed};
  nodes[seed] = 0;
  for (std::size_t i = 0; i < section.size(); ++i) {
    for (const int step : {1, -1, grid.stride(2), -grid.stride(2)}) {
      const int next = section[i] + step;
      if (nodes[next] == 0) continue;
      nodes[next] = 0;
      section.push_back(next);
    }
  }
  return section;
}

/// Works down from the top to the middle of the volume, removing small sections that carry
/// nothing. So a mast goes, and a keel, an outrigger or a platform's leg stays. Returns how many
/// nodes went.
std::size_t unrig(const Grid& grid, NodeSet& dry) {
  const int layer = grid.stride(1);
  std::vector<int> areas(grid.nodes_across());
  for (int node = 0; node < grid.node_count(); ++node) areas[node / layer] += dry[node];
  const double small = spar_section * std::ranges::max(areas);

  std::size_t removed = 0;
  NodeSet unseen = dry;
  int to_middle = std::accumulate(areas.begin(), areas.end(), 0) / 2;
  for (int level = grid.nodes_across() - 1; to_middle > 0; to_middle -= areas[level--]) {
    for (int seed = level * layer; seed < (level + 1) * layer; ++seed) {
      if (unseen[seed] == 0) continue;
      const std::vector<int> section = take_section(grid, unseen, seed);
      const auto carries = [&](int node) { return dry[node + layer] != 0; };
      if (static_cast<double>(section.size()) > small || std::ranges::any_of(section, carries)) {
        continue;
      }
      for (const int node : section) dry[node] = 0;
      removed += section.size();
    }
  }
  return removed;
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
  const std::size_t removed = unrig(flood.grid, dry);
  fill_pinches(flood.grid, dry);
  // Less than this is only the tip of a bow or the crown of a deck.
  const auto noticeable = static_cast<std::size_t>(std::ranges::count(dry, 1) / 2000);
  return {contour(flood, dry), removed > noticeable};
}

}  // namespace keel
