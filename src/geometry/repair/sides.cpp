#include "geometry/repair/sides.h"

#include <algorithm>
#include <utility>

namespace keel {

std::vector<std::uint32_t> twin_sides(const Surface& surface) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> edges(3 * surface.triangles.size());
  for (std::uint32_t side = 0; side < edges.size(); ++side) {
    edges[side] = {edge_key(side_start(surface, side), side_end(surface, side)), side};
  }
  std::ranges::stable_sort(edges, {}, [](const auto& edge) { return edge.first; });

  std::vector<std::uint32_t> twins(edges.size(), crowded_side);
  for (std::size_t first = 0, last = 0; first < edges.size(); first = last) {
    while (last < edges.size() && edges[last].first == edges[first].first) ++last;
    const std::uint32_t a = edges[first].second, b = edges[last - 1].second;
    if (last - first == 1) twins[a] = open_side;
    if (last - first == 2) {
      twins[a] = b;
      twins[b] = a;
    }
  }
  return twins;
}

std::vector<std::uint32_t> open_sides(const Surface& surface) {
  const std::vector<std::uint32_t> twins = twin_sides(surface);
  std::vector<std::uint32_t> sides = indices_below(twins.size());
  std::erase_if(sides, [&](std::uint32_t side) { return twins[side] != open_side; });
  return sides;
}

}  // namespace keel
