// A shape is stored with all that qhull or an importer had a hand in.
#pragma once

#include "geometry/cutting/cutting.h"
#include "save/formats/common.h"

namespace keel::save {

struct StoredPiece {
  std::vector<Vec3> vertices{};
  std::vector<std::vector<std::uint32_t>> faces{};
};

/// One of the first seven is set. The rest are empty where they follow from that alone.
struct StoredSolid {
  std::optional<Box> box{};
  std::optional<Sphere> sphere{};
  std::optional<Capsule> capsule{};
  std::optional<Convex> convex{};
  std::optional<Mesh> mesh{};
  std::optional<TriangleMesh> triangle_mesh{};
  std::optional<HeightField> height_field{};

  SolidProperties solid{};
  Mesh hull{};
  std::vector<std::string> repairs{};
  std::vector<StoredPiece> pieces{};
};

struct StoredShape {
  StoredSolid whole{};
  // If it is cut.
  std::vector<Cutting::Node> nodes{};
  std::vector<StoredSolid> cuts{};
  std::vector<Cutting::Join> joins{};
};

KEEL_FIELDS(Box, size)
KEEL_FIELDS(Sphere, radius)
KEEL_FIELDS(Capsule, radius, length)
KEEL_FIELDS(Convex, points)
KEEL_FIELDS(Mesh, vertices, triangles)
KEEL_FIELDS(TriangleMesh, vertices, triangles)
KEEL_FIELDS(HeightField, columns, rows, spacing, heights)
KEEL_FIELDS(SolidProperties, volume, centroid, inertia)
KEEL_FIELDS(StoredPiece, vertices, faces)
KEEL_FIELDS(StoredSolid, box, sphere, capsule, convex, mesh, triangle_mesh, height_field, solid,
            hull, repairs, pieces)
KEEL_FIELDS(Seam, center, u, v, area)
KEEL_FIELDS(Cutting::Node, first, count, second, shape)
KEEL_FIELDS(Cutting::Join, a, b, seam)
KEEL_FIELDS(StoredShape, whole, nodes, cuts, joins)

template <>
inline Shape blank<Shape>() {
  static const Shape cube = Box{};
  return cube;
}

template <>
struct Conversion<Shape> {
  using Stored = StoredShape;
  static Stored to_stored(const Shape& shape);
  static Shape from_stored(Stored stored);
};

}  // namespace keel::save
