#include "io/scene/scene_data.h"

namespace keel::io {

void read_character(const Value& value, SceneData& scene) {
  CharacterDef def;
  Table table(value);
  const Value* name = table.find("name");
  table.read("position", def.position);
  def.aboard.vessel = find_body(table.find("aboard"), scene);
  table.read("gravity", def.aboard.gravity);
  table.read("radius", def.radius);
  table.read("height", def.height);
  table.read("step_height", def.step_height);
  table.read_angle("max_slope", def.max_slope);
  table.read("air_control", def.air_control);
  table.read("mass", def.mass);
  table.read("mask", def.mask);
  table.read("tag", def.tag);
  table.finish();
  if (def.aboard.gravity && !def.aboard.vessel) {
    table.find("gravity")->refuse("gravity is a vessel's own, and so needs aboard");
  }

  const CharacterId id = value.blame([&] { return scene.world.add_character(def); });
  scene.characters.push_back({scene.character_names.add(name, id), id});
}

}  // namespace keel::io
