#include "io/scene/scene_data.h"

namespace keel::io {
namespace {

/// For a Material or a ContactMaterial.
void read_surface(Table& table, auto& surface) {
  table.read("static_friction", surface.static_friction);
  table.read("dynamic_friction", surface.dynamic_friction);
  table.read("restitution", surface.restitution);
}

}  // namespace

Material material_from(const Value& value) {
  if (!std::holds_alternative<Value::Entries>(value.data)) {
    value.refuse("a material needs a name, as in [material.oak]");
  }
  Material material;
  Table table(value);
  table.read("density", material.density);
  read_surface(table, material);
  table.read_unbounded("strength", material.strength);
  table.read_unbounded("penetration_impulse", material.penetration_impulse);
  table.finish();
  return material;
}

void read_material(const Value& value, SceneData& scene) {
  const Material material = material_from(value);
  const MaterialId id = value.blame([&] { return scene.world.add_material(material); });
  scene.materials.add(value.key, id, value);
}

void read_material_pair(const Value& value, SceneData& scene) {
  ContactMaterial contact;
  Table table(value);
  const Value* names = table.require("materials");
  read_surface(table, contact);
  table.finish();
  const MaterialId a = scene.materials.at(names->items(2)[0]);
  const MaterialId b = scene.materials.at(names->items(2)[1]);
  value.blame([&] { scene.world.set_material_pair(a, b, contact); });
}

}  // namespace keel::io
