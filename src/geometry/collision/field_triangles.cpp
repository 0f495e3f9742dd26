// A height field, whose triangles are never stored. A box finds its cells by arithmetic, and a
// sweep descends a pyramid of the lowest and highest ground.
#include <algorithm>
#include <bit>

#include "geometry/collision/four.h"
#include "geometry/collision/small_list.h"
#include "geometry/collision/triangles.h"

namespace keel {
namespace {

class FieldTriangles final : public Triangles {
 public:
  explicit FieldTriangles(const HeightField& field)
      : heights_(field.heights),
        columns_(static_cast<int>(field.columns) - 1),
        rows_(static_cast<int>(field.rows) - 1),
        spacing_(field.spacing) {
    // A square of level n is 2^n cells wide. Those of level 1 are quick to measure when needed.
    levels_.resize(2);
    for (int level = 2; level == 2 || 1 << (level - 1) < math::max(columns_, rows_); ++level) {
      std::vector<Quarters> squares;
      squares.reserve(static_cast<std::size_t>(across(columns_, level)) * across(rows_, level));
      for (int row = 0; row < across(rows_, level); ++row) {
        for (int column = 0; column < across(columns_, level); ++column) {
          squares.push_back(measure({level, column, row, 0}));
        }
      }
      levels_.push_back(std::move(squares));
    }
  }

  Aabb bounds() const override {
    const Quarters& all = levels_.back()[0];
    return {{x_of(0), std::ranges::min(all.low), z_of(0)},
            {x_of(columns_), std::ranges::max(all.high), z_of(rows_)}};
  }

  void find(const Aabb& box, FunctionRef<void(const Facet&)> visit) const override {
    const Cells cells = cells_under(box);
    for (int row = cells.first_row; row <= cells.last_row; ++row) {
      for (int column = cells.first_column; column <= cells.last_column; ++column) {
        const std::array<Facet, 2> facets = facets_of(column, row);
        if (!meet(box, joined(bounds_of(facets[0]), bounds_of(facets[1])))) continue;
        for (const Facet& facet : facets) {
          if (meet(box, bounds_of(facet))) visit(facet);
        }
      }
    }
  }

  void sweep(const Aabb& box, const Vec3& travel, float max_fraction,
             FunctionRef<float(const Facet&)> visit) const override {
    const Slabs slabs(box, travel);
    // Flipping these bits of a quarter's number puts the furthest first, and so visits it last.
    const int flip = (travel.x >= 0) + 2 * (travel.z >= 0);
    SmallList<Square, 64> waiting;
    waiting.push(square_over(swept(box, travel * max_fraction)));
    while (!waiting.empty()) {
      const Square square = waiting.pop();
      if (square.entry > max_fraction) continue;
      if (square.level == 0) {
        for (const Facet& facet : facets_of(square.column, square.row)) max_fraction = visit(facet);
        continue;
      }
      const Quarters q = quarters_of(square);
      const int half = 1 << (square.level - 1), column = 2 * half * square.column,
                row = 2 * half * square.row;
      const float x[3] = {x_of(column), x_of(column + half), x_of(column + 2 * half)};
      const float z[3] = {z_of(row), z_of(row + half), z_of(row + 2 * half)};
      const Four low[3] = {{x[0], x[1], x[0], x[1]}, Four::load(q.low), {z[0], z[0], z[1], z[1]}};
      const Four high[3] = {{x[1], x[2], x[1], x[2]}, Four::load(q.high), {z[1], z[1], z[2], z[2]}};
      float entries[4];
      const unsigned met = slabs.meet(low, high, max_fraction, entries);
      for (int i = 0; i < 4; ++i) {
        const int quarter = i ^ flip;
        if ((met >> quarter & 1) != 0 && q.low[quarter] < huge)
          waiting.push(square.quarter(quarter, entries[quarter]));
      }
    }
  }

 private:
  struct Square {
    int level, column, row;
    float entry;  ///< The fraction at which a sweep reaches it.

    Square quarter(int i, float at) const {
      return {level - 1, 2 * column + (i & 1), 2 * row + (i >> 1), at};
    }
  };

  /// The heights in each quarter of a square. One that lies off the field has an empty range.
  struct Quarters {
    float low[4], high[4];
  };

  struct Cells {
    int first_column, last_column, first_row, last_row;
  };

  static int across(int cells, int level) { return ((cells - 1) >> level) + 1; }
  float x_of(int column) const {
    return static_cast<float>(2 * column - columns_) * (spacing_ / 2);
  }
  float z_of(int row) const { return static_cast<float>(2 * row - rows_) * (spacing_ / 2); }
  float height(int column, int row) const { return heights_[row * (columns_ + 1) + column]; }

  Cells cells_under(const Aabb& box) const {
    const auto cell = [&](float at, float nudge, int cells) {
      const float index = at / spacing_ + (0.5f * static_cast<float>(cells) + nudge);
      return index > 0 ? static_cast<int>(math::min(index, static_cast<float>(cells - 1))) : 0;
    };
    constexpr float slack = 0.01f;  // Of a cell: more than rounding, on the widest field.
    return {cell(box.low.x, -slack, columns_), cell(box.high.x, slack, columns_),
            cell(box.low.z, -slack, rows_), cell(box.high.z, slack, rows_)};
  }

  /// The smallest square that covers a box.
  Square square_over(const Aabb& box) const {
    const Cells c = cells_under(box);
    const int differing = (c.first_column ^ c.last_column) | (c.first_row ^ c.last_row) | 1;
    const auto level = static_cast<int>(std::bit_width(static_cast<unsigned>(differing)));
    return {level, c.first_column >> level, c.first_row >> level, 0};
  }

  KEEL_INLINE std::array<Facet, 2> facets_of(int column, int row) const {
    const auto corner = [&](int i, int j) { return Vec3{x_of(i), height(i, j), z_of(j)}; };
    const Vec3 first = corner(column, row), last = corner(column + 1, row + 1);
    return {{{first, corner(column, row + 1), last}, {first, last, corner(column + 1, row)}}};
  }

  KEEL_INLINE Quarters quarters_of(const Square& s) const {
    if (s.level == 1) return measure(s);
    return levels_[s.level][s.row * across(columns_, s.level) + s.column];
  }

  Quarters measure(const Square& square) const {
    Quarters q{{huge, huge, huge, huge}, {-huge, -huge, -huge, -huge}};
    for (int i = 0; i < 4; ++i) {
      const auto [level, column, row, entry] = square.quarter(i, 0);
      if (column << level >= columns_ || row << level >= rows_) continue;
      if (level == 0) {
        const float a = height(column, row), b = height(column + 1, row);
        const float c = height(column, row + 1), d = height(column + 1, row + 1);
        q.low[i] = math::min(math::min(a, b), math::min(c, d));
        q.high[i] = math::max(math::max(a, b), math::max(c, d));
      } else {
        const Quarters inner = quarters_of({level, column, row, 0});
        q.low[i] = std::ranges::min(inner.low);
        q.high[i] = std::ranges::max(inner.high);
      }
    }
    return q;
  }

  std::span<const float> heights_;
  int columns_, rows_;  ///< Of cells.
  float spacing_;
  std::vector<std::vector<Quarters>> levels_;
};

}  // namespace

std::unique_ptr<Triangles> field_triangles(const HeightField& field) {
  return std::make_unique<FieldTriangles>(field);
}

}  // namespace keel
