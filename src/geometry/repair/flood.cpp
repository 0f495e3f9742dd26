#include "geometry/repair/flood.h"

namespace keel {
namespace {

void raise_sea(const Grid& grid, std::vector<Voxel>& cells) {
  // A step off the side of a layer lands in the margin of another row or layer, which is open sea
  // as well, so only the ends of the array need checking.
  const int layer = grid.stride(1);
  std::vector<std::vector<int>> waiting(grid.nodes_across());
  waiting[0].push_back(0);
  cells[0] = Voxel::sea;
  for (int level = 0; level < grid.nodes_across(); ++level) {
    while (!waiting[level].empty()) {
      const int cell = waiting[level].back();
      waiting[level].pop_back();
      for (const int step : {1, -1, grid.stride(2), -grid.stride(2), layer, -layer}) {
        const int next = cell + step;
        if (next < 0 || next >= grid.node_count() || cells[next] != Voxel::sealed) continue;
        cells[next] = next < level * layer ? Voxel::well : Voxel::sea;
        waiting[next < (level + 1) * layer ? level : level + 1].push_back(next);
      }
    }
  }
}

/// A well fills only to the lowest point of its gunwale. This carries it on up wherever there is
/// still a side to port and to starboard, so that its top follows the sheer.
void follow_sheer(const Grid& grid, std::vector<Voxel>& cells) {
  const int across = grid.stride(grid.beam_axis()), down = -grid.stride(1);
  for (int wall = -down; wall < grid.node_count(); ++wall) {
    if (cells[wall] != Voxel::wall) continue;
    bool over_well = false;
    int end = wall + across;
    for (; cells[end] == Voxel::sea && cells[end + down] != Voxel::sea; end += across) {
      over_well = over_well || cells[end + down] == Voxel::well;
    }
    if (!over_well || cells[end] != Voxel::wall) continue;
    for (int cell = wall + across; cell < end; cell += across) cells[cell] = Voxel::well;
  }
}

}  // namespace

Outdoors::Outdoors(const Surface& surface, int cells_across)
    : grid(bounds_of(surface), cells_across), cells(grid.node_count(), Voxel::sealed) {
  for (int axis = 0; axis < 3; ++axis) {
    crossings[axis] = crossings_along(axis, grid, surface);
    const int u = grid.stride((axis + 1) % 3), v = grid.stride((axis + 2) % 3);
    for (const Crossing& crossing : crossings[axis]) {
      for (const int back : {0, u, v, u + v}) cells[crossing.node - back] = Voxel::wall;
    }
  }
  raise_sea(grid, cells);
  follow_sheer(grid, cells);
}

}  // namespace keel
