#include "keel/io/pixel_scene.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"
#include "io/scene/scene_data.h"
#include "keel/io/image_file.h"

namespace keel {

struct PixelSceneData {
  pixel::World world;
  io::Pace pace;
  io::Names<pixel::MaterialIndex> materials{"material"};
  std::vector<Named<pixel::ParticleId>> particles{};
  io::Names<pixel::ParticleId> particle_names{"particle"};
  std::vector<Named<pixel::SpriteId>> sprites{};
  io::Names<pixel::SpriteId> sprite_names{"sprite"};
  std::vector<std::string> notices{};
  std::multimap<std::int64_t, pixel::Blast> blasts{};  ///< By the index of their step.
};

namespace io {
namespace {

using namespace pixel;

void read_pair(Table& table, std::string_view key, auto& x, auto& y) {
  if (const Value* value = table.find(key)) {
    convert(value->items(2)[0], x);
    convert(value->items(2)[1], y);
  }
}

void read_vector(Table& table, std::string_view key, Vec2& into) {
  read_pair(table, key, into.x, into.y);
}

void read_layers(Table& table, std::string_view key, Layers& into) {
  const Value* value = table.find(key);
  if (value == nullptr) return;
  const auto bits = value->as<std::uint32_t>();
  if (bits > all_layers) value->must_be("sixteen bits at most");
  into = Layers(bits);
}

MaterialIndex material_of(const Value* name, const PixelSceneData& scene, MaterialIndex otherwise) {
  return name != nullptr ? scene.materials.at(*name) : otherwise;
}

/// The keys that give a bitmap: asked for first, and read once the table is known to be sound.
class Picture {
 public:
  Picture(const Value& value, Table& table)
      : value_(value),
        image_(table.find("image")),
        size_(table.find("size")),
        material_(table.find("material")),
        palette_(table.find("palette")) {
    table.read("indexed", options_.indexed);
  }

  /// `blank` is the material of a size with none given.
  Bitmap read(const PixelSceneData& scene, MaterialIndex usual, MaterialIndex blank) {
    if ((image_ == nullptr) == (size_ == nullptr)) value_.refuse("give either an image or a size");
    if (size_ != nullptr) {
      const int width = size_->items(2)[0].as<int>(), height = size_->items(2)[1].as<int>();
      const MaterialIndex material = material_of(material_, scene, blank);
      return size_->blame([&] { return Bitmap(width, height, material); });
    }
    options_.material = material_of(material_, scene, usual);
    if (palette_ != nullptr) read_palette(scene);
    const auto file = image_->as<std::filesystem::path>();
    return image_->blame([&] { return load_bitmap(file, options_); });
  }

 private:
  /// A table by index, or a list from index 0.
  void read_palette(const PixelSceneData& scene) {
    const bool is_list = std::holds_alternative<Value::List>(palette_->data);
    for (const Value& entry : is_list ? palette_->items() : palette_->entries()) {
      int index = int(options_.palette.size());
      const char* end = entry.key.data() + entry.key.size();
      if (!is_list &&
          std::from_chars(entry.key.data(), end, index) != std::from_chars_result{end, {}})
        index = -1;
      if (index < 0 || index > 255) entry.refuse("a palette's indices are from 0 to 255");
      options_.palette[index] = scene.materials.at(entry);
    }
    if (options_.palette.empty()) palette_->refuse("palette must not be empty");
  }

