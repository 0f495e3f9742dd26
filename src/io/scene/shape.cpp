#include <array>
#include <system_error>

#include "core/checks.h"
#include "core/scalar_math.h"
#include "io/scene/scene_data.h"
#include "keel/io/mesh_file.h"
#include "keel/save.h"

namespace keel::io {
namespace {

/// Metres. No ship is this long, but any boat drawn in millimetres seems to be.
constexpr float longest_ship = 500;

/// All that a shape is made from. Reading one is cheap; building it may not be.
struct Recipe {
  SceneData::ShapeKey key;
  std::function<Shape()> build;
};

Recipe read_box(const Value& value, Table& /*options*/) {
  const auto size = value.as<Vec3>();
  return {{value.key, {size.x, size.y, size.z}}, [=] { return Box{size}; }};
}

Recipe read_sphere(const Value& value, Table& /*options*/) {
  const auto radius = value.as<float>();
  return {{value.key, {radius}}, [=] { return Sphere{radius}; }};
}

Recipe read_capsule(const Value& value, Table& /*options*/) {
  const Capsule capsule{value.items(2)[0].as<float>(), value.items(2)[1].as<float>()};
  return {{value.key, {capsule.radius, capsule.length}}, [=] { return capsule; }};
}

Recipe read_convex(const Value& value, Table& /*options*/) {
  const Convex convex{value.as<std::vector<Vec3>>()};
  std::vector<double> numbers;
  for (const Vec3& point : convex.points)
    numbers.insert(numbers.end(), {point.x, point.y, point.z});
  return {{value.key, numbers}, [=] { return Shape(convex); }};
}

std::filesystem::path identity_of(const std::filesystem::path& file) {
  std::error_code ignored;  // Loading the file fails for the same cause, and reports it.
  return std::filesystem::canonical(file, ignored);
}

/// A mesh file, and how to place it.
struct MeshSource {
  std::filesystem::path file;
  MeshFileOptions placement;

  MeshSource(const Value& value, Table& options) : file(value.as<std::filesystem::path>()) {
    options.read_choice("up", placement.up,
                        {{"y", UpAxis::y}, {"z", UpAxis::z}, {"-z", UpAxis::minus_z}});
    options.read("scale", placement.scale);
  }

  SceneData::ShapeKey key() const {
    return {identity_of(file), {static_cast<double>(placement.up), placement.scale}};
  }
  Mesh load() const { return load_mesh(file, placement); }
};

Recipe read_mesh(const Value& value, Table& options) {
  const MeshSource source(value, options);
  std::uint64_t triangles = HullOptions().triangles;
  options.read("triangles", triangles);
  SceneData::ShapeKey key = source.key();
  key.second.push_back(static_cast<double>(triangles));
  return {key, [=] { return Shape(source.load(), {.triangles = triangles}); }};
}

Recipe read_triangles(const Value& value, Table& options) {
  const MeshSource source(value, options);
  return {source.key(), [=] {
            Mesh mesh = source.load();
            return Shape(TriangleMesh{std::move(mesh.vertices), std::move(mesh.triangles)});
          }};
}

Recipe read_heights(const Value& value, Table& options) {
  HeightField field{.rows = value.items().size()};
  if (field.rows > 0) field.columns = value.items()[0].items().size();
  for (const Value& row : value.items()) {
    for (const Value& height : row.items(field.columns))
      field.heights.push_back(height.as<float>());
  }
  options.read("spacing", field.spacing);
  std::vector<double> numbers{static_cast<double>(field.columns), field.spacing};
  numbers.insert(numbers.end(), field.heights.begin(), field.heights.end());
  return {{value.key, numbers}, [=] { return Shape(field); }};
}

Recipe read_baked(const Value& value, Table& /*options*/) {
  const auto file = value.as<std::filesystem::path>();
  return {{identity_of(file), {}}, [=] { return load_shape(file); }};
}

struct Form {
  std::string_view key;
  Recipe (*read)(const Value& value, Table& options);
};

constexpr std::array<Form, 8> forms{{{"box", read_box},
                                     {"sphere", read_sphere},
                                     {"capsule", read_capsule},
                                     {"convex", read_convex},
                                     {"mesh", read_mesh},
                                     {"baked", read_baked},
                                     {"triangles", read_triangles},
                                     {"heights", read_heights}}};

float longest_side(const Mesh& mesh) {
  Vec3 low = mesh.vertices.front(), high = low;
  for (const Vec3& vertex : mesh.vertices) {
    low = math::min(low, vertex);
    high = math::max(high, vertex);
  }
  const Vec3 size = high - low;
  return math::max(size.x, math::max(size.y, size.z));
}

void add_notices(const Shape& shape, const Value& source, SceneData& scene) {
  if (!std::holds_alternative<Mesh>(shape.source())) return;
  const std::string name = source.as<std::string>();
  const auto notice = [&](const std::string& text) {
    scene.notices.push_back(source.located(name + ": " + text));
  };
  for (const std::string& repair : shape.repairs()) notice(repair);
  if (const float size = longest_side(shape.hull()); size > longest_ship) {
    notice("It is " + to_text(size) + " m long. If it is in millimetres, give scale = 0.001.");
  }
}

}  // namespace

ShapeId read_shape(const Value& value, SceneData& scene) {
  Table table(value);
  const Value* source = nullptr;
  Recipe recipe;
  for (const Form& form : forms) {
    const Value* found = table.find(form.key);
    if (found == nullptr) continue;
    // Beside a mesh, this key is its count of triangles.
    if (form.key == "triangles" && source != nullptr && source->key == "mesh") continue;
    if (source != nullptr)
      found->refuse("give " + source->key + " or " + found->key + ", not both");
    source = found;
    recipe = form.read(*found, table);
  }
  std::uint64_t parts = 1;
  table.read("parts", parts);
  table.finish();
  if (source == nullptr) value.refuse("shape needs a form, as in { box = [1, 1, 1] }");

  recipe.key.second.push_back(static_cast<double>(parts));
  ShapeId& id = scene.shapes[recipe.key];
  if (!id) {
    id = value.blame([&] { return scene.world.add_shape(cut(recipe.build(), parts)); });
    add_notices(scene.world.shape(id), *source, scene);
  }
  return id;
}

}  // namespace keel::io
