#include "geometry/refine.h"

#include <unordered_map>

namespace keel {
namespace {

struct Side {
  int first_corner = 0;
  double length = 0;
};

Side longest_side(const Corners& c) {
  Side longest;
  for (int i = 0; i < 3; ++i) {
    const double side = length(c[(i + 1) % 3] - c[i]);
    if (side > longest.length) longest = {i, side};
  }
  return longest;
}

/// Both triangles on an edge judge it by its length alone, so they agree and no crack opens.
Surface with_edges_under(const Surface& surface, double limit) {
  Surface fine{.vertices = surface.vertices};
  std::unordered_map<std::uint64_t, std::uint32_t> midpoints;
  std::vector<Triangle> waiting(surface.triangles.rbegin(), surface.triangles.rend());
  while (!waiting.empty()) {
    const Triangle t = waiting.back();
    waiting.pop_back();
    const auto [i, side] = longest_side(fine.corners(t));
    if (side <= limit) {
      fine.triangles.push_back(t);
      continue;
    }
    const std::uint32_t a = t[i], b = t[(i + 1) % 3], c = t[(i + 2) % 3];
    const auto [middle, is_new] = midpoints.try_emplace(edge_key(a, b));
    if (is_new) middle->second = fine.add((fine.vertices[a] + fine.vertices[b]) * 0.5);
    waiting.push_back({a, middle->second, c});
    waiting.push_back({middle->second, b, c});
  }
  return fine;
}

}  // namespace

double longest_edge(const Surface& surface) {
  double longest = 0;
  for (const Triangle& t : surface.triangles) {
    longest = math::max(longest, longest_side(surface.corners(t)).length);
  }
  return longest;
}

void refine(Surface& surface, double edge, std::size_t triangles) {
  double limit = longest_edge(surface);
  while (limit > edge) {
    limit = math::max(edge, limit * 0.85);
    Surface finer = with_edges_under(surface, limit);
    if (finer.triangles.size() > triangles) return;
    surface = std::move(finer);
  }
}

}  // namespace keel
