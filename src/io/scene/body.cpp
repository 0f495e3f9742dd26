#include "core/checks.h"
#include "io/scene/boat.h"
#include "io/scene/damage.h"
#include "io/scene/flood.h"
#include "io/scene/grid.h"
#include "io/scene/scene_data.h"

namespace keel::io {
namespace {

/// In the whole scene. Every body has at least one.
constexpr std::size_t max_parts = 1'000'000;

MaterialId find_material(Table& table, const SceneData& scene) {
  const Value* name = table.find("material");
  return name != nullptr ? scene.materials.at(*name) : MaterialId{};
}

BodyType read_type(Table& table) {
  bool fixed = false, kinematic = false;
  table.read("static", fixed);
  table.read("kinematic", kinematic);
  if (fixed && kinematic) table.find("kinematic")->refuse("give static or kinematic, not both");
  return fixed ? BodyType::fixed : kinematic ? BodyType::kinematic : BodyType::dynamic;
}

PartDef read_part(const Value& value, SceneData& scene) {
  PartDef def;
  Table table(value);
  if (const Value* shape = table.require("shape")) def.shape = read_shape(*shape, scene);
  def.material = find_material(table, scene);
  table.read("position", def.position);
  table.read_rotation("rotation", def.rotation);
  table.read("tag", def.tag);
  table.finish();
  def.rotation = value.blame([&] { return checked_rotation(def.rotation, "rotation"); });
  return def;
}

BodyDef read_def(Table& table, SceneData& scene) {
  BodyDef def;
  for (const Value& part : table.list("part")) def.parts.push_back(read_part(part, scene));
  const Value* shape = def.parts.empty() ? table.require("shape") : table.find("shape");
  if (shape != nullptr) def.shape = read_shape(*shape, scene);
  def.material = find_material(table, scene);
  def.type = read_type(table);
  table.read("mass", def.mass);
  table.read("center_of_mass", def.center_of_mass);
  table.read("position", def.position);
  table.read_rotation("rotation", def.rotation);
  table.read("velocity", def.velocity);
  table.read("spin", def.spin);
  table.read("force", def.force);
  table.read("damping", def.damping);
  table.read("gravity", def.gravity);
  table.read("layers", def.filter.layers);
  table.read("mask", def.filter.mask);
  def.filter.ignore = find_body(table.find("ignore"), scene);
  table.read("sensor", def.sensor);
  if (const Value* water = table.find("water")) def.water = read_water_scales(*water);
  table.read("tag", def.tag);
  def.damage = read_damage(table);
  return def;
}

/// Counts the parts before any is made, so that a mistyped grid is refused at once.
std::size_t count_copies(const BodyDef& def, double copies, const Value& place, SceneData& scene) {
  const auto count = [&](ShapeId shape) {
    return shape ? std::max<std::size_t>(parts_of(scene.world.shape(shape)).size(), 1) : 0;
  };
  std::size_t each = count(def.shape);
  for (const PartDef& part : def.parts) each += count(part.shape);
  const double parts = copies * static_cast<double>(each);
  if (parts > static_cast<double>(max_parts - scene.part_count)) {
    place.refuse("a scene holds at most " + std::to_string(max_parts) + " bodies and parts");
  }
  scene.part_count += static_cast<std::size_t>(parts);
  return static_cast<std::size_t>(copies);
}

void notice_sinking(const BodyDef& def, BodyId body, const Value& place, SceneData& scene) {
  const World& world = scene.world;
  if (world.sea() == nullptr || world.type(body) != BodyType::dynamic) return;
  // A solid ball of some dense material is a shot, and no mistake.
  if (!def.mass && def.shape && std::holds_alternative<Sphere>(world.shape(def.shape).source()))
    return;
  double volume = 0;
  for (const PartId part : world.parts(body)) {
    volume += world.shape(world.part(part).shape).solid().volume;
  }
  const double lift = volume * world.sea()->def().density * def.water.buoyancy;
  constexpr double neutral = 1.0001;  // A body trimmed to hover is only that close.
  if (world.mass(body) <= lift * neutral) return;
  scene.notices.push_back(place.located("This body will sink: it has " + to_text(world.mass(body)) +
                                        " kg, and the water bears " + to_text(lift) + " kg."));
}

}  // namespace

BodyId find_body(const Value* name, const SceneData& scene) {
  if (name == nullptr) return {};
  const auto text = name->as<std::string>();
  return name->blame([&] { return scene.body(text); });
}

void read_body(const Value& value, SceneData& scene) {
  Table table(value);
  const Value* name_value = table.find("name");
  const Value* grid_value = table.find("grid");
  const Value* rail = table.find("rail");
  table.find("flight");  // These two are for read_flight.
  table.find("thruster");
  const BoatTables boat(table);
  const FloodTables flood(table);
  const BodyDef def = read_def(table, scene);
  table.finish();

  std::optional<Grid> grid;
  if (grid_value != nullptr) grid.emplace(*grid_value);
  const std::size_t first = scene.bodies.size();
  const std::size_t copies = count_copies(def, grid ? grid->size() : 1, value, scene);
  value.blame([&] {
    for (std::size_t i = 0; i < copies; ++i) {
      scene.bodies.push_back({.id = scene.world.add_body(grid ? grid->next(def) : def)});
    }
  });
  if (rail != nullptr) read_rail(*rail, std::span(scene.bodies).subspan(first), scene);
  read_boat(value, boat, std::span(scene.bodies).subspan(first), scene);
  read_flood(flood, std::span(scene.bodies).subspan(first), scene);
  notice_sinking(def, scene.bodies[first].id, value, scene);

  if (name_value == nullptr) return;
  const std::string name = scene.body_names.add(name_value, {first, copies});
  for (std::size_t i = 0; i < copies; ++i) {
    std::string& own = scene.bodies[first + i].name;
    own = grid ? name + "-" + std::to_string(i + 1) : name;
    if (grid) scene.body_names.add(own, {first + i, 1}, *name_value);
  }
}

}  // namespace keel::io
