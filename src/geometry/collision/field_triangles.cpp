// A height field, whose triangles are never stored. A box finds its cells by arithmetic, and a
// sweep goes through a tree over tiles of 2 × 2 cells.
#include "geometry/collision/facets.h"

namespace keel {
namespace {

class FieldTriangles final : public Triangles {
 public:
  explicit FieldTriangles(const HeightField& field)
      : heights_(field.heights),
        columns_(static_cast<int>(field.columns) - 1),
        rows_(static_cast<int>(field.rows) - 1),
        spacing_(field.spacing) {
    const int across = (columns_ + 1) / 2, count = across * ((rows_ + 1) / 2);
    const auto tile = [&](std::uint32_t i) {
      return Tile{static_cast<std::uint16_t>(i % across * 2),
                  static_cast<std::uint16_t>(i / across * 2)};
    };
    std::vector<Aabb> boxes(count);
    for (int i = 0; i < count; ++i) boxes[i] = tile_bounds(tile(i));
    tiles_.reserve(count);
    for (const std::uint32_t i : BoxHierarchy::clustered(boxes)) {
      tiles_.push_back(tile(i));
      bounds_ = joined(bounds_, boxes[i]);
    }
    for (int i = 0; i < count; ++i) boxes[i] = tile_bounds(tiles_[i]);
    tree_ = BoxHierarchy(boxes);
  }

  void find(const Aabb& box, FunctionRef<void(const Facets&)> visit) const override {
    const auto cell = [&](float at, float nudge, int cells) {
      const float index = at / spacing_ + (0.5f * static_cast<float>(cells) + nudge);
      return static_cast<int>(math::min(math::max(0.0f, index), static_cast<float>(cells - 1)));
    };
    constexpr float slack = 0.01f;  // Of a cell: more than rounding, on the widest field.
    const int first = cell(box.low.x, -slack, columns_), last = cell(box.high.x, slack, columns_);
    const int last_row = cell(box.high.z, slack, rows_);
    for (int row = cell(box.low.z, -slack, rows_); row <= last_row; ++row) {
      for (int column = first; column <= last; column += 2) visit(two_cells(column, row));
    }
  }

  void sweep(std::span<BoxSweep> sweeps, SweepVisitor<const Facets&> visit,
             Simd simd) const override {
    const auto visit_tile = [&](std::size_t sweep, std::uint32_t i) {
      const auto [column, row] = tiles_[i];
      const float limit = visit(sweep, two_cells(column, row));
      return row + 1 < rows_ ? visit(sweep, two_cells(column, row + 1)) : limit;
    };
    tree_.sweep(sweeps, visit_tile, simd);
  }

 private:
  struct Tile {
    std::uint16_t column, row;  ///< Of its first cell.
  };

  float x_of(int column) const {
    return static_cast<float>(2 * column - columns_) * (spacing_ / 2);
  }
  float z_of(int row) const { return static_cast<float>(2 * row - rows_) * (spacing_ / 2); }
  float height(int column, int row) const { return heights_[row * (columns_ + 1) + column]; }

  Aabb tile_bounds(Tile tile) const {
    Aabb box = no_bounds;
    for (int row = tile.row; row <= math::min(tile.row + 2, rows_); ++row) {
      for (int column = tile.column; column <= math::min(tile.column + 2, columns_); ++column) {
        include(box, {x_of(column), height(column, row), z_of(row)});
      }
    }
    return box;
  }

  /// The triangles of a cell, and of the next in its row if there is one.
  KEEL_INLINE Facets two_cells(int column, int row) const {
    const int next = math::min(column + 1, columns_ - 1);
    const auto at = [](int i, int j) {
      return Four(static_cast<float>(i), static_cast<float>(i), static_cast<float>(j),
                  static_cast<float>(j));
    };
    const Four x = at(2 * column - columns_, 2 * next - columns_),
               z = static_cast<float>(2 * row - rows_);
    const Four first(2, 0, 2, 0), second(0, 2, 0, 2), half = spacing_ / 2;
    const float *own = &heights_[row * (columns_ + 1)], *below = own + columns_ + 1;
    // A cell's two triangles share their first corner, and the one across from it.
    Facets facets;
    facets.set_corner(0, {x * half, {own[column], own[column], own[next], own[next]}, z * half});
    facets.set_corner(1, {(x + second) * half,
                          {below[column], below[column + 1], below[next], below[next + 1]},
                          (z + 2) * half});
    facets.set_corner(2, {(x + 2) * half,
                          {below[column + 1], own[column + 1], below[next + 1], own[next + 1]},
                          (z + first) * half});
    facets.live = next > column ? 0b1111 : 0b0011;
    return facets;
  }

  std::span<const float> heights_;
  int columns_, rows_;  ///< Of cells.
  float spacing_;
  std::vector<Tile> tiles_;
  BoxHierarchy tree_;
};

}  // namespace

std::unique_ptr<Triangles> field_triangles(const HeightField& field) {
  return std::make_unique<FieldTriangles>(field);
}

}  // namespace keel
