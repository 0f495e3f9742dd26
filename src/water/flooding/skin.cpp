#include "water/flooding/skin.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace keel {
namespace {

void clip_triangle(const Corners& triangle, const HalfSpace& side, double tolerance,
                   std::optional<DVec3>& apex, Skin& kept) {
  const double heights[3] = {side.height(triangle[0]), side.height(triangle[1]),
                             side.height(triangle[2])};
  // A face that lies in the plane goes, since the cap takes its place.
  const auto inside = [&](int corner) { return heights[corner] < -tolerance; };
  const int count = int{inside(0)} + int{inside(1)} + int{inside(2)};
  if (count == 0) return;
  if (count == 3) return kept.push_back(triangle);

  int a = 0;  // The corner on its own side of the plane.
  while (inside(a) != (count == 1)) ++a;
  const int b = (a + 1) % 3, c = (a + 2) % 3;
  const auto cut = [&](int in, int out) {
    if (heights[out] <= tolerance) return triangle[out];
    return triangle[in] +
           (triangle[out] - triangle[in]) * (heights[in] / (heights[in] - heights[out]));
  };
  const DVec3 leaves = count == 1 ? cut(a, b) : cut(c, a);
  const DVec3 returns = count == 1 ? cut(a, c) : cut(b, a);
  const auto keep = [&](const DVec3& p, const DVec3& q, const DVec3& r) {
    if (p != q && q != r && r != p) kept.push_back({p, q, r});
  };
  if (count == 1) {
    keep(triangle[a], leaves, returns);
  } else {
    keep(returns, triangle[b], triangle[c]);
    keep(returns, triangle[c], leaves);
  }
  if (!apex) apex = leaves;
  keep(*apex, returns, leaves);
}

DVec3 nearest_on_edge(const DVec3& a, const DVec3& b, const DVec3& point) {
  const DVec3 along = b - a;
  return a + along * math::clamp(dot(point - a, along) / (dot(along, along) + 1e-300), 0.0, 1.0);
}

}  // namespace

Skin box_skin(const Bounds& box) {
  Skin skin;
  for (int axis = 0; axis < 3; ++axis) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (const auto& [corner, across] :
         {std::pair(box.low, box.high), std::pair(box.high, box.low)}) {
      DVec3 first = corner, second = corner, opposite = across;
      first[u] = across[u];
      second[v] = across[v];
      opposite[axis] = corner[axis];
      if (corner == box.low) std::swap(first, second);
      skin.insert(skin.end(), {{corner, first, opposite}, {corner, opposite, second}});
    }
  }
  return skin;
}

Skin skin_of(const Surface& surface) {
  Skin skin;
  skin.reserve(surface.triangles.size());
  for (const Triangle& triangle : surface.triangles) skin.push_back(surface.corners(triangle));
  return skin;
}

Surface surface_of(const Skin& skin) {
  Surface surface;
  for (const auto& [a, b, c] : skin)
    surface.triangles.push_back({surface.add(a), surface.add(b), surface.add(c)});
  return surface;
}

Bounds bounds_of(const Skin& skin) {
  Bounds bounds;
  for (const Corners& triangle : skin) {
    for (const DVec3& corner : triangle) bounds.include(corner);
  }
  return bounds;
}

double volume_of(const Skin& skin) {
  double volume = 0;
  for (const Corners& triangle : skin) volume += cone_volume(triangle, skin[0][0]);
  return volume;
}

Skin clipped(Skin skin, std::span<const HalfSpace> region, double tolerance) {
  Skin kept;
  for (const HalfSpace& side : region) {
    const auto reaches_out = [&](const Corners& triangle) {
      return std::ranges::any_of(triangle,
                                 [&](const DVec3& p) { return side.height(p) > tolerance; });
    };
    if (std::ranges::none_of(skin, reaches_out)) continue;
    kept.clear();
    std::optional<DVec3> apex;
    for (const Corners& triangle : skin) clip_triangle(triangle, side, tolerance, apex, kept);
    skin.swap(kept);
  }
  return skin;
}

int ray_crossing(const Corners& triangle, const DVec3& point) {
  // Along no axis or diagonal, so that it does not graze the edges of plain shapes.
  constexpr DVec3 ray{0.3187340921, 0.8410973305, 0.4369514277};
  const DVec3 a = triangle[0] - point, b = triangle[1] - point, c = triangle[2] - point;
  const DVec3 bc = cross(b, c);
  const double u = dot(ray, bc), v = dot(ray, cross(c, a)), w = dot(ray, cross(a, b));
  if (u > 0 && v > 0 && w > 0) return dot(a, bc) > 0 ? 1 : 0;
  return u < 0 && v < 0 && w < 0 && dot(a, bc) < 0 ? -1 : 0;
}

DVec3 nearest_on(const Corners& triangle, const DVec3& point) {
  const DVec3 normal = area_vector(triangle);
  DVec3 nearest = triangle[0];
  bool over_face = true;
  for (int i = 0; i < 3; ++i) {
    const DVec3 &a = triangle[i], &b = triangle[(i + 1) % 3];
    if (dot(cross(b - a, point - a), normal) > 0) continue;
    over_face = false;
    const DVec3 on_edge = nearest_on_edge(a, b, point);
    if (dot(on_edge - point, on_edge - point) < dot(nearest - point, nearest - point))
      nearest = on_edge;
  }
  if (!over_face) return nearest;
  return point - normal * (dot(point - triangle[0], normal) / dot(normal, normal));
}

}  // namespace keel
