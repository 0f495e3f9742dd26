// A hull as the kernel reads it. Positions are from the shape's centroid, in the shape's frame.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "keel/math.h"
#include "keel/shape.h"

namespace keel {

inline constexpr std::size_t max_hull_vertices = 512;
inline constexpr std::size_t max_probes = 32;

/// What adds up over the wetted surface.
template <class T>
struct WetSums {
  Symmetric6<T> added_mass;  ///< For each kg/m³.
  Vector3<T> area_vector;
  Vector3<T> area_moment;
  T area;
};

struct HullData {
  /// The sea is read at a lattice of probes, and a vertex takes its pressure from eight of them.
  struct Vertex {
    std::array<std::uint8_t, 8> probes;
    std::array<float, 8> weights;
  };

  struct Face {
    std::array<std::uint16_t, 3> corners;
    Vec3 push;                  ///< A twelfth of the outward normal times the area.
    std::array<Vec3, 3> twist;  ///< Each corner's position across `push`.
    Vec6 mode;                  ///< The centre's outward speed for each of the body's six motions.
    float area;
  };

  std::vector<Vec3> points;
  std::vector<Vertex> vertices;
  std::vector<Face> faces;
  std::vector<WetSums<float>> when_wet;  ///< Each face's, if all of it is wet.
  std::vector<Vec3> probes;
  Vec3 probe_spacing;

  Vec3 centroid;      ///< In the shape's own coordinates.
  Sym3 spread;        ///< The solid's second moments for each m³: ⟨r rᵀ⟩.
  Sym3 skin_inertia;  ///< The surface's inertia for each m².
  Sym6 added_mass;
  float volume;
  float radius;
  float length;  ///< The longest side of its box.
};

}  // namespace keel
