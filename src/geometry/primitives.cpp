#include "geometry/primitives.h"

#include <cmath>

#include "geometry/limits.h"

namespace keel {
namespace {

using Cells = Vector3<int>;

/// How many cells lie along each edge of a box.
Cells box_cells(const DVec3& size) {
  constexpr double most_triangles = 1.1 * HullOptions{}.triangles;
  const double longest = size[longest_axis(size)];
  for (double cell = math::max(longest_hull_edge, longest / 16);; cell *= 1.05) {
    Cells n;
    for (int axis = 0; axis < 3; ++axis) n[axis] = static_cast<int>(std::ceil(size[axis] / cell));
    if (8 * (n.x * n.y + n.y * n.z + n.z * n.x) <= most_triangles) return n;
  }
}

/// The part of a sphere where x, y and z are positive: a face of an octahedron, with each side
/// cut into `cuts`. Its last `cuts + 1` vertices lie along the equator, from +z to +x.
Surface sphere_octant(double radius, std::uint32_t cuts) {
  // Weighting by sines spaces the vertices evenly along the arcs, where plain weights bunch them.
  std::vector<double> weight(cuts + 1);
  for (std::uint32_t i = 1; i <= cuts; ++i) weight[i] = math::sin(pi / 2 * i / cuts);
  Surface octant;
  for (std::uint32_t row = 0; row <= cuts; ++row) {
    for (std::uint32_t i = 0; i <= row; ++i) {
      const DVec3 direction{weight[i], weight[cuts - row], weight[row - i]};
      const std::uint32_t here = octant.add(normalized(direction) * radius);
      if (i > 0) octant.triangles.push_back({here - 1, here, here - row - 1});
      if (i > 0 && i < row) octant.triangles.push_back({here, here - row, here - row - 1});
    }
  }
  return octant;
}

/// Lifts a sphere's octant by `height`, on a wall of `rows` bands that reaches down to y = 0.
void raise_on_wall(Surface& octant, std::uint32_t cuts, double height, std::uint32_t rows) {
  for (DVec3& vertex : octant.vertices) vertex.y += height;
  for (std::uint32_t row = 1; row <= rows; ++row) {
    for (std::uint32_t i = 0; i <= cuts; ++i) {
      const auto above = static_cast<std::uint32_t>(octant.vertices.size()) - cuts - 1;
      const DVec3 top = octant.vertices[above];
      const std::uint32_t here = octant.add({top.x, height * (rows - row) / rows, top.z});
      if (i == 0) continue;
      const bool rising = (i + row) % 2 == 0;  // Diagonals alternate, so the wall has no twist.
      octant.triangles.push_back({here - 1, here, rising ? above : above - 1});
      octant.triangles.push_back({above, above - 1, rising ? here - 1 : here});
    }
  }
}

}  // namespace

SolidProperties solid_of(const Box& box) {
  const DVec3 s = to_double(box.size);
  const Symmetric3<double> corner = point_inertia(s);
  return {s.x * s.y * s.z, {}, {corner.xx / 12, corner.yy / 12, corner.zz / 12}};
}

SolidProperties solid_of(const Capsule& capsule) {
  const double r = capsule.radius, h = capsule.length;
  const double tube = pi * r * r * h, caps = 4 * pi / 3 * r * r * r, volume = tube + caps;
  const double along = (tube / 2 + caps * 0.4) * r * r / volume;
  const double across =
      (tube * (r * r / 4 + h * h / 12) + caps * (0.4 * r * r + h * h / 4 + 3 * h * r / 8)) / volume;
  return {volume, {}, {across, along, across}};
}

Surface hull_of(const Box& box) {
  const DVec3 size = to_double(box.size);
  const Cells n = box_cells(size);
  Surface hull;
  std::vector<std::uint32_t> lattice((n.x + 1) * (n.y + 1) * (n.z + 1), no_index);
  const auto vertex_at = [&](const Cells& at) {
    std::uint32_t& vertex = lattice[(at.x * (n.y + 1) + at.y) * (n.z + 1) + at.z];
    if (vertex == no_index) {
      DVec3 point;
      for (int k = 0; k < 3; ++k) point[k] = size[k] * (2 * at[k] - n[k]) / (2 * n[k]);
      vertex = hull.add(point);
    }
    return vertex;
  };

  std::vector<std::uint32_t> cell;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2, side = face % 2;
    const int u = (axis + 2 - side) % 3, v = (axis + 1 + side) % 3;  // u × v points outward.
    const auto corner = [&](int i, int j) {
      Cells at;
      at[axis] = side * n[axis];
      at[u] = i;
      at[v] = j;
      return vertex_at(at);
    };
    for (int i = 0; i < n[u]; ++i) {
      for (int j = 0; j < n[v]; ++j) {
        cell = {corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)};
        add_fan(hull, cell);
      }
    }
  }
  return hull;
}

Surface hull_of(const Capsule& capsule) {
  // 200 triangles for a sphere; a longer capsule moves more of about as many to its wall.
  const bool round = capsule.length <= min_thickness_ratio * capsule.radius;
  const bool slender = capsule.length > 4 * capsule.radius;
  const std::uint32_t cuts = round ? 5 : slender ? 3 : 4;
  Surface hull = sphere_octant(capsule.radius, cuts);
  if (!round) raise_on_wall(hull, cuts, capsule.length / 2.0, slender ? 3 : 1);
  for (int axis = 0; axis < 3; ++axis) add_mirror_image(hull, axis);

  const double volume = solid_of(capsule).volume;
  if (round) {
    scale_to_volume(hull, volume, {});
  } else {
    // The facets cut into the girth and not the length, so the girth makes up for them.
    const double girth = square_root(volume / volume_of(hull));
    for (DVec3& v : hull.vertices) v = {v.x * girth, v.y, v.z * girth};
  }
  return hull;
}

}  // namespace keel
