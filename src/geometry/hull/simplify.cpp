#include "geometry/hull/simplify.h"

#include <algorithm>
#include <tuple>

#include "geometry/hull/collapse.h"

namespace keel {
namespace {

bool are_back_to_back(Triangle a, Triangle b) {
  std::ranges::reverse(b);
  for (Triangle* t : {&a, &b}) std::ranges::rotate(*t, std::ranges::min_element(*t));
  return a == b;
}

/// Merges b into a, and blanks the triangles that then enclose nothing. Returns how many.
std::size_t apply(const Collapse& collapse, Surface& sector, const Fans& fans,
                  const Mirrors& mirrors) {
  sector.vertices[collapse.a] = collapse.point;
  std::size_t gone = 0;
  const auto blank = [&](Triangle& t) {
    t = {};
    ++gone;
  };
  std::vector<Triangle*> left;
  for (const std::uint32_t end : {collapse.b, collapse.a}) {
    for (const std::uint32_t index : fans[end]) {
      Triangle& t = sector.triangles[index];
      if (is_collapsed(t)) continue;
      std::ranges::replace(t, collapse.b, collapse.a);
      const Corners c = sector.corners(t);
      const auto is_in = [&](int k) { return c[0][k] == 0 && c[1][k] == 0 && c[2][k] == 0; };
      if (is_collapsed(t) || std::ranges::any_of(mirrors, is_in)) {
        blank(t);
        continue;
      }
      const auto back =
          std::ranges::find_if(left, [&](auto* u) { return are_back_to_back(t, *u); });
      if (back == left.end()) {
        left.push_back(&t);
      } else {
        blank(**back);
        blank(t);
      }
    }
  }
  return gone;
}

/// Applies the cheapest `count` plans, until `surplus` triangles have gone. Skips any that an
/// earlier one has made stale.
void apply_cheapest(std::vector<Collapse>& plans, std::size_t count, std::size_t surplus,
                    Surface& sector, const Fans& fans, const Mirrors& mirrors) {
  const auto order = [](const Collapse& c) { return std::tie(c.cost, c.a, c.b); };
  const auto last = plans.begin() + static_cast<std::ptrdiff_t>(count);
  std::ranges::nth_element(plans, last, {}, order);
  plans.erase(last, plans.end());
  std::ranges::sort(plans, {}, order);

  std::vector<bool> stale(sector.vertices.size());
  std::size_t gone = 0;
  for (const Collapse& collapse : plans) {
    if (stale[collapse.a] || stale[collapse.b]) continue;
    for (const std::uint32_t end : {collapse.a, collapse.b}) {
      for (const std::uint32_t index : fans[end]) {
        for (const std::uint32_t vertex : sector.triangles[index]) stale[vertex] = true;
      }
    }
    gone += apply(collapse, sector, fans, mirrors);
    if (gone >= surplus) break;
  }
  std::erase_if(sector.triangles, is_collapsed);
  drop_unused_vertices(sector);
}

}  // namespace

double fair_edge(const Surface& sector, std::size_t triangles) {
  return 3.2 * square_root(area_of(sector) / static_cast<double>(triangles));
}

void simplify(Surface& sector, const Mirrors& mirrors, std::size_t triangles) {
  drop_unused_vertices(sector);
  const double long_edge = fair_edge(sector, triangles);
  // Each pass takes a share of the edges, so the whole costs a fixed multiple of the first.
  for (;;) {
    const Fans fans(sector);
    CollapsePlanner planner(sector, fans, mirrors, long_edge);
    const std::size_t count = sector.triangles.size();
    const bool early = count > math::max<std::size_t>(6 * triangles, 2000);
    std::vector<Collapse> plans = early ? planner.plan_shortest() : planner.plan_all();
    if (count <= triangles) std::erase_if(plans, [](const Collapse& c) { return !c.pinched; });
    if (plans.empty()) return;
    // The last passes decide the shape, so they are choosier.
    const std::size_t share = early ? 2 : count > 2 * triangles ? 8 : 24;
    apply_cheapest(plans, plans.size() / share + 1, count - math::min(count, triangles), sector,
                   fans, mirrors);
  }
}

}  // namespace keel
