// Immutable solids and surfaces, shared by any number of bodies and worlds.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "keel/math.h"
#include "keel/mesh.h"

namespace keel {

struct Box {
  Vec3 size{1, 1, 1};  ///< Full sizes, centred on the origin.
};

struct Sphere {
  float radius = 0.5f;
};

/// Lies along y.
struct Capsule {
  float radius = 0.5f;
  float length = 1;  ///< Caps not counted.
};

/// The convex hull of some points.
struct Convex {
  std::vector<Vec3> points{};
};

/// Scenery that collides by its triangles, from both sides, however they are wound or welded.
/// It has no inside, so only static and kinematic bodies can use it.
struct TriangleMesh {
  std::vector<Vec3> vertices{};
  std::vector<Triangle> triangles{};  ///< Up to max_surface_triangles.
};

/// Ground over a grid in x and z that is centred on the origin, for static and kinematic bodies.
/// Each cell is two triangles, which meet on the diagonal from its lowest x and z to its highest.
struct HeightField {
  std::size_t columns = 0;       ///< Samples along x, from 2 to max_field_samples.
  std::size_t rows = 0;          ///< Samples along z, likewise.
  float spacing = 1;             ///< Metres between samples.
  std::vector<float> heights{};  ///< The y of each sample, at row × columns + column.
};

inline constexpr std::size_t max_surface_triangles = 5'000'000;
inline constexpr std::size_t max_field_samples = 8193;

/// A solid of uniform density, in its shape's frame.
struct SolidProperties {
  double volume = 0;  ///< m³.
  DVec3 centroid{};
  Symmetric3<double> inertia{};  ///< About the centroid, for each kilogram: m².
};

inline constexpr std::size_t max_hull_triangles = 1000;

struct HullOptions {
  std::size_t triangles = 200;  ///< About how many the water sees, up to max_hull_triangles.
};

/// Cheap to copy. Each constructor throws Error for a solid with no volume, a surface with no area,
/// or a number that is out of range.
class Shape {
 public:
  using Source = std::variant<Box, Sphere, Capsule, Convex, Mesh, TriangleMesh, HeightField>;

  Shape(const Box& box);
  Shape(const Sphere& sphere);
  Shape(const Capsule& capsule);
  Shape(const Convex& convex);

  /// Takes a mesh as an artist exports it, +Y up, and derives a closed hull from it.
  Shape(const Mesh& mesh, const HullOptions& options = {});

  Shape(TriangleMesh mesh);
  Shape(HeightField field);

  /// What the shape was made from.
  const Source& source() const;

  /// False for a TriangleMesh or a HeightField, whose solid() is zero and whose hull() is empty.
  bool is_solid() const;

  const SolidProperties& solid() const;

  /// The closed surface that the water presses on. It has the solid's volume.
  const Mesh& hull() const;

  /// What had to be repaired in a mesh, one sentence each.
  const std::vector<std::string>& repairs() const;

 private:
  friend struct ShapeAccess;
  struct Data;
  explicit Shape(std::shared_ptr<const Data> data);
  std::shared_ptr<const Data> data_;
};

}  // namespace keel
