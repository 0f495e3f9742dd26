#include "geometry/repair/contour.h"

#include <algorithm>

#include "geometry/quadric.h"

namespace keel {
namespace {

/// What is known of the surface within one cell, in grid units from the cell's lowest node.
struct Patch {
  int cell = 0;
  Quadric planes{};
  DVec3 sum{};
  int count = 0;

  DVec3 vertex() const {
    const DVec3 best = planes.lowest(sum / count, 1e-3);
    return math::min(math::max(best, DVec3{}), DVec3{1, 1, 1});
  }
};

/// The crossing nearest the wet end of an edge. A well's top has none, and is taken to lie midway.
Crossing outermost(const std::vector<Crossing>& crossings, int node, int axis, bool starts_inside) {
  const auto here = std::ranges::equal_range(crossings, node, {}, &Crossing::node);
  if (here.empty()) {
    Crossing midway{node, 0.5f};
    midway.normal[axis] = 1;
    return midway;
  }
  return starts_inside ? std::ranges::max(here, {}, &Crossing::fraction)
                       : std::ranges::min(here, {}, &Crossing::fraction);
}

}  // namespace

Surface contour(const Outdoors& flood, const NodeSet& inside) {
  const Grid& grid = flood.grid;
  Surface surface;
  std::vector<Patch> patches;
  std::vector<std::uint32_t> patch_of(grid.node_count(), no_index);
  const auto add_to_cell = [&](int cell, const DVec3& point, const DVec3& normal) {
    if (patch_of[cell] == no_index) {
      patch_of[cell] = static_cast<std::uint32_t>(patches.size());
      patches.push_back({cell});
    }
    Patch& patch = patches[patch_of[cell]];
    const DVec3 local = point - grid.position(cell);
    patch.planes.add_plane(normal, dot(normal, local));
    patch.sum += local;
    ++patch.count;
    return patch_of[cell];
  };

  // Each edge that leaves the set gives a quad, between the four cells round it.
  std::vector<std::array<std::uint32_t, 4>> quads;
  for (int axis = 0; axis < 3; ++axis) {
    const int step = grid.stride(axis);
    const int u = grid.stride((axis + 1) % 3), v = grid.stride((axis + 2) % 3);
    for (int node = 0; node + step < grid.node_count(); ++node) {
      if (inside[node] == inside[node + step]) continue;
      const Crossing crossing = outermost(flood.crossings[axis], node, axis, inside[node] != 0);
      DVec3 point = grid.position(node);
      point[axis] += crossing.fraction;
      const auto corner = [&](int c) { return add_to_cell(c, point, to_double(crossing.normal)); };
      quads.push_back({corner(node - u - v), corner(node - v), corner(node), corner(node - u)});
      if (inside[node] == 0) std::ranges::reverse(quads.back());
    }
  }

  for (const Patch& patch : patches) {
    surface.add(grid.from_grid(grid.position(patch.cell) + patch.vertex()));
  }
  for (auto& quad : quads) {
    // The split that leaves less area is the one that does not fold the quad over a chine.
    const auto area = [&](int i) {
      return length(area_vector(surface.corners({quad[i], quad[(i + 1) % 4], quad[(i + 2) % 4]})));
    };
    if (area(1) + area(3) < area(0) + area(2)) std::ranges::rotate(quad, quad.begin() + 1);
    surface.triangles.push_back({quad[0], quad[1], quad[2]});
    surface.triangles.push_back({quad[0], quad[2], quad[3]});
  }
  return surface;
}

}  // namespace keel
