#include "geometry/grid.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "keel/error.h"

namespace keel {
namespace {

/// Crossings for each line, on average. It bounds the memory that a corrupt mesh can take.
constexpr std::size_t most_layers = 300;

/// Which side of the edge from a to b the origin is on, given twice the area that the three span.
/// A tie goes as if the origin were nudged, which both triangles on the edge will agree about.
bool is_left_of(double area, const DVec3& a, const DVec3& b) {
  if (area != 0) return area > 0;
  return a.y != b.y ? a.y > b.y : b.x > a.x;
}

}  // namespace

Grid::Grid(const Bounds& bounds, int cells)
    : nodes_(cells + 2 + 2 * margin),
      beam_axis_(bounds.beam_axis()),
      center_(bounds.center()),
      cell_size_(bounds.size() / cells) {}

std::array<int, 8> Grid::corner_steps() const {
  const int x = stride(0), y = stride(1), z = stride(2);
  return {0, x, z, x + z, y, y + x, y + z, y + x + z};
}

DVec3 Grid::to_grid(const DVec3& point) const {
  DVec3 result = point - center_;
  for (int k = 0; k < 3; ++k) result[k] = result[k] / cell_size_[k] + (nodes_ - 1) / 2.0;
  return result;
}

DVec3 Grid::from_grid(const DVec3& point) const {
  DVec3 result = center_;
  for (int k = 0; k < 3; ++k) result[k] += (point[k] - (nodes_ - 1) / 2.0) * cell_size_[k];
  return result;
}

DVec3 Grid::position(int node) const {
  DVec3 result;
  for (int k = 0; k < 3; ++k) result[k] = coordinate(node, k);
  return result;
}

std::vector<Crossing> crossings_along(int axis, const Grid& grid, const Surface& surface) {
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  std::vector<DVec3> points = surface.vertices;
  for (DVec3& point : points) point = grid.to_grid(point);

  std::vector<Crossing> crossings;
  for (const Triangle& t : surface.triangles) {
    const Corners corners{points[t[0]], points[t[1]], points[t[2]]};
    const DVec3 normal = area_vector(corners);
    if (normal[axis] == 0) continue;
    const DVec3 low = math::min(corners[0], math::min(corners[1], corners[2]));
    const DVec3 high = math::max(corners[0], math::max(corners[1], corners[2]));
    for (auto i = static_cast<int>(std::ceil(low[u])); i <= high[u]; ++i) {
      for (auto j = static_cast<int>(std::ceil(low[v])); j <= high[v]; ++j) {
        // Seen down the line, which is at the origin.
        const auto seen = [&](const DVec3& p) { return DVec3{p[u] - i, p[v] - j, p[axis]}; };
        const DVec3 a = seen(corners[0]), b = seen(corners[1]), c = seen(corners[2]);
        const double wa = cross(b, c).z, wb = cross(c, a).z, wc = cross(a, b).z;
        const bool side = is_left_of(wa, b, c);
        if (is_left_of(wb, c, a) != side || is_left_of(wc, a, b) != side) continue;
        if (wa + wb + wc == 0) continue;
        const double depth = (wa * a.z + wb * b.z + wc * c.z) / (wa + wb + wc);
        const auto k = static_cast<int>(depth);
        crossings.push_back({i * grid.stride(u) + j * grid.stride(v) + k * grid.stride(axis),
                             static_cast<float>(depth - k), to_float(normalized(normal))});
      }
    }
    if (crossings.size() > most_layers * math::square<std::size_t>(grid.nodes_across())) {
      throw Error("mesh is too tangled: over " + std::to_string(most_layers) +
                  " surfaces lie one behind another");
    }
  }
  std::ranges::stable_sort(crossings, {}, &Crossing::node);
  return crossings;
}

}  // namespace keel
