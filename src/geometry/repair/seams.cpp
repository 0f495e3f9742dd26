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

/// A k-d tree of some vertices, held in one array: each range is split by its middle entry.
class VertexFinder {
 public:
  VertexFinder(const Surface& surface, const std::vector<std::uint32_t>& vertices) {
    for (const std::uint32_t v : vertices) entries_.push_back({surface.vertices[v], v});
    arrange(entries_);
  }

  /// Those within `gap` of the edge from a to b but clear of its ends, in order from a.
  std::vector<std::uint32_t> along(const DVec3& a, const DVec3& b, double gap) const {
    const double span = length(b - a);
    const DVec3 direction = (b - a) / span, margin{gap, gap, gap};
    std::vector<std::pair<double, std::uint32_t>> found;
    visit(entries_, {math::min(a, b) - margin, math::max(a, b) + margin}, [&](const Entry& entry) {
      const double distance = dot(entry.point - a, direction);
      const DVec3 aside = entry.point - a - direction * distance;
      if (dot(aside, aside) < gap * gap && distance > gap && distance < span - gap) {
        found.emplace_back(distance, entry.vertex);
      }
    });
    std::ranges::sort(found);
    std::vector<std::uint32_t> vertices(found.size());
    std::ranges::transform(found, vertices.begin(), [](const auto& f) { return f.second; });
    return vertices;
  }

 private:
  struct Entry {
    DVec3 point;
    std::uint32_t vertex;
    int axis = 0;  ///< On which it splits its range.
  };

  static void arrange(std::span<Entry> entries) {
    if (entries.size() < 2) return;
    Bounds bounds;
    for (const Entry& entry : entries) bounds.include(entry.point);
    const int axis = longest_axis(bounds.size());
    const std::size_t middle = entries.size() / 2;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [&](const Entry& entry) { return entry.point[axis]; });
    entries[middle].axis = axis;
    arrange(entries.first(middle));
    arrange(entries.subspan(middle + 1));
  }

  /// Reaches every entry in `box`, and a few more.
  template <class Visitor>
  static void visit(std::span<const Entry> entries, const Bounds& box, const Visitor& visitor) {
    if (entries.empty()) return;
    const std::size_t middle = entries.size() / 2;
    const Entry& entry = entries[middle];
    const int k = entry.axis;
    visitor(entry);
    if (box.low[k] <= entry.point[k]) visit(entries.first(middle), box, visitor);
    if (box.high[k] >= entry.point[k]) visit(entries.subspan(middle + 1), box, visitor);
  }

  std::vector<Entry> entries_;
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
