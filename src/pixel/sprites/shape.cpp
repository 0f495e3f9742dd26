#include "pixel/sprites/shape.h"

#include "core/hash.h"
#include "pixel/path.h"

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

bool is_solid_in(const Bitmap& bitmap, Pixel p) {
  return bitmap.contains(p.x, p.y) && bitmap(p.x, p.y) != air;
}

/// Corners count, so that the outline's pixels join side to side and leave no gap for a spike.
bool is_on_outline(const Bitmap& bitmap, Pixel p) {
  return std::ranges::any_of(ring, [&](Pixel side) { return !is_solid_in(bitmap, p + side); });
}

/// Takes off outlines, but never the last.
Bitmap peeled(Bitmap bitmap, int depth) {
  for (; depth > 0; --depth) {
    Bitmap core(bitmap.width, bitmap.height);
    bool any = false;
    for_each_solid(bitmap, [&](Pixel p) {
      if (is_on_outline(bitmap, p)) return;
      core(p.x, p.y) = bitmap(p.x, p.y);
      any = true;
    });
    if (!any) break;
    bitmap = std::move(core);
  }
  return bitmap;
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
  place_atoms();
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
  const Bitmap core = peeled(bitmap, layout.depth);
  struct Candidate {
    int neighbours;
    Pixel pixel;
  };
  std::vector<Candidate> outline;
  for_each_solid(core, [&](Pixel p) {
    const auto solid = [&](Pixel side) { return is_solid_in(core, p + side); };
    if (is_on_outline(core, p)) outline.push_back({int(std::ranges::count_if(ring, solid)), p});
  });
  // The sharpest points go first, so that a wide spacing still keeps the corners.
  if (layout.spacing > 1) std::ranges::stable_sort(outline, {}, &Candidate::neighbours);

  x.clear();
  y.clear();
  normals.clear();
  materials.clear();
  Bitmap covered(core.width, core.height);
  for (const auto& [neighbours, p] : outline) {
    if (covered(p.x, p.y) != 0) continue;
    const int near = layout.spacing - 1;
    covered.fill({p.x - near, p.y - near, 2 * near + 1, 2 * near + 1}, 1);
    const Vec2 offset = to_vec(center_of(p)) - origin;
    const Pixel away = away_from(p, [&](Pixel q) { return is_solid_in(core, q); });
    x.push_back(float(offset.x));
    y.push_back(float(offset.y));
    normals.push_back(unit_or(to_vec(away), unit_or(offset, {0, 1})));
    materials.push_back(at(p));
  }
}

}  // namespace keel::pixel
