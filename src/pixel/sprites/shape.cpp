#include "pixel/sprites/shape.h"

#include <bit>

#include "core/hash.h"

namespace keel::pixel {
namespace {

template <class Visit>
void for_each_solid(const Bitmap& bitmap, const Visit& visit) {
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      if (bitmap(x, y) != air) visit(Pixel{x, y});
    }
  }
}

Bits bits_of(const Bitmap& bitmap) {
  Bits bits({{bitmap.width, 0}, {bitmap.height, 0}}, {bitmap.width, bitmap.height});
  for_each_solid(bitmap, [&](Pixel p) { bits.set(p, true); });
  return bits;
}

/// Corners count, so that the outline's pixels join side to side and leave no gap for a spike.
int count_neighbours(Window window) { return std::popcount(window.bits & 0x0e0a'0e00); }

/// Takes off outlines, but never the last.
Bits peeled(const Bitmap& bitmap, Bits bits, int depth) {
  for (; depth > 0; --depth) {
    Bits core = bits;
    bool any = false;
    for_each_solid(bitmap, [&](Pixel p) {
      const bool stays = bits.is_solid(p) && count_neighbours(bits.window(p)) == 8;
      core.set(p, stays);
      any |= stays;
    });
    if (!any) break;
    bits = std::move(core);
  }
  return bits;
}

}  // namespace

Shape::Shape(Bitmap pixels, const AtomLayout& atom_layout, std::span<const Material> table)
    : bitmap(std::move(pixels)), layout(atom_layout) {
  weigh(table);
  origin = center;
  rebuild(table);
  center = {};
}

void Shape::rebuild(std::span<const Material> table) {
  weigh(table);
  bits = bits_of(bitmap);
  place_atoms();
  find_rim();
  hash = Hasher().add(bitmap.width).add(bitmap.pixels).add(layout).add(origin).value();
}

void Shape::weigh(std::span<const Material> table) {
  Vec2 moment{};
  double second = 0, furthest = 0;
  density_sum = 0;
  for_each_solid(bitmap, [&](Pixel p) {
    const double density = table[at(p)].density;
    const Vec2 offset = to_vec(center_of(p)) - origin;
    density_sum += density;
    moment += offset * density;
    second += dot(offset, offset) * density;
    furthest = math::max(furthest, dot(offset, offset));
  });
  center = moment / density_sum;
  gyration = second / density_sum - dot(center, center) + 1.0 / 6;  // A square's own is 1/6.
  reach = std::sqrt(furthest) + 0.75;
}

void Shape::place_atoms() {
  const Bits core = peeled(bitmap, bits, layout.depth);
  struct Candidate {
    int neighbours;
    Pixel pixel;
  };
  std::vector<Candidate> outline;
  for_each_solid(bitmap, [&](Pixel p) {
    const int neighbours = count_neighbours(core.window(p));
    if (neighbours < 8 && core.is_solid(p)) outline.push_back({neighbours, p});
  });
  // The sharpest points go first, so that a wide spacing still keeps the corners.
  if (layout.spacing > 1) std::ranges::stable_sort(outline, {}, &Candidate::neighbours);

  x.clear();
  y.clear();
  normals.clear();
  materials.clear();
  Bitmap covered(bitmap.width, bitmap.height);
  for (const auto& [neighbours, p] : outline) {
    if (covered(p.x, p.y) != 0) continue;
    const int near = layout.spacing - 1;
    covered.fill({p.x - near, p.y - near, 2 * near + 1, 2 * near + 1}, 1);
    const Vec2 offset = to_vec(center_of(p)) - origin;
    const Pixel away = core.window(p).away();
    x.push_back(float(offset.x));
    y.push_back(float(offset.y));
    normals.push_back(unit_or(to_vec(away), unit_or(offset, {0, 1})));
    materials.push_back(at(p));
  }
  x.resize((x.size() + max_lanes - 1) / max_lanes * max_lanes);
  y.resize(x.size());
}

void Shape::find_rim() {
  rim = 0;
  hub = {};
  Box box{{bitmap.width, bitmap.height}, {}};
  for_each_solid(bitmap,
                 [&](Pixel p) { box = {box_of(box.low, p).low, box_of(box.high, p).high}; });
  const Pixel size = box.high - box.low + Pixel{1, 1};
  // Below seven pixels a square is as good a disc as any.
  if (layout.depth > 0 || std::min(size.x, size.y) < 7 || std::abs(size.x - size.y) > 1) return;
  const Vec2 middle = to_vec(box.low) + to_vec(size) * 0.5;
  const auto radius_of = [&](Pixel p) { return norm(to_vec(center_of(p)) - middle); };
  double furthest = 0;
  for_each_solid(bitmap, [&](Pixel p) { furthest = math::max(furthest, radius_of(p)); });
  if (furthest > 0.5 * std::min(size.x, size.y) + 0.5) return;
  // It must have a whole tyre, whatever is inside that.
  const Box around = box.grown(1);
  for (int row = around.low.y; row <= around.high.y; ++row) {
    for (int column = around.low.x; column <= around.high.x; ++column) {
      const double depth = furthest - radius_of({column, row});
      if (depth > 0.6 && depth < 1.6 && !is_solid({column, row})) return;
    }
  }
  rim = furthest;
  hub = middle - origin;
}

}  // namespace keel::pixel
