// Joins a skin's triangles plane by plane. Two points that rounding keeps apart only leave more
// triangles, and never a wrong solid.
#include <algorithm>
#include <cmath>
#include <utility>

#include "water/flooding/skin.h"

namespace keel {
namespace {

/// Each triangle is tried against each plane, so past this many a skin is left as it is.
constexpr std::size_t max_planes = 4096;

bool is_straight(const DVec3& a, const DVec3& b, const DVec3& c, double tolerance) {
  const DVec3 ab = b - a, ac = c - a, normal = cross(ab, ac);
  return dot(normal, normal) <= math::square(tolerance) * math::max(dot(ab, ab), dot(ac, ac));
}

/// For each corner of some triangles, the first that is at the same place.
std::vector<std::uint32_t> welded_corners(const Skin& triangles, double tolerance) {
  std::vector<std::pair<std::array<double, 3>, std::uint32_t>> cells;
  const auto cell = [&](double x) { return std::floor(x / (4 * tolerance) + 0.37); };
  for (const Corners& triangle : triangles) {
    for (const DVec3& p : triangle)
      cells.push_back({{cell(p.x), cell(p.y), cell(p.z)}, std::uint32_t(cells.size())});
  }
  std::ranges::sort(cells);
  std::vector<std::uint32_t> firsts(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool repeat = i > 0 && cells[i].first == cells[i - 1].first;
    firsts[cells[i].second] = repeat ? firsts[cells[i - 1].second] : cells[i].second;
  }
  return firsts;
}

}  // namespace

std::vector<SkinEdge> outline(const Skin& triangles, double tolerance) {
  using Edge = std::pair<std::uint32_t, std::uint32_t>;  // One that ends where it starts is gone.
  const std::vector<std::uint32_t> corners = welded_corners(triangles, tolerance);
  const auto point = [&](std::uint32_t corner) { return triangles[corner / 3][corner % 3]; };
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < corners.size(); ++i)
    edges.emplace_back(corners[i], corners[i - i % 3 + (i + 1) % 3]);
  std::ranges::sort(edges);

  // Makes an edge take in the next one, wherever `joins` says that the two run along one line.
  const auto join_all = [&](const auto& joins) {
    bool changed = false;
    for (auto& [from, to] : edges) {
      for (bool grew = true; grew && from != to;) {
        grew = false;
        for (Edge& next : std::ranges::equal_range(edges, to, {}, &Edge::first)) {
          if (next.first == next.second || !joins(from, to, next.second)) continue;
          to = std::exchange(next.second, next.first);
          changed = grew = true;
          break;
        }
      }
    }
    std::erase_if(edges, [](const Edge& edge) { return edge.first == edge.second; });
    return changed;
  };
  join_all([](std::uint32_t a, std::uint32_t, std::uint32_t c) { return a == c; });
  while (join_all([&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return is_straight(point(a), point(b), point(c), tolerance);
  })) {
  }

  std::vector<SkinEdge> result;
  for (const auto& [from, to] : edges) result.push_back({point(from), point(to)});
  return result;
}

Skin merged(Skin skin, double tolerance) {
  // The largest come first, since their planes are the truest.
  std::vector<std::pair<double, std::uint32_t>> by_size;
  for (std::uint32_t i = 0; i < skin.size(); ++i) {
    if (!is_straight(skin[i][0], skin[i][1], skin[i][2], tolerance))
      by_size.emplace_back(-length(area_vector(skin[i])), i);
  }
  std::ranges::sort(by_size);

  std::vector<HalfSpace> planes;
  std::vector<Skin> faces;
  for (const auto& [size, index] : by_size) {
    const Corners& triangle = skin[index];
    const auto found = std::ranges::find_if(planes, [&](const HalfSpace& plane) {
      return std::ranges::all_of(
          triangle, [&](const DVec3& p) { return math::abs(plane.height(p)) <= tolerance; });
    });
    if (found != planes.end()) {
      faces[found - planes.begin()].push_back(triangle);
      continue;
    }
    if (planes.size() == max_planes) return skin;
    const DVec3 normal = area_vector(triangle) / -size;
    planes.push_back({normal, dot(normal, triangle[0])});
    faces.push_back({triangle});
  }

  skin.clear();
  for (const Skin& face : faces) {
    if (face.size() == 1) {
      skin.push_back(face[0]);
      continue;
    }
    const std::vector<SkinEdge> edges = outline(face, tolerance);
    for (const auto& [from, to] : edges) {
      if (!is_straight(edges[0].from, from, to, tolerance))
        skin.push_back({edges[0].from, from, to});
    }
  }
  return skin;
}

}  // namespace keel
