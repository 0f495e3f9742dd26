#include "geometry/hull/collapse.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "geometry/quadric.h"

namespace keel {
namespace {

/// The weight of the net change in volume, beside the volume that each triangle sweeps.
constexpr double volume_weight = 10;

/// The weight of an edge's length. More gives evener triangles, and less a closer fit.
constexpr double evenness = 1e-4;

/// The weight of edges above the centroid, at y = 0, which are less often wet.
constexpr double topside_weight = 0.15;

/// Folding a triangle over, or pinching the surface, is put off but never forbidden: that is how
/// handles and specks too small to keep go away, and why any budget can be met.
constexpr double fold_penalty = 1e3;
constexpr double pinch_penalty = 30;

/// The spokes of a larger fan wait for its rim to shrink: planning them all takes quadratic time.
constexpr std::size_t largest_fan = 64;

bool has(const Triangle& t, std::uint32_t vertex) {
  return t[0] == vertex || t[1] == vertex || t[2] == vertex;
}

}  // namespace

CollapsePlanner::CollapsePlanner(const Surface& sector, const Fans& fans, const Mirrors& mirrors,
                                 double long_edge)
    : sector_(sector),
      fans_(fans),
      mirrors_(mirrors),
      long_edge_(long_edge),
      touches_(sector.vertices.size()) {
  for (const Triangle& t : sector.triangles) {
    area_vectors_.push_back(area_vector(sector.corners(t)));
    areas_.push_back(length(area_vectors_.back()));
  }
}

std::vector<Collapse> CollapsePlanner::plan_all() {
  std::vector<Collapse> plans;
  plans.reserve(2 * sector_.triangles.size());
  std::vector<std::uint32_t> last_planned_with(sector_.vertices.size(), no_index);
  for (std::uint32_t a = 0; a < sector_.vertices.size(); ++a) {
    for (const std::uint32_t triangle : fans_[a]) {
      for (const std::uint32_t b : sector_.triangles[triangle]) {
        if (b <= a || last_planned_with[b] == a) continue;
        last_planned_with[b] = a;
        plans.push_back(plan(a, b));
      }
    }
  }
  return plans;
}

std::vector<Collapse> CollapsePlanner::plan_shortest() {
  std::vector<std::pair<double, std::uint32_t>> nearest(
      sector_.vertices.size(), {std::numeric_limits<double>::max(), no_index});
  for (const Triangle& t : sector_.triangles) {
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t a = t[i], b = t[(i + 1) % 3];
      const DVec3 edge = sector_.vertices[b] - sector_.vertices[a];
      nearest[a] = math::min(nearest[a], {dot(edge, edge), b});
      nearest[b] = math::min(nearest[b], {dot(edge, edge), a});
    }
  }
  std::vector<Collapse> plans;
  plans.reserve(nearest.size());
  for (std::uint32_t a = 0; a < nearest.size(); ++a) {
    const std::uint32_t b = nearest[a].second;
    if (a < b || nearest[b].second != a) plans.push_back(plan(a, b));
  }
  return plans;
}

/// Lists the triangles and vertices round an edge. Returns how many vertices both ends touch.
std::size_t CollapsePlanner::gather(std::uint32_t a, std::uint32_t b) {
  triangles_.clear();
  ring_.clear();
  for (const std::uint32_t end : {a, b}) {
    for (const std::uint32_t triangle : fans_[end]) {
      const Triangle& t = sector_.triangles[triangle];
      if (end == a || !has(t, a)) triangles_.push_back(triangle);
      for (const std::uint32_t vertex : t) {
        if (vertex == a || vertex == b) continue;
        if (touches_[vertex] == 0) ring_.push_back(vertex);
        touches_[vertex] |= end == a ? 1 : 2;
      }
    }
  }
  std::size_t common = 0;
  for (const std::uint32_t vertex : ring_) {
    common += touches_[vertex] == 3 ? 1 : 0;
    touches_[vertex] = 0;
  }
  return common;
}

bool CollapsePlanner::folds(const Collapse& collapse) const {
  return std::ranges::any_of(triangles_, [&](std::uint32_t triangle) {
    const Triangle& t = sector_.triangles[triangle];
    if (has(t, collapse.a) && has(t, collapse.b)) return false;
    Corners moved = sector_.corners(t);
    for (int i = 0; i < 3; ++i) {
      if (t[i] == collapse.a || t[i] == collapse.b) moved[i] = collapse.point;
    }
    const DVec3 after = area_vector(moved);
    return dot(after, area_vectors_[triangle]) < 0.2 * length(after) * areas_[triangle];
  });
}

Collapse CollapsePlanner::plan(std::uint32_t a, std::uint32_t b) {
  const DVec3 &start = sector_.vertices[a], &end = sector_.vertices[b];
  const auto free_part = [&](const DVec3& v) {
    return along_mirrors(along_mirrors(v, start, mirrors_), end, mirrors_);
  };
  const DVec3 middle = free_part((start + end) * 0.5);
  Collapse collapse{a, b, middle, std::numeric_limits<double>::max()};
  if (fans_[a].size() + fans_[b].size() > largest_fan) return collapse;

  const std::size_t common = gather(a, b);
  const std::size_t on_edge = fans_[a].size() + fans_[b].size() - triangles_.size();
  const bool on_mirror =
      std::ranges::any_of(mirrors_, [&](int k) { return start[k] == 0 && end[k] == 0; });
  collapse.pinched = on_edge > (on_mirror ? 1 : 2);

  Quadric swept;  // Of the offset from the middle.
  DVec3 net_normal{}, ring_sum{};
  double net_offset = 0, area = 0;
  for (const std::uint32_t triangle : triangles_) {
    const DVec3& normal = area_vectors_[triangle];
    const double offset = dot(normal, sector_.vertices[sector_.triangles[triangle][0]] - middle);
    swept.add_plane(free_part(normal), offset);
    net_normal += normal;
    net_offset += offset;
    area += areas_[triangle];
  }
  swept.add_plane(free_part(net_normal), net_offset, volume_weight);
  double stretch = 1;
  for (const std::uint32_t vertex : ring_) {
    const DVec3 spoke = sector_.vertices[vertex] - middle;
    ring_sum += spoke;
    stretch = math::max(stretch, dot(spoke, spoke) / (long_edge_ * long_edge_));
  }
  const DVec3 offset = swept.lowest(free_part(ring_sum / static_cast<double>(ring_.size())), 1e-6);

  collapse.point = middle + offset;
  for (const int axis : mirrors_) collapse.point[axis] = math::max(collapse.point[axis], 0.0);
  collapse.cost = math::max(swept.at(collapse.point - middle), 0.0) +
                  evenness * area * area * dot(end - start, end - start);
  collapse.cost *= math::square(math::square(math::square(stretch)));
  if (math::min(start.y, end.y) > 0) collapse.cost *= topside_weight;
  if (folds(collapse)) collapse.cost *= fold_penalty;
  if (common > on_edge || collapse.pinched) collapse.cost *= pinch_penalty;
  return collapse;
}

}  // namespace keel
