#include "keel/shape.h"

#include <utility>

#include "core/checks.h"
#include "core/float_mode.h"
#include "geometry/convex.h"
#include "geometry/extent.h"
#include "geometry/limits.h"
#include "geometry/primitives.h"
#include "geometry/refine.h"
#include "geometry/weld.h"

namespace keel {
namespace {

void require_size(double size, std::string_view name) {
  require_positive(size, name);
  require_between(size, min_shape_size, max_shape_size, name);
}

Surface derive_hull(Surface surface, std::size_t triangles) {
  if (surface.triangles.size() > max_hull_triangles) throw Error("mesh has too many triangles");
  refine(surface, longest_hull_edge, triangles);
  return surface;
}

}  // namespace

struct Shape::Data {
  Source source;
  SolidProperties solid;
  Mesh hull;
  std::vector<std::string> repairs{};
};

Shape::Shape(const Box& box) {
  const FloatMode mode;
  for (int axis = 0; axis < 3; ++axis) require_size(box.size[axis], "box size");
  data_ = std::make_shared<Data>(Data{box, solid_of(box), to_mesh(hull_of(box))});
}

Shape::Shape(const Sphere& sphere) {
  const FloatMode mode;
  require_size(sphere.radius, "sphere radius");
  const Capsule caps{.radius = sphere.radius, .length = 0};
  data_ = std::make_shared<Data>(Data{sphere, solid_of(caps), to_mesh(hull_of(caps))});
}

Shape::Shape(const Capsule& capsule) {
  const FloatMode mode;
  require_size(capsule.radius, "capsule radius");
  require_between(capsule.length, 0, max_shape_size, "capsule length");
  data_ = std::make_shared<Data>(Data{capsule, solid_of(capsule), to_mesh(hull_of(capsule))});
}

Shape::Shape(const Convex& convex) {
  const FloatMode mode;
  const Surface surface = convex_hull(convex.points);
  data_ = std::make_shared<Data>(
      Data{convex, solid_of(surface), to_mesh(derive_hull(surface, HullOptions{}.triangles))});
}

Shape::Shape(const Mesh& mesh, const HullOptions& options) {
  const FloatMode mode;
  Surface surface = to_surface(mesh);
  require_solid_extent(surface.vertices, "mesh");
  weld(surface, 0);
  data_ = std::make_shared<Data>(
      Data{mesh, solid_of(surface), to_mesh(derive_hull(surface, options.triangles))});
}

const Shape::Source& Shape::source() const { return data_->source; }
const SolidProperties& Shape::solid() const { return data_->solid; }
const Mesh& Shape::hull() const { return data_->hull; }
const std::vector<std::string>& Shape::repairs() const { return data_->repairs; }

}  // namespace keel
