// The triangle surface that geometry works on, and its plainest measures.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/scalar_math.h"
#include "keel/mesh.h"
#include "keel/shape.h"

namespace keel {

inline constexpr std::uint32_t no_index = ~std::uint32_t{0};

/// The positions of a triangle's vertices.
using Corners = std::array<DVec3, 3>;

/// A Mesh in doubles.
struct Surface {
  std::vector<DVec3> vertices{};
  std::vector<Triangle> triangles{};

  Corners corners(const Triangle& t) const {
    return {vertices[t[0]], vertices[t[1]], vertices[t[2]]};
  }
  /// Returns the new vertex's index.
  std::uint32_t add(const DVec3& vertex) {
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
  }
};

/// A box along the axes; empty until it has been given a point.
struct Bounds {
  DVec3 low{1e300, 1e300, 1e300};
  DVec3 high{-1e300, -1e300, -1e300};

  void include(const DVec3& point) {
    low = math::min(low, point);
    high = math::max(high, point);
  }
  DVec3 size() const { return high - low; }
  DVec3 center() const { return (low + high) * 0.5; }
  /// Whether the two overlap, or come within `gap` on every axis.
  bool meets(const Bounds& other, double gap) const {
    const DVec3 apart = math::max(low, other.low) - math::min(high, other.high);
    return apart.x <= gap && apart.y <= gap && apart.z <= gap;
  }
  /// The shorter horizontal axis.
  int beam_axis() const { return size().z < size().x ? 2 : 0; }
};

/// The outward normal, as long as the triangle's area.
inline DVec3 area_vector(const Corners& c) { return cross(c[1] - c[0], c[2] - c[0]) * 0.5; }

/// The signed volume between a triangle and a point, which is positive behind it.
inline double cone_volume(const Corners& c, const DVec3& apex) {
  return dot(area_vector(c), c[0] - apex) / 3;
}

/// Whether a triangle names one vertex twice.
inline bool is_collapsed(const Triangle& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; }

inline int longest_axis(const DVec3& size) {
  return size.z >= size.x && size.z >= size.y ? 2 : size.x >= size.y ? 0 : 1;
}

/// Names an edge whichever way it runs.
inline std::uint64_t edge_key(std::uint32_t a, std::uint32_t b) {
  return std::uint64_t{math::min(a, b)} << 32 | math::max(a, b);
}

/// 0, 1, 2 and so on.
std::vector<std::uint32_t> indices_below(std::size_t count);

Surface to_surface(const Mesh& mesh);
Mesh to_mesh(const Surface& surface);

Bounds bounds_of(const Surface& surface);
/// The least and the greatest of dot(vertex, direction).
std::array<double, 2> extent_along(const Surface& surface, const DVec3& direction);
double area_of(const Surface& surface);
/// Of a closed surface.
double volume_of(const Surface& surface);
/// Of a closed surface that holds some volume.
SolidProperties solid_of(const Surface& surface);

/// Joins each side of a loop of vertices to a new vertex at their mean.
void add_fan(Surface& surface, const std::vector<std::uint32_t>& loop);

void translate(Surface& surface, const DVec3& offset);
void append(Surface& surface, const Surface& other);
void drop_unused_vertices(Surface& surface);

/// Scales a closed surface about a point, until it holds `volume`.
void scale_to_volume(Surface& surface, double volume, const DVec3& about);

/// Adds the reflection in the plane through the origin normal to `axis`. The two halves share the
/// vertices that lie exactly in that plane.
void add_mirror_image(Surface& surface, int axis);

}  // namespace keel
