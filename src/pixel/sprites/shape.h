#pragma once

#include <span>
#include <vector>

#include "keel/pixel/things.h"
#include "pixel/path.h"

namespace keel::pixel {

/// A bitmap with what follows from it. Lengths are in pixels.
struct Shape {
  Bitmap bitmap;
  AtomLayout layout;
  Vec2 origin{};  ///< From the bitmap's corner. It stays put when pixels are lost.

  std::vector<float> x{}, y{};  ///< Of the atoms, from the origin.
  std::vector<Vec2> normals{};
  std::vector<MaterialIndex> materials{};  ///< Of each atom's pixel.

  double density_sum = 0;  ///< Over its pixels. Times a pixel's volume, its mass.
  Vec2 center{};           ///< Of mass, from the origin.
  double gyration = 0;     ///< Its inertia about that, over its mass.
  double reach = 0;        ///< From the origin to its furthest corner.
  std::uint64_t hash = 0;

  /// Puts the origin at the centre of mass. The bitmap must have a solid pixel.
  Shape(Bitmap pixels, const AtomLayout& atom_layout, std::span<const Material> table);
  /// After the bitmap has changed.
  void rebuild(std::span<const Material> table);

  int atom_count() const { return int(x.size()); }
  MaterialIndex at(Pixel p) const { return bitmap.contains(p.x, p.y) ? bitmap(p.x, p.y) : air; }
  bool is_solid(Pixel p) const { return at(p) != air; }
  /// The smoothed normal at a pixel that is hit on this face.
  Vec2 slope(Pixel p, Pixel face) const {
    return to_normal(away_from(p + face, [&](Pixel q) { return is_solid(q); }), face);
  }

 private:
  void weigh(std::span<const Material> table);
  void place_atoms();
};

}  // namespace keel::pixel
