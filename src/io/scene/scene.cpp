#include "keel/io/scene.h"

#include <cmath>

#include "core/float_mode.h"
#include "io/scene/boat.h"
#include "io/scene/damage.h"
#include "io/scene/scene_data.h"

namespace keel {
namespace io {
namespace {

SceneData read_scene(const Value& root, const SceneOptions& options) {
  const FloatMode mode;
  if (const Value* terrain = Table(root).find("terrain")) {
    terrain->refuse(
        "a scene with a [terrain] is a pixel world, which needs PixelScene or keel run");
  }
  Table table(root);
  const Value* world = table.find("world");
  const Value* sea = table.find("sea");
  const Value* wind = table.find("wind");
  const Value* materials = table.find("material");
  const auto weather = table.list("weather");
  const auto waves = table.list("wave");
  const auto point_gravity = table.list("point_gravity");
  const auto material_pairs = table.list("material_pair");
  const auto bodies = table.list("body");
  const auto joints = table.list("joint");
  const auto characters = table.list("character");
  const auto inputs = table.list("input");
  table.finish();

  // Each may refer to those before it.
  SceneData scene = read_world(world, options);
  read_point_gravity(point_gravity, scene);
  if (sea != nullptr) read_sea(*sea, scene);
  read_weather(weather, scene);
  read_wind(wind, scene);
  read_waves(waves, scene);
  if (materials != nullptr) {
    for (const Value& material : materials->entries()) read_material(material, scene);
  }
  for (const Value& pair : material_pairs) read_material_pair(pair, scene);
  std::vector<std::size_t> firsts{0};
  for (const Value& body : bodies) {
    read_body(body, scene);
    firsts.push_back(scene.bodies.size());
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    read_flight(bodies[i], std::span(scene.bodies).first(firsts[i + 1]).subspan(firsts[i]), scene);
  }
  for (const Value& joint : joints) read_joint(joint, scene);
  for (const Value& character : characters) read_character(character, scene);
  read_inputs(inputs, scene);
  if (bodies.empty()) scene.notices.push_back(root.located("The scene has no [[body]]."));
  return scene;
}

}  // namespace
}  // namespace io

Scene::Scene(const std::filesystem::path& file, const SceneOptions& options)
    : Scene(ParsedScene(file), options) {}
Scene::Scene(const ParsedScene& file, const SceneOptions& options)
    : data_(std::make_unique<SceneData>(io::read_scene(*file.root_, options))) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

World& Scene::world() { return data_->world; }
const World& Scene::world() const { return data_->world; }
std::span<const SceneBody> Scene::bodies() const { return data_->bodies; }
std::span<const SceneJoint> Scene::joints() const { return data_->joints; }
std::span<const SceneCharacter> Scene::characters() const { return data_->characters; }
std::span<const std::string> Scene::notices() const { return data_->notices; }
double Scene::rate() const { return data_->rate; }

BodyId Scene::body(std::string_view name) const { return data_->body(name); }
JointId Scene::joint(std::string_view name) const { return data_->joint_names.at(name).id; }
CharacterId Scene::character(std::string_view name) const {
  return data_->character_names.at(name);
}

BodyId SceneData::body(std::string_view name) const {
  const BodyRange range = body_names.at(name);
  const SceneBody& first = bodies[range.first];
  if (range.count > 1) {
    throw Error(io::in_quotes(name) + " is a grid; its first copy is " + io::in_quotes(first.name));
  }
  return first.id;
}

std::int64_t Scene::step_count() const {
  const FloatMode mode;
  return std::llround(data_->seconds * data_->rate);
}

void Scene::step(const std::function<void(Time)>& advance) {
  io::follow_guests(*data_);
  const auto [first, last] = data_->script.equal_range(world().time() / data_->dt);
  for (auto cue = first; cue != last; ++cue) cue->second(*data_);
  advance ? advance(data_->dt) : world().step(data_->dt);
  io::follow_guests(*data_);
}

}  // namespace keel