  const Value& value_;
  const Value *image_, *size_, *material_, *palette_;
  ImageOptions options_;
};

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

void paint_box(const Value& value, const PixelSceneData& scene, Bitmap& bitmap) {
  Table table(value);
  const Value *pixels = table.require("pixels"), *material = table.find("material");
  table.finish();
  const auto number = [&](int i) { return pixels->items(4)[i].as<int>(); };
  bitmap.fill({number(0), number(1), number(2), number(3)}, material_of(material, scene, stone));
}

PixelSceneData read_ground(const Value& root, const Value* world, const Value& terrain,
                           const Value* materials, const SceneOptions& options) {
  pixel::WorldDef def{.threads = options.threads, .tasks = options.tasks, .simd = options.simd};
  const Pace pace = read_pace(world, options, [&](Table& table) {
    read_vector(table, "gravity", def.gravity);
    table.read("sleep", def.sleep);
    table.read("hit_speed", def.hit_speed);
  });
  if (world != nullptr)
    world->blame(
        [&] { pixel::World({.gravity = def.gravity, .hit_speed = def.hit_speed, .threads = 1}); });
  Table table(terrain);
  Picture picture(terrain, table);
  const auto boxes = table.list("box");
  table.read("pixels_per_meter", def.pixels_per_meter);
  table.read("wrap_x", def.wrap_x);
  table.read("wrap_y", def.wrap_y);
  table.read("debris", def.debris);
  table.read("islands", def.islands);
  table.finish();

  PixelSceneData scene{terrain.blame([&] { return pixel::World(def); }), pace};
  read_materials(root, materials, scene);
  Bitmap bitmap = picture.read(scene, stone, air);
  for (const Value& box : boxes) paint_box(box, scene, bitmap);
  terrain.blame([&] { scene.world.set_terrain(bitmap); });
  return scene;
}

void note_if_buried(const Value& value, Vec2 position, PixelSceneData& scene) {
  if (scene.world.material_at(position) == air) return;
  scene.notices.push_back(
      value.located("The " + value.key + " starts inside terrain. Heights count from the bottom."));
}

void read_sprite(const Value& value, PixelSceneData& scene) {
  SpriteDef def;
  AtomLayout layout;
  float angle = 0;
  Vec2 thrust, thrust_offset;
  Table table(value);
  Picture picture(value, table);
  const Value *name = table.find("name"), *owner = table.find("owner");
  read_vector(table, "position", def.position);
  read_vector(table, "velocity", def.velocity);
  table.read_angle("angle", angle);
  table.read("spin", def.spin);
  table.read("mass", def.mass);
  table.read("spacing", layout.spacing);
  table.read("depth", layout.depth);
  read_vector(table, "thrust", thrust);
  read_vector(table, "thrust_offset", thrust_offset);
  read_layers(table, "layers", def.layers);
  read_layers(table, "mask", def.mask);
  table.read("tag", def.tag);
  table.finish();
  def.angle = angle;
  if (owner != nullptr) def.owner = scene.sprite_names.at(*owner);
  const Bitmap bitmap = picture.read(scene, wood, wood);
  const SpriteId id = value.blame([&] {
    def.shape = scene.world.add_shape(bitmap, layout);
    const SpriteId sprite = scene.world.add_sprite(def);
    scene.world.set_thrust(sprite, thrust, thrust_offset);
    return sprite;
  });
  note_if_buried(value, def.position, scene);
  scene.sprites.push_back({scene.sprite_names.add(name, id), id});
}

void read_particle(const Value& value, PixelSceneData& scene) {
  ParticleDef def;
  Table table(value);
  const Value *name = table.find("name"), *owner = table.find("owner"),
              *material = table.find("material");
  read_vector(table, "position", def.position);
  read_vector(table, "velocity", def.velocity);
  table.read("mass", def.mass);
  table.read("sharpness", def.sharpness);
  table.read("debris", def.debris);
  table.read_unbounded("lifetime", def.lifetime);
  read_layers(table, "mask", def.mask);
  table.read("tag", def.tag);
  table.finish();
  def.material = material_of(material, scene, def.material);
  if (owner != nullptr) def.owner = scene.sprite_names.at(*owner);
  const ParticleId id = value.blame([&] { return scene.world.add_particle(def); });
  note_if_buried(value, def.position, scene);
  scene.particles.push_back({scene.particle_names.add(name, id), id});
}

void read_blast(const Value& value, PixelSceneData& scene) {
  Blast blast;
  Table table(value);
  const Value* time = table.find("time");
  read_vector(table, "center", blast.center);
  table.read("radius", blast.radius);
  table.read("impulse", blast.impulse);
  table.read("speed", blast.speed);
  table.finish();
  value.blame([&] { scene.world.check(blast); });
  scene.blasts.emplace(first_step_at(time != nullptr ? read_seconds(*time) : 0, scene.pace.rate),
                       blast);
}

PixelSceneData read_pixel_scene(const std::filesystem::path& file, const SceneOptions& options) {
  const FloatMode mode;
  const Value root = parse_toml(file);
  Table table(root);
  const Value *world = table.find("world"), *terrain = table.require("terrain");
  const Value* materials = table.find("material");
  const auto sprites = table.list("sprite"), particles = table.list("particle");
  const auto blasts = table.list("blast");
  table.finish();

  PixelSceneData scene = read_ground(root, world, *terrain, materials, options);
  for (const Value& sprite : sprites) read_sprite(sprite, scene);
  for (const Value& particle : particles) read_particle(particle, scene);
  for (const Value& blast : blasts) read_blast(blast, scene);
  return scene;
}

}  // namespace
}  // namespace io

bool is_pixel_scene(const std::filesystem::path& file) {
  const io::Value root = io::parse_toml(file);
  return io::Table(root).find("terrain") != nullptr;
}

PixelScene::PixelScene(const std::filesystem::path& file, const SceneOptions& options)
    : data_(std::make_unique<PixelSceneData>(io::read_pixel_scene(file, options))) {}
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

void PixelScene::step() {
  const auto [first, last] = data_->blasts.equal_range(world().time() / data_->pace.dt);
  for (auto due = first; due != last; ++due) world().blast(due->second);
  world().step(data_->pace.dt);
}

}  // namespace keel
