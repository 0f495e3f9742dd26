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

NodeSet dry_nodes(const Outdoors& flood) {
  NodeSet dry(flood.grid.node_count(), 1);
  for (const int step : flood.grid.corner_steps()) {
    for (int cell = 0; cell + step < flood.grid.node_count(); ++cell) {
      if (flood.cells[cell] == Voxel::sea) dry[cell + step] = 0;
    }
  }
  return dry;
}

using Piece = std::vector<int>;

/// The groups of nodes that are joined along some axes, lowest first.
std::vector<Piece> pieces_of(const Grid& grid, NodeSet nodes, std::initializer_list<int> axes) {
  std::vector<Piece> pieces;
  for (int seed = 0; seed < grid.node_count(); ++seed) {
    if (std::exchange(nodes[seed], 0) == 0) continue;
    Piece& piece = pieces.emplace_back(1, seed);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      for (const int axis : axes) {
        for (const int next : {piece[i] - grid.stride(axis), piece[i] + grid.stride(axis)}) {
          if (std::exchange(nodes[next], 0) != 0) piece.push_back(next);
        }
      }
    }
  }
  return pieces;
}

void assign(NodeSet& nodes, const Piece& piece, std::uint8_t value) {
  for (const int node : piece) nodes[node] = value;
}

/// The small level sections in the upper half of the volume that carry nothing larger. So a mast
/// is among them, and a keel, an outrigger or a platform's leg is not.
NodeSet peaks_of(const Grid& grid, const NodeSet& dry) {
  const int layer = grid.stride(1);
  std::vector<int> areas(grid.nodes_across());
  for (int node = 0; node < grid.node_count(); ++node) areas[node / layer] += dry[node];
  const double small = spar_section * std::ranges::max(areas);

  NodeSet peaks(dry.size());
  const auto carries = [&](int node) { return dry[node + layer] > peaks[node + layer]; };
  const std::vector<Piece> sections = pieces_of(grid, dry, {0, 2});
  int to_middle = std::accumulate(areas.begin(), areas.end(), 0) / 2;
  for (auto section = sections.rbegin(); to_middle > 0; ++section) {
    const auto area = static_cast<int>(section->size());
    if (area <= small && std::ranges::none_of(*section, carries)) assign(peaks, *section, 1);
    to_middle -= area;
  }
  return peaks;
}

/// Removes the peaks that are taller than they are wide, which spares the crown of a deck.
void unrig(const Grid& grid, NodeSet& dry) {
  for (const Piece& peak : pieces_of(grid, peaks_of(grid, dry), {0, 1, 2})) {
    const std::size_t height =
        grid.coordinate(std::ranges::max(peak), 1) - grid.coordinate(peak.front(), 1) + 1;
    if (height * height * height > peak.size()) assign(dry, peak, 0);
  }
}

/// Removes what hangs free and is tiny beside the largest piece, such as a yard without its mast.
void drop_specks(const Grid& grid, NodeSet& dry) {
  const std::vector<Piece> pieces = pieces_of(grid, dry, {0, 1, 2});
  std::size_t largest = 0;
  for (const Piece& piece : pieces) largest = math::max(largest, piece.size());
  for (const Piece& piece : pieces) {
    if (piece.size() * 100 < largest) assign(dry, piece, 0);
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
  const Outdoors flood(heap, cells_across);
  NodeSet dry = dry_nodes(flood);
  const auto rigged = std::ranges::count(dry, 1);
  unrig(flood.grid, dry);
  drop_specks(flood.grid, dry);
  // Any less is only the noise of sampling.
  const bool lost_rigging = rigged - std::ranges::count(dry, 1) > rigged / 2000;
  fill_pinches(flood.grid, dry);
  return {contour(flood, dry), lost_rigging};
}

}  // namespace keel
