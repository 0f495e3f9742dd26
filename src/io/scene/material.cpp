#include "io/scene/scene_data.h"

namespace keel::io {

void read_material(const Value& value, SceneData& scene) {
  if (!std::holds_alternative<Value::Entries>(value.data)) {
    value.refuse("a material needs a name, as in [material.oak]");
  }
  Material material;
  Table table(value);
  table.read("density", material.density);
  table.read("static_friction", material.static_friction);
  table.read("dynamic_friction", material.dynamic_friction);
  table.read("restitution", material.restitution);
  table.finish();
  const MaterialId id = value.blame([&] { return scene.world.add_material(material); });
  scene.materials.add(value.key, id, value);
}

}  // namespace keel::io
