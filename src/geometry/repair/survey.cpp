#include "geometry/repair/survey.h"

#include "geometry/repair/flood.h"

namespace keel {
namespace {

constexpr int survey_cells = 47;

/// Shares of the volume below which a flaw does less harm than resampling the mesh would.
constexpr double harmless_overlap = 0.001;
constexpr double harmless_hollow = 0.01;

/// How many times a closed surface wraps round each node.
std::vector<int> winding_numbers(const Grid& grid, const Surface& closed) {
  std::vector<int> winding(grid.node_count());
  const int up = grid.stride(1);
  for (const Crossing& crossing : crossings_along(1, grid, closed)) {
    winding[crossing.node + up] += crossing.normal.y < 0 ? 1 : -1;
  }
  for (int node = up; node < grid.node_count(); ++node) winding[node] += winding[node - up];
  return winding;
}

}  // namespace

Survey survey(const Surface& closed, const Surface& whole) {
  const Outdoors flood(whole, survey_cells);
  const std::vector<int> winding = winding_numbers(flood.grid, closed);
  int once = 0, otherwise = 0, well = 0, chamber = 0;
  for (std::size_t node = 0; node < winding.size(); ++node) {
    if (winding[node] != 0) {
      ++(winding[node] == 1 ? once : otherwise);
    } else if (flood.cells[node] == Voxel::well) {
      ++well;
    } else if (flood.cells[node] == Voxel::sealed) {
      ++chamber;
    }
  }
  return {otherwise > harmless_overlap * once, well > harmless_hollow * once,
          chamber > harmless_hollow * once};
}

}  // namespace keel
