#include "keel/shape.h"

#include "core/checks.h"
#include "core/float_mode.h"
#include "geometry/convex.h"
#include "geometry/cutting/cutting.h"
#include "geometry/hull/hull.h"
#include "geometry/limits.h"
#include "geometry/primitives.h"
#include "geometry/refine.h"
#include "geometry/repair/repair.h"
#include "geometry/shape_data.h"

namespace keel {
namespace {

void require_size(double size, std::string_view name) {
  require_positive(size, name);
  require_between(size, min_shape_size, max_shape_size, name);
}

}  // namespace

const Cutting* cutting_of(const Shape& shape) {
  const std::optional<Cutting>& cutting = ShapeAccess::data(shape).cutting;
  return cutting ? &*cutting : nullptr;
}

Shape with_cutting(const Shape& shape, Cutting cutting) {
  const auto data = std::make_shared<ShapeAccess::Data>(shape.source(), shape.solid(), shape.hull(),
                                                        shape.repairs());
  data->cutting = std::move(cutting);
  // A baked shape's pieces must not be found afresh.
  data->pieces.share(ShapeAccess::data(shape).pieces);
  return ShapeAccess::shape(data);
}

Shape shape_of(Shape::Source source, const Surface& surface) {
  return ShapeAccess::shape(
      std::make_shared<ShapeAccess::Data>(std::move(source), solid_of(surface), to_mesh(surface)));
}

const Collider& collider_of(const Shape& shape, bool dynamic) {
  const auto& data = ShapeAccess::data(shape);
  const bool as_triangles = !dynamic && std::holds_alternative<Mesh>(data.source);
  return (as_triangles ? data.triangles : data.pieces).get(shape, dynamic);
}

Shape::Shape(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Shape::Shape(const Box& box) {
  const FloatMode mode;
  for (int axis = 0; axis < 3; ++axis) require_size(box.size[axis], "box size");
  data_ = std::make_shared<Data>(box, solid_of(box), to_mesh(hull_of(box)));
}

Shape::Shape(const Sphere& sphere) {
  const FloatMode mode;
  require_size(sphere.radius, "sphere radius");
  const Capsule caps{.radius = sphere.radius, .length = 0};
  data_ = std::make_shared<Data>(sphere, solid_of(caps), to_mesh(hull_of(caps)));
}

Shape::Shape(const Capsule& capsule) {
  const FloatMode mode;
  require_size(capsule.radius, "capsule radius");
  require_between(capsule.length, 0, max_shape_size, "capsule length");
  data_ = std::make_shared<Data>(capsule, solid_of(capsule), to_mesh(hull_of(capsule)));
}

Shape::Shape(const Convex& convex) {
  const FloatMode mode;
  constexpr std::size_t triangles = HullOptions{}.triangles;
  Surface surface = convex_hull(convex.points);
  if (surface.triangles.size() > triangles) {
    const DerivedHull derived = derive_hull(surface, triangles);
    data_ = std::make_shared<Data>(convex, derived.solid, derived.hull);
    return;
  }
  const SolidProperties solid = solid_of(surface);
  refine(surface, longest_hull_edge, triangles);
  data_ = std::make_shared<Data>(convex, solid, to_mesh(surface));
}

Shape::Shape(const Mesh& mesh, const HullOptions& options) {
  const FloatMode mode;
  require_between(static_cast<double>(options.triangles), min_hull_triangles, max_hull_triangles,
                  "hull triangles");
  const RepairedMesh repaired = repair(mesh);
  const DerivedHull derived = derive_hull(repaired.surface, options.triangles);
  data_ = std::make_shared<Data>(mesh, derived.solid, derived.hull, repaired.repairs);
}

Shape::Shape(TriangleMesh mesh) {
  const FloatMode mode;
  require_between(static_cast<double>(mesh.triangles.size()), 1, max_surface_triangles,
                  "triangle count");
  for (const Vec3& vertex : mesh.vertices) {
    require_within(to_double(vertex), max_shape_size, "triangle mesh coordinates");
  }
  bool any_area = false;
  for (const Triangle& t : mesh.triangles) {
    for (const std::uint32_t corner : t) {
      if (corner < mesh.vertices.size()) continue;
      throw Error("a triangle names vertex " + std::to_string(corner) + ", but the mesh has only " +
                  std::to_string(mesh.vertices.size()));
    }
    any_area =
        any_area || has_area({mesh.vertices[t[0]], mesh.vertices[t[1]], mesh.vertices[t[2]]});
  }
  if (!any_area) throw Error("triangle mesh has no area");
  data_ = std::make_shared<Data>(std::move(mesh), SolidProperties{}, Mesh{});
}

Shape::Shape(HeightField field) {
  const FloatMode mode;
  require_between(static_cast<double>(field.columns), 2, max_field_samples, "height field columns");
  require_between(static_cast<double>(field.rows), 2, max_field_samples, "height field rows");
  require_size(field.spacing, "height field spacing");
  require_size(field.spacing * static_cast<double>(math::max(field.columns, field.rows) - 1),
               "height field width");
  if (field.heights.size() != field.columns * field.rows) {
    throw Error("height field has " + std::to_string(field.heights.size()) +
                " heights, but its columns and rows need " +
                std::to_string(field.columns * field.rows));
  }
  for (const float height : field.heights) {
    require_between(height, -max_shape_size, max_shape_size, "height field heights");
  }
  data_ = std::make_shared<Data>(std::move(field), SolidProperties{}, Mesh{});
}

const Shape::Source& Shape::source() const { return data_->source; }
bool Shape::is_solid() const { return !data_->hull.triangles.empty(); }
const SolidProperties& Shape::solid() const { return data_->solid; }
const Mesh& Shape::hull() const { return data_->hull; }
const std::vector<std::string>& Shape::repairs() const { return data_->repairs; }

}  // namespace keel
