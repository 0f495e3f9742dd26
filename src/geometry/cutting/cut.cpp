// Halves a solid across its longest side, again and again.
#include <algorithm>
#include <utility>

#include "core/checks.h"
#include "core/float_mode.h"
#include "geometry/collision/vectors.h"
#include "geometry/convex.h"
#include "geometry/cutting/cutting.h"
#include "geometry/cutting/solid.h"
#include "geometry/limits.h"
#include "geometry/refine.h"

namespace keel {
namespace {

// Halves, quarters and eighths get shapes of their own, so that a large piece floats as a few
// hulls.
constexpr int block_levels = 3;
constexpr std::uint32_t smallest_block = 3;
constexpr std::size_t cell_triangles = 48;

/// A cell collides as its convex hull, unless that is this much larger.
constexpr double most_filled = 1.3;

struct Cell {
  Surface surface;
  Bounds room;  ///< Between the planes that cut it out.
};

double offset_for(const FacedSolid& solid, int axis, double share) {
  const Bounds bounds = solid.bounds();
  const double wanted = solid.volume() * share;
  double low = bounds.low[axis], high = bounds.high[axis];
  double offset = low + (high - low) * share;  // Right at once for a prism.
  for (int round = 0; round < 24; ++round) {
    const double excess = solid.side(axis, offset, true).volume() - wanted;
    if (math::abs(excess) < 1e-6 * wanted) break;
    (excess > 0 ? high : low) = offset;
    offset = (low + high) / 2;
  }
  return static_cast<float>(offset);  // So that the cells' float vertices lie on the plane.
}

Shape cell_shape(Surface surface) {
  const Convex convex{to_mesh(surface).vertices};
  const bool hollow = volume_of(convex_hull(convex.points)) > most_filled * volume_of(surface);
  refine(surface, longest_hull_edge, cell_triangles);
  if (surface.vertices.size() > max_hull_vertices)
    throw Error("the shape has too many triangles to be cut into so few parts");
  Shape shape = hollow ? shape_of(to_mesh(surface), surface) : shape_of(convex, surface);
  collider_of(shape, true);
  return shape;
}

class Cutter {
 public:
  Cutter(const Surface& surface, std::uint32_t count) {
    divide(FacedSolid(surface), bounds_of(surface), count, 0);
    for (const Cell& cell : cells_) cutting_.shapes.push_back(cell_shape(cell.surface));
    for (const auto& [node, block] : blocks_) {
      cutting_.nodes[node].shape = static_cast<std::uint32_t>(cutting_.shapes.size());
      cutting_.shapes.push_back(shape_of(to_mesh(block), block));
    }
    for (std::uint32_t b = 0; b < count; ++b) {
      for (std::uint32_t a = 0; a < b; ++a) join(a, b);
    }
    bridge_gaps();
  }

  Cutting take() { return std::move(cutting_); }

 private:
  void divide(const FacedSolid& solid, const Bounds& room, std::uint32_t count, int level) {
    const std::size_t node = cutting_.nodes.size();
    const auto first = static_cast<std::uint32_t>(cells_.size());
    cutting_.nodes.push_back({.first = first, .count = count});
    if (count == 1) {
      cutting_.nodes[node].shape = first;
      cells_.push_back({solid.surface(false), room});
      return;
    }
    if (level > 0 && level <= block_levels && count >= smallest_block) {
      Surface block = solid.surface(true);
      refine(block, longest_hull_edge, HullOptions{}.triangles >> level);
      if (block.vertices.size() <= max_hull_vertices) blocks_.emplace_back(node, std::move(block));
    }
    const int axis = longest_axis(solid.bounds().size());
    const std::uint32_t half = count / 2;
    const double offset = offset_for(solid, axis, static_cast<double>(half) / count);
    Bounds below = room, above = room;
    below.high[axis] = above.low[axis] = offset;
    divide(solid.side(axis, offset, true), below, half, level + 1);
    cutting_.nodes[node].second = static_cast<std::uint32_t>(cutting_.nodes.size());
    divide(solid.side(axis, offset, false), above, count - half, level + 1);
  }

  /// The earlier cell is the lower, along the axis of the plane between them.
  void join(std::uint32_t a, std::uint32_t b) {
    const Bounds &low = cells_[a].room, &high = cells_[b].room;
    if (!low.meets(high, 0)) return;
    for (int axis = 0; axis < 3; ++axis) {
      if (low.high[axis] != high.low[axis]) continue;
      const double depth = 1e-4 * math::min(low.size()[axis], high.size()[axis]);
      Slicing plane{.point = low.center(), .depths = {depth, depth}, .narrowest = 100 * depth};
      plane.point[axis] = low.high[axis];
      plane.normal[axis] = 1;
      if (const auto seam = seam_across(cells_[a].surface, cells_[b].surface, plane))
        cutting_.joins.push_back({a, b, *seam});
      return;
    }
  }

  /// A mesh may be several solids that do not touch. Each is tied to the nearest by a strut.
  void bridge_gaps() {
    std::vector<bool> reached(cells_.size());
    reached[0] = true;
    const auto center = [&](std::uint32_t cell) { return cutting_.shapes[cell].solid().centroid; };
    for (;;) {
      for (bool grew = true; std::exchange(grew, false);) {
        for (const Cutting::Join& join : cutting_.joins) {
          if (reached[join.a] != reached[join.b]) grew = reached[join.a] = reached[join.b] = true;
        }
      }
      double least = huge;
      Cutting::Join strut;
      for (std::uint32_t b = 0; b < cells_.size(); ++b) {
        for (std::uint32_t a = 0; !reached[b] && a < cells_.size(); ++a) {
          const double apart = norm(center(b) - center(a));
          if (!reached[a] || apart >= least) continue;
          least = apart;
          strut = {a, b};
        }
      }
      if (least == huge) return;
      const DVec3 from = center(strut.a), to = center(strut.b);
      const double area = math::pow(cutting_.shapes[strut.b].solid().volume, 2.0 / 3) / 4;
      strut.seam = seam_at(to_float((from + to) / 2), to_float(unit_or(to - from, {0, 1, 0})),
                           static_cast<float>(area));
      cutting_.joins.push_back(strut);
    }
  }

  Cutting cutting_;
  std::vector<Cell> cells_;
  std::vector<std::pair<std::size_t, Surface>> blocks_;
};

}  // namespace

Shape cut(const Shape& shape, std::size_t parts) {
  const FloatMode mode;
  require_between(static_cast<double>(parts), 1, max_cut_parts, "parts");
  if (parts == 1) return shape;
  if (!shape.is_solid()) throw Error("a triangle mesh or height field has no volume to cut");
  return with_cutting(shape,
                      Cutter(to_surface(shape.hull()), static_cast<std::uint32_t>(parts)).take());
}

std::span<const Shape> parts_of(const Shape& shape) {
  const Cutting* const cutting = cutting_of(shape);
  if (cutting == nullptr) return {};
  return std::span(cutting->shapes).first(cutting->cell_count());
}

}  // namespace keel
