// Immutable solids, shared by any number of bodies and worlds.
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

/// Cheap to copy. Each constructor throws Error for a shape with no volume or a non-finite number.
class Shape {
 public:
  using Source = std::variant<Box, Sphere, Capsule, Convex, Mesh>;

  Shape(const Box& box);
  Shape(const Sphere& sphere);
  Shape(const Capsule& capsule);
  Shape(const Convex& convex);

  /// Takes a mesh as an artist exports it, +Y up, and derives a closed hull from it.
  Shape(const Mesh& mesh, const HullOptions& options = {});

  /// What the shape was made from.
  const Source& source() const;

  const SolidProperties& solid() const;

  /// The closed surface that the water presses on. It has the solid's volume.
  const Mesh& hull() const;

  /// What had to be repaired in a mesh, one sentence each.
  const std::vector<std::string>& repairs() const;

 private:
  friend struct ShapeAccess;
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace keel
