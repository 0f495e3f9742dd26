// Finds the rim of an open compartment: the outline of its faces that look up.
#include <algorithm>
#include <cmath>

#include "water/flooding/interior.h"

namespace keel {
namespace {

/// Each costs a reading of the sea in every step.
constexpr std::size_t max_rim_points = 32;

void join(RimPoint& point, const RimPoint& other) {
  point.outward += other.outward;
  point.length += other.length;
}

/// Keeps points that are far apart, and gives each other's length to the nearest of them.
std::vector<RimPoint> thinned(const std::vector<RimPoint>& points) {
  std::vector<RimPoint> kept;
  std::vector<float> distances(points.size(), 1e30f);
  std::vector<std::size_t> nearest(points.size());
  while (kept.size() < max_rim_points) {
    const Vec3 place = points[std::ranges::max_element(distances) - distances.begin()].position;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float distance = length(points[i].position - place);
      if (distance >= distances[i]) continue;
      distances[i] = distance;
      nearest[i] = kept.size();
    }
    kept.push_back({place, {}, 0});
  }
  for (std::size_t i = 0; i < points.size(); ++i) join(kept[nearest[i]], points[i]);
  return kept;
}

}  // namespace

bool is_on_top(const Corners& triangle, const Skin& skin, double tolerance) {
  const DVec3 normal = normalized(area_vector(triangle));
  if (!(math::abs(normal.y) > 0.7)) return false;
  // Part of a fan may be turned over, so it is the whole face that must look up.
  double upward = 0;
  for (const Corners& other : skin) {
    const auto in_plane = [&](const DVec3& p) {
      return math::abs(dot(p - triangle[0], normal)) <= 8 * tolerance;
    };
    if (std::ranges::all_of(other, in_plane)) upward += area_vector(other).y;
  }
  return upward > 0;
}

std::vector<RimPoint> find_rim(const Skin& skin, float& top_area) {
  const Bounds bounds = bounds_of(skin);
  Skin top;
  double area = 0;
  for (const Corners& triangle : skin) {
    if (!is_on_top(triangle, skin, tolerance_for(bounds))) continue;
    top.push_back(triangle);
    area += area_vector(triangle).y;
  }
  top_area = static_cast<float>(area);

  const std::vector<SkinEdge> edges = outline(top, tolerance_for(bounds));
  double perimeter = 0;
  for (const auto& [from, to] : edges) perimeter += length(to - from);
  std::vector<RimPoint> points;
  for (const auto& [from, to] : edges) {
    const double size = length(to - from);
    const int pieces = static_cast<int>(std::ceil(size / (perimeter / 8.5)));
    const DVec3 piece = (to - from) / pieces;
    for (int i = 0; i <= pieces; ++i) {
      const double share = i == 0 || i == pieces ? 0.5 : 1;
      const RimPoint point{to_float(i == pieces ? to : from + piece * i),
                           to_float(cross(piece, DVec3{0, share, 0})),
                           static_cast<float>(size / pieces * share)};
      const auto same = std::ranges::find(points, point.position, &RimPoint::position);
      if (same == points.end()) {
        points.push_back(point);
      } else {
        join(*same, point);
      }
    }
  }
  if (points.size() > max_rim_points) points = thinned(points);
  for (RimPoint& point : points) point.outward = point.outward / (length(point.outward) + 1e-30f);
  return area > 0 ? points : std::vector<RimPoint>{};
}

}  // namespace keel
