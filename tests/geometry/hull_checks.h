// What must hold for the hull of any shape.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "geometry/refine.h"
#include "keel/hydrostatics.h"
#include "support/testing.h"

namespace keel {

/// Closed, welded, within the water kernel's limits, and of the solid's volume.
inline void expect_sound_hull(const Shape& shape) {
  const Mesh& hull = shape.hull();
  EXPECT_LE(hull.triangles.size(), max_hull_triangles);
  EXPECT_LE(hull.vertices.size(), 512u);
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
  for (const Triangle& t : hull.triangles) {
    for (int i = 0; i < 3; ++i) ++uses[{t[i], t[(i + 1) % 3]}];
  }
  const auto is_paired = [&](const auto& use) {
    return use.second == 1 && uses.contains({use.first.second, use.first.first});
  };
  EXPECT_TRUE(std::ranges::all_of(uses, is_paired)) << "each edge must join two triangles";
  EXPECT_NEAR(volume_of(to_surface(hull)) / shape.solid().volume, 1, 1e-5);
}

/// Whether each triangle has an exact image in the plane at `mirror` along `axis`.
inline bool is_mirrored(const Mesh& mesh, int axis, float mirror = 0) {
  const auto triangles = [&](float sign) {
    std::set<std::set<std::array<float, 3>>> all;
    for (const Triangle& t : mesh.triangles) {
      std::set<std::array<float, 3>> corners;
      for (const std::uint32_t vertex : t) {
        Vec3 point = mesh.vertices[vertex];
        point[axis] = (point[axis] - mirror) * sign;
        corners.insert({point.x, point.y, point.z});
      }
      all.insert(corners);
    }
    return all;
  };
  return triangles(1) == triangles(-1);
}

/// At each share of the solid's volume, the draft is within 1% of the full mesh's, and GM is within
/// 5% for a centre of mass at four fifths of the metacentre's height.
inline void expect_floats_alike(const Shape& shape, std::initializer_list<double> shares) {
  const Hydrostatics full(std::get<Mesh>(shape.source()), 1), simple(shape.hull(), 1);
  for (const double share : shares) {
    const Flotation wanted = full.at_mass(share * shape.solid().volume);
    const Flotation found = simple.at_mass(wanted.mass);
    const double gm = (wanted.transverse_metacenter - full.bottom()) / 5;
    EXPECT_NEAR(found.waterline, wanted.waterline, 0.01 * wanted.draft) << share;
    EXPECT_NEAR(found.transverse_metacenter, wanted.transverse_metacenter, 0.05 * gm) << share;
  }
}

inline double longest_edge(const Mesh& mesh) { return longest_edge(to_surface(mesh)); }

}  // namespace keel
