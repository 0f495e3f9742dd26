#include "geometry/repair/weld.h"

#include <algorithm>
#include <utility>

namespace keel {
namespace {

/// For each item, the index of the first that has the same key.
template <class Key>
std::vector<std::uint32_t> first_alike(const std::vector<Key>& keys) {
  std::vector<std::pair<Key, std::uint32_t>> sorted(keys.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) sorted[i] = {keys[i], i};
  std::sort(sorted.begin(), sorted.end());
  std::vector<std::uint32_t> first(keys.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const bool repeats = i > 0 && sorted[i].first == sorted[i - 1].first;
    first[sorted[i].second] = repeats ? first[sorted[i - 1].second] : sorted[i].second;
  }
  return first;
}

}  // namespace

void weld(Surface& surface, std::vector<std::uint32_t> loose, double tolerance) {
  // Vertices merge when they share a cell. A close pair can straddle a cell wall on each of three
  // axes, so of four staggered grids at least one holds it whole.
  const Bounds bounds = bounds_of(surface);
  constexpr double cells_across = 1 << 20;  // So that three cell numbers fit in one key.
  const double cell = math::max(4 * tolerance, length(bounds.size()) / cells_across);
  std::vector<std::uint32_t> merged = indices_below(surface.vertices.size());
  for (const double stagger : {0.125, 0.375, 0.625, 0.875}) {
    std::vector<std::uint64_t> keys;
    keys.reserve(loose.size());
    for (const std::uint32_t vertex : loose) {
      const DVec3 at = (surface.vertices[vertex] - bounds.low) / cell;
      const auto index = [&](double x) { return static_cast<std::uint64_t>(x + stagger); };
      keys.push_back(index(at.x) << 42 | index(at.y) << 21 | index(at.z));
    }
    const std::vector<std::uint32_t> first = first_alike(keys);
    for (std::size_t i = 0; i < loose.size(); ++i) merged[loose[i]] = loose[first[i]];
    std::erase_if(loose, [&](std::uint32_t vertex) { return merged[vertex] != vertex; });
    for (Triangle& t : surface.triangles) t = {merged[t[0]], merged[t[1]], merged[t[2]]};
  }
  std::erase_if(surface.triangles, is_collapsed);
}

std::size_t drop_duplicate_triangles(Surface& surface) {
  std::vector<Triangle> keys = surface.triangles;
  for (Triangle& key : keys) std::ranges::sort(key);
  const std::vector<std::uint32_t> first = first_alike(keys);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] == i) surface.triangles[kept++] = surface.triangles[i];
  }
  surface.triangles.resize(kept);
  return first.size() - kept;
}

}  // namespace keel
