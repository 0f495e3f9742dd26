#pragma once

#include <span>
#include <vector>

#include "keel/pixel/things.h"
#include "pixel/bits.h"

namespace keel::pixel {

/// A bitmap with what follows from it. Lengths are in pixels.
struct Shape {
  Bitmap bitmap;
  AtomLayout layout;
  Vec2 origin{};  ///< From the bitmap's corner. It stays put when pixels are lost.

  // The rest follows from those three, by rebuild().
  Bits bits{{}, {}};
  std::vector<float> x{}, y{};  ///< Of the atoms, from the origin. Zeros fill the last vector.
  std::vector<Vec2> normals{};
  std::vector<MaterialIndex> materials{};  ///< Of each atom's pixel.

  double density_sum = 0;  ///< Over its pixels. Times a pixel's volume, its mass.
  Vec2 center{};           ///< Of mass, from the origin.
  double gyration = 0;     ///< Its inertia about that, over its mass.
  double reach = 0;        ///< From the origin to its furthest corner.
  /// A disc, to within a pixel, touches as if its atoms lay on a circle of this radius. Else zero.
  double rim = 0;
  Vec2 hub{};  ///< That circle's centre, from the origin.
  std::uint64_t hash = 0;

  /// Puts the origin at the centre of mass. The bitmap must have a solid pixel.
  Shape(Bitmap pixels, const AtomLayout& atom_layout, std::span<const Material> table);
  /// After the bitmap has changed.
  void rebuild(std::span<const Material> table);

  int atom_count() const { return int(materials.size()); }
  MaterialIndex at(Pixel p) const { return bitmap.contains(p.x, p.y) ? bitmap(p.x, p.y) : air; }
  bool is_solid(Pixel p) const { return at(p) != air; }
  /// Makes a hole, which the rest takes account of at the next rebuild().
  void remove(Pixel p) {
    bitmap(p.x, p.y) = air;
    bits.set(p, false);
  }

 private:
  void weigh(std::span<const Material> table);
  void place_atoms();
  void find_rim();
};

}  // namespace keel::pixel
