#include "geometry/hull/symmetry.h"

#include <algorithm>
#include <map>

#include "geometry/grid.h"

namespace keel {
namespace {

/// The share of its volume by which a solid may differ from its image, and count as symmetric.
/// It allows for warped quads that are split the same way on both sides.
constexpr double asymmetry = 0.004;

/// A vertex nearer than this share of the solid's width to a mirror is on it.
constexpr double mirror_thickness = 1e-4;

/// Sends lines through a surface, and compares where each pierces it with the mirrored places.
double mismatched_share(const Surface& surface, int axis, double mirror) {
  const Grid grid(bounds_of(surface), 47);
  DVec3 point{};
  point[axis] = mirror;
  const double middle = grid.to_grid(point)[axis];

  std::map<int, std::vector<double>> lines;
  for (const Crossing& crossing : crossings_along(axis, grid, surface)) {
    const int steps = grid.coordinate(crossing.node, axis);
    const double place = steps + double{crossing.fraction} - middle;
    std::vector<double>& line = lines[crossing.node - steps * grid.stride(axis)];
    line.push_back(place);
  }
  double inside = 0, mismatched = 0;
  const auto add_spans = [](std::vector<double>& places, double& sum) {
    std::ranges::sort(places);
    for (std::size_t i = 1; i < places.size(); i += 2) sum += places[i] - places[i - 1];
  };
  for (auto& [start, places] : lines) {
    add_spans(places, inside);
    // With the images among them, every second span is inside one solid and not the other.
    for (std::size_t i = places.size(); i-- > 0;) places.push_back(-places[i]);
    add_spans(places, mismatched);
  }
  return inside > 0 ? mismatched / (2 * inside) : 1;
}

}  // namespace

std::optional<double> find_mirror(const Surface& surface, const DVec3& centroid, int axis) {
  // The centroid carries the noise of the triangulation, so an exact place near it is preferred.
  const Bounds bounds = bounds_of(surface);
  double mirror = centroid[axis];
  for (const double exact : {bounds.center()[axis], 0.0}) {
    if (math::abs(exact - centroid[axis]) < bounds.size()[axis] * asymmetry / 4) mirror = exact;
  }
  if (mismatched_share(surface, axis, mirror) > asymmetry) return std::nullopt;
  return mirror;
}

Surface positive_half(const Surface& surface, int axis) {
  Surface half{.vertices = surface.vertices};
  const double thickness = mirror_thickness * bounds_of(surface).size()[axis];
  for (DVec3& vertex : half.vertices) {
    if (math::abs(vertex[axis]) < thickness) vertex[axis] = 0;
  }
  const auto height = [&](std::uint32_t vertex) { return half.vertices[vertex][axis]; };
  std::map<std::uint64_t, std::uint32_t> cuts;
  const auto cut = [&](std::uint32_t a, std::uint32_t b) {
    const auto [found, is_new] = cuts.try_emplace(edge_key(a, b));
    if (is_new) {
      const double share = height(a) / (height(a) - height(b));
      DVec3 point = half.vertices[a] + (half.vertices[b] - half.vertices[a]) * share;
      point[axis] = 0;
      found->second = half.add(point);
    }
    return found->second;
  };

  std::vector<std::uint32_t> kept;
  for (const Triangle& t : surface.triangles) {
    if (height(t[0]) <= 0 && height(t[1]) <= 0 && height(t[2]) <= 0) continue;
    kept.clear();
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t a = t[i], b = t[(i + 1) % 3];
      if (height(a) >= 0) kept.push_back(a);
      if (height(a) * height(b) < 0) kept.push_back(cut(a, b));
    }
    for (std::size_t i = 2; i < kept.size(); ++i) {
      half.triangles.push_back({kept[0], kept[i - 1], kept[i]});
    }
  }
  drop_unused_vertices(half);
  return half;
}

Surface whole_of(Surface sector, const Mirrors& mirrors) {
  for (const int axis : mirrors) add_mirror_image(sector, axis);
  return sector;
}

}  // namespace keel
