#include "keel/io/pixel_scene.h"

#include <algorithm>
#include <cmath>

#include "core/float_mode.h"
#include "io/scene/pixel/scene_data.h"

namespace keel {
namespace io {
namespace {

using namespace pixel;

/// A scene's own material may take a stock name.
void read_materials(const Value& root, const Value* materials, PixelSceneData& scene) {
  const auto entries =
      materials != nullptr ? std::span(materials->entries()) : std::span<const Value>();
  for (const Value& entry : entries) {
    const Material material = material_from(entry);
    scene.materials.add(entry.key, entry.blame([&] { return scene.world.add_material(material); }),
                        entry);
  }
  for (std::size_t i = 0; i < stock_materials.size(); ++i) {
    const std::string name(stock_materials[i].name);
    if (std::ranges::count(entries, name, &Value::key) == 0)
      scene.materials.add(name, MaterialIndex(i), root);
  }
}

PixelSceneData read_ground(const Value& root, const Value* world, const Value& terrain,
                           const Value* materials, const SceneOptions& options) {
  pixel::WorldDef def{.threads = options.threads, .tasks = options.tasks, .simd = options.simd};
  const Pace pace = read_pace(world, options, [&](Table& table) {
    table.read("gravity", def.gravity);
    table.read("sleep", def.sleep);
    table.read("hit_speed", def.hit_speed);
  });
  if (world != nullptr)
    world->blame(
        [&] { pixel::World({.gravity = def.gravity, .hit_speed = def.hit_speed, .threads = 1}); });
  Table table(terrain);
  Picture picture(terrain, table);
  table.read("pixels_per_meter", def.pixels_per_meter);
  table.read("wrap_x", def.wrap_x);
  table.read("wrap_y", def.wrap_y);
  table.read("debris", def.debris);
  table.read("islands", def.islands);
  table.finish();

  PixelSceneData scene{terrain.blame([&] { return pixel::World(def); }), pace};
  read_materials(root, materials, scene);
  const Bitmap bitmap = picture.read(scene, stone, air);
  terrain.blame([&] { scene.world.set_terrain(bitmap); });
  return scene;
}

PixelSceneData read_pixel_scene(const Value& root, const SceneOptions& options) {
  const FloatMode mode;
  Table table(root);
  const Value *world = table.find("world"), *terrain = table.require("terrain");
  const Value* materials = table.find("material");
  const auto sprites = table.list("sprite"), attachments = table.list("attachment");
  const auto particles = table.list("particle"), inputs = table.list("input");
  const auto digs = table.list("dig"), fills = table.list("fill"), blasts = table.list("blast");
  table.finish();

  PixelSceneData scene = read_ground(root, world, *terrain, materials, options);
  for (const Value& sprite : sprites) read_sprite(sprite, scene);
  for (const Value& attachment : attachments) read_attachment(attachment, scene);
  read_pixel_inputs(inputs, scene);
  for (const Value& particle : particles) read_particle(particle, scene);
  for (const Value& dig : digs) read_dig(dig, scene);
  for (const Value& fill : fills) read_fill(fill, scene);
  for (const Value& blast : blasts) read_pixel_blast(blast, scene);
  return scene;
}

/// The run itself can make a sound input impossible: a grab from too far, say.
void perform(const PixelSceneData::Cue& cue, PixelSceneData& scene) {
  try {
    cue.act(scene.world);
  } catch (const Error& error) {
    const std::string notice = cue.place + "It could not be done: " + error.what() + ".";
    if (std::ranges::count(scene.notices, notice) == 0) scene.notices.push_back(notice);
  }
}

void apply_script(PixelSceneData& scene) {
  const FloatMode mode;
  const std::int64_t step = scene.world.time() / scene.pace.dt;
  const auto [first, last] = scene.script.equal_range(step);
  for (auto due = first; due != last; ++due) perform(due->second, scene);
  for (const auto& [sprite, forces] : scene.forces) {
    const auto next = forces.upper_bound(step);
    if (next == forces.begin() || !scene.world.contains(sprite)) continue;
    const Vec2 force = std::prev(next)->second;
    if (force != Vec2{}) scene.world.apply_force(sprite, force);
  }
}

}  // namespace
}  // namespace io

PixelScene::PixelScene(const std::filesystem::path& file, const SceneOptions& options)
    : PixelScene(ParsedScene(file), options) {}
PixelScene::PixelScene(const ParsedScene& file, const SceneOptions& options)
    : data_(std::make_unique<PixelSceneData>(io::read_pixel_scene(*file.root_, options))) {}
PixelScene::PixelScene(PixelScene&&) noexcept = default;
PixelScene& PixelScene::operator=(PixelScene&&) noexcept = default;
PixelScene::~PixelScene() = default;

pixel::World& PixelScene::world() { return data_->world; }
const pixel::World& PixelScene::world() const { return data_->world; }
std::span<const Named<pixel::ParticleId>> PixelScene::particles() const { return data_->particles; }
std::span<const Named<pixel::SpriteId>> PixelScene::sprites() const { return data_->sprites; }
pixel::ParticleId PixelScene::particle(std::string_view name) const {
  return data_->particle_names.at(name);
}
pixel::SpriteId PixelScene::sprite(std::string_view name) const {
  return data_->sprite_names.at(name);
}
std::span<const std::string> PixelScene::notices() const { return data_->notices; }
double PixelScene::rate() const { return data_->pace.rate; }

std::int64_t PixelScene::step_count() const {
  const FloatMode mode;
  return std::llround(data_->pace.seconds * data_->pace.rate);
}

void PixelScene::step(const std::function<void(Time)>& advance) {
  io::apply_script(*data_);
  advance ? advance(data_->pace.dt) : world().step(data_->pace.dt);
}

}  // namespace keel
