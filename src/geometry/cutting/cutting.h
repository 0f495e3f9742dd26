// What a cut shape keeps.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/surface.h"
#include "keel/cutting.h"

namespace keel {

/// The shape is halved again and again, down to its cells.
struct Cutting {
  struct Node {
    std::uint32_t first = 0, count = 0;  ///< Its cells.
    std::uint32_t second = 0;            ///< Its second half. The first is the next node.
    std::uint32_t shape = no_index;      ///< Cells have one, and so do the few largest blocks.
  };
  struct Join {
    std::uint32_t a = 0, b = 0;
    Seam seam{};
  };

  std::vector<Node> nodes;    ///< The first is the whole.
  std::vector<Shape> shapes;  ///< The cells in order, and then the blocks.
  std::vector<Join> joins;

  std::uint32_t cell_count() const { return nodes[0].count; }
};

/// Null if the shape is not cut.
const Cutting* cutting_of(const Shape& shape);
Shape with_cutting(const Shape& shape, Cutting cutting);
/// Takes a closed surface as it is, with no repair. `source` is what it collides as.
Shape shape_of(Shape::Source source, const Surface& surface);

/// Whether it is a sphere or a capsule.
bool is_round(const Shape& shape);

/// Where two solids meet across a plane, in the first one's frame. Each is sliced a little way into
/// itself, so that a face in the plane gives its own outline.
struct Slicing {
  DVec3 point{}, normal{};  ///< From the first solid to the second.
  double depths[2] = {};
  double narrowest = 0;  ///< A narrower seam is only an edge.
};
std::optional<Seam> seam_across(const Surface& first, const Surface& second, const Slicing& plane);

}  // namespace keel
