#include "geometry/repair/seams.h"

#include <algorithm>
#include <span>
#include <utility>

#include "geometry/repair/sides.h"
#include "geometry/repair/weld.h"

namespace keel {
namespace {

std::vector<std::uint32_t> ends_of(const Surface& surface, std::span<const std::uint32_t> sides) {
  std::vector<std::uint32_t> ends;
  for (const std::uint32_t side : sides) {
    ends.insert(ends.end(), {side_start(surface, side), side_end(surface, side)});
  }
  std::ranges::sort(ends);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  return ends;
}

/// Some vertices, sorted along each axis so that those near an edge are quick to find.
class VertexFinder {
 public:
  VertexFinder(const Surface& surface, const std::vector<std::uint32_t>& vertices) {
    for (int axis = 0; axis < 3; ++axis) {
      for (const std::uint32_t v : vertices) sorted_[axis].push_back({surface.vertices[v], v});
      std::ranges::stable_sort(sorted_[axis], {}, [&](const Entry& e) { return e.point[axis]; });
    }
  }

  /// Those within `gap` of the edge from a to b but clear of its ends, in order from a.
  std::vector<std::uint32_t> along(const DVec3& a, const DVec3& b, double gap) const {
    const double span = length(b - a);
    const DVec3 direction = (b - a) / span;
    std::vector<std::pair<double, std::uint32_t>> found;
    for (const Entry& entry : emptiest_slab(math::min(a, b), math::max(a, b), gap)) {
      const double distance = dot(entry.point - a, direction);
      const DVec3 aside = entry.point - a - direction * distance;
      if (dot(aside, aside) < gap * gap && distance > gap && distance < span - gap) {
        found.emplace_back(distance, entry.vertex);
      }
    }
    std::ranges::sort(found);
    std::vector<std::uint32_t> vertices(found.size());
    std::ranges::transform(found, vertices.begin(), [](const auto& f) { return f.second; });
    return vertices;
  }

 private:
  struct Entry {
    DVec3 point;
    std::uint32_t vertex;
  };

  std::span<const Entry> emptiest_slab(const DVec3& low, const DVec3& high, double gap) const {
    std::span<const Entry> emptiest = sorted_[0];
    for (int axis = 0; axis < 3; ++axis) {
      const auto place = [&](const Entry& entry) { return entry.point[axis]; };
      const std::span slab(std::ranges::lower_bound(sorted_[axis], low[axis] - gap, {}, place),
                           std::ranges::upper_bound(sorted_[axis], high[axis] + gap, {}, place));
      if (slab.size() < emptiest.size()) emptiest = slab;
    }
    return emptiest;
  }

  std::array<std::vector<Entry>, 3> sorted_;
};

/// Makes a fan of each triangle that has other triangles' vertices on its open sides.
void split_at_junctions(Surface& surface, double gap) {
  const std::vector<std::uint32_t> open = open_sides(surface);
  const VertexFinder finder(surface, ends_of(surface, open));
  const std::size_t count = surface.triangles.size();
  for (std::uint32_t index = 0; index < count; ++index) {
    const Triangle t = surface.triangles[index];
    std::vector<std::uint32_t> outline;
    for (std::uint32_t i = 0; i < 3; ++i) {
      outline.push_back(t[i]);
      if (!std::ranges::binary_search(open, 3 * index + i)) continue;
      for (const std::uint32_t vertex :
           finder.along(surface.vertices[t[i]], surface.vertices[t[(i + 1) % 3]], gap)) {
        if (vertex != t[(i + 2) % 3]) outline.push_back(vertex);
      }
    }
    if (outline.size() == 3) continue;
    add_fan(surface, outline);
    surface.triangles[index] = {};
  }
  std::erase_if(surface.triangles, is_collapsed);
}

}  // namespace

std::size_t sew_seams(Surface& surface, double gap) {
  const std::vector<std::uint32_t> open = open_sides(surface);
  if (open.empty()) return 0;
  weld(surface, ends_of(surface, open), gap);
  split_at_junctions(surface, gap);
  return open.size() - math::min(open.size(), open_sides(surface).size());
}

}  // namespace keel
