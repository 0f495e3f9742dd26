// Sifts out, four at a time, the triangles that a moving piece stays clear of. Most of those under
// its bounds are, and a search for their nearest points would take ten times as long.
#pragma once

#include "geometry/collision/facets.h"

namespace keel {

class Sieve {
 public:
  /// What is kept: each triangle within `reach` of the piece, and each that it would touch if it
  /// moved by `travel` and up to `straying` more in any direction. In the surface's frame.
  struct Path {
    Frame start;
    Vec3 travel;
    float reach, straying;
  };

  Sieve(const Triangles& triangles, const Piece& piece, const Path& path)
      : triangles_(triangles), piece_(piece), path_(path) {}

  /// Takes up to `capacity` triangles, and returns the fraction of the travel still of interest.
  using Keep = FunctionRef<float(std::span<const Facet>)>;
  static constexpr int capacity = 32;

  void sift(Keep keep);

  /// As Triangles::hides. Near the piece it seldom needs another search.
  bool hides(const Vec3& point, const Vec3& normal, float tolerance) const;

 private:
  void gather(const Facets& facets, unsigned lanes);
  /// Sifts the triangles that have been gathered.
  void empty(Keep keep);

  const Triangles& triangles_;
  const Piece& piece_;
  Path path_;
  float limit_ = 1;
  int count_ = 0;
  float gathered_[3][3][capacity];  ///< As in Facets.
  Facets sifted_[capacity / 4];     ///< The last that were gathered.
  int sifted_count_ = 0;
  Aabb covered_ = no_bounds;  ///< No other triangle reaches into this.
};

}  // namespace keel
