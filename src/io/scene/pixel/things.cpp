// Reads [[sprite]], [[attachment]] and [[particle]].
#include "io/scene/pixel/scene_data.h"

namespace keel::io {
namespace {

using namespace pixel;

constexpr double max_sprite_copies = 65'535, max_particle_copies = 1 << 26;

/// The keys of a sprite's shape.
class Outline {
 public:
  Outline(const Value& value, Table& table) : value_(value), picture_(value, table) {
    table.read("spacing", layout_.spacing);
    table.read("depth", layout_.depth);
  }

  pixel::ShapeId add(PixelSceneData& scene) {
    const Bitmap bitmap = picture_.read(scene, wood, wood);
    return value_.blame([&] { return scene.world.add_shape(bitmap, layout_); });
  }

 private:
  const Value& value_;
  Picture picture_;
  AtomLayout layout_;
};

/// Copies are NAME-1, NAME-2 and so on.
template <class Id>
std::string name_copy(Names<Id>& names, const Value* name, Id id, std::size_t copy, bool is_grid) {
  if (name == nullptr || !is_grid) return names.add(name, id);
  std::string numbered = name->as<std::string>() + "-" + std::to_string(copy + 1);
  names.add(numbered, id, *name);
  return numbered;
}

void note_buried(const Value& value, PixelSceneData& scene) {
  scene.notices.push_back(
      value.located("The " + value.key + " starts inside terrain. Heights count from the bottom."));
}

LimbDef read_limb(const Value& value) {
  LimbDef limb;
  Table table(value);
  table.read("length", limb.length);
  limb.height = 0.75 * limb.length;
  table.read("height", limb.height);
  table.read("force", limb.force);
  table.read("torque", limb.torque);
  table.finish();
  return limb;
}

}  // namespace

void read_sprite(const Value& value, PixelSceneData& scene) {
  SpriteDef def;
  float angle = 0;
  Vec2 thrust, thrust_offset;
  double torque = 0, walk = 0;
  Table table(value);
  Outline outline(value, table);
  const Value *name = table.find("name"), *owner = table.find("owner"),
              *copies = table.find("grid");
  table.read("position", def.position);
  table.read("velocity", def.velocity);
  table.read_angle("angle", angle);
  table.read("spin", def.spin);
  table.read("mass", def.mass);
  table.read("thrust", thrust);
  table.read("thrust_offset", thrust_offset);
  table.read("torque", torque);
  table.read("mirrored", def.mirrored);
  table.read("walk", walk);
  read_layers(table, "layers", def.layers);
  read_layers(table, "mask", def.mask);
  table.read("tag", def.tag);
  table.finish();
  def.angle = angle;
  def.owner = scene.sprite(owner);
  def.shape = outline.add(scene);

  pixel::World& world = scene.world;
  PixelGrid grid(copies, max_sprite_copies);
  bool is_buried = false;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    SpriteDef copy = def;
    grid.next(copy.position, copy.velocity);
    const SpriteId id = value.blame([&] {
      const SpriteId sprite = world.add_sprite(copy);
      world.set_thrust(sprite, thrust, thrust_offset);
      world.set_torque(sprite, torque);
      world.walk(sprite, walk);
      return sprite;
    });
    is_buried |= world.is_buried(id);
    scene.sprites.push_back({name_copy(scene.sprite_names, name, id, i, copies != nullptr), id});
  }
  if (is_buried) note_buried(value, scene);
}

void read_attachment(const Value& value, PixelSceneData& scene) {
  AttachmentDef def;
  float angle = 0;
  Table table(value);
  Outline outline(value, table);
  const Value *name = table.find("name"), *parent = table.require("parent");
  const Value* limb = table.find("limb");
  table.read("anchor", def.anchor);
  table.read("pivot", def.pivot);
  table.read_angle("angle", angle);
  table.read("mass", def.mass);
  def.strength = read_unbounded(table, "strength", def.strength);
  def.solid = limb == nullptr;
  table.read("solid", def.solid);
  table.read("tag", def.tag);
  table.finish();
  def.angle = angle;
  def.parent = scene.sprite(parent);
  def.shape = outline.add(scene);
  const SpriteId id = value.blame([&] { return scene.world.attach(def); });
  if (limb != nullptr) {
    const LimbDef leg = read_limb(*limb);
    limb->blame([&] { scene.world.set_limb(id, leg); });
  }
  if (scene.world.is_buried(id)) note_buried(value, scene);
  scene.sprites.push_back({scene.sprite_names.add(name, id), id});
}

ParticleKeys::ParticleKeys(Table& table)
    : material_(table.find("material")), grid_(table.find("grid")) {
  table.read("position", def_.position);
  table.read("velocity", def_.velocity);
  table.read("mass", def_.mass);
  table.read("sharpness", def_.sharpness);
  table.read("debris", def_.debris);
  table.read_unbounded("lifetime", def_.lifetime);
  read_layers(table, "mask", def_.mask);
  table.read("tag", def_.tag);
}

ParticleDef ParticleKeys::def(const PixelSceneData& scene) const {
  ParticleDef result = def_;
  result.material = scene.material(material_, def_.material);
  return result;
}

PixelGrid ParticleKeys::grid() const { return {grid_, max_particle_copies}; }

void read_particle(const Value& value, PixelSceneData& scene) {
  Table table(value);
  const ParticleKeys keys(table);
  const Value *name = table.find("name"), *owner = table.find("owner"), *time = table.find("time");
  table.finish();
  ParticleDef def = keys.def(scene);
  def.owner = scene.sprite(owner);
  const auto for_each_copy = [def, first = keys.grid()](const auto& visit) {
    PixelGrid grid = first;
    for (std::size_t i = 0; i < grid.size(); ++i) {
      ParticleDef copy = def;
      grid.next(copy.position, copy.velocity);
      visit(copy, i);
    }
  };

  if (time != nullptr) {
    if (name != nullptr) name->refuse("a particle with a time cannot have a name");
    value.blame([&] { for_each_copy([&](const auto& copy, auto) { scene.world.check(copy); }); });
    const auto launch = [for_each_copy](pixel::World& world) {
      for_each_copy([&](ParticleDef copy, std::size_t) {
        if (!world.contains(copy.owner)) copy.owner = {};
        world.add_particle(copy);
      });
    };
    scene.script.emplace(scene.step_at(time), PixelSceneData::Cue{launch, value.located("")});
    return;
  }
  const bool is_grid = table.find("grid") != nullptr;
  bool is_buried = false;
  for_each_copy([&](const ParticleDef& copy, std::size_t i) {
    const ParticleId id = value.blame([&] { return scene.world.add_particle(copy); });
    is_buried |= scene.world.material_at(copy.position) != air;
    if (name == nullptr && is_grid) return;  // They may be millions.
    scene.particles.push_back({name_copy(scene.particle_names, name, id, i, is_grid), id});
  });
  if (is_buried) note_buried(value, scene);
}

}  // namespace keel::io
