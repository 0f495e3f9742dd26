// Reads [[input]]: what a player would do to a sprite.
#include <algorithm>

#include "core/checks.h"
#include "core/scalar_math.h"
#include "io/scene/pixel/scene_data.h"

namespace keel::io {
namespace {

using namespace pixel;

/// Takes a vector out of a sprite's frame.
Vec2 in_world(const SpriteState& sprite, Vec2 local) {
  const Vec2 x{math::cos(sprite.angle), math::sin(sprite.angle)};
  return x * (sprite.mirrored ? -local.x : local.x) + perpendicular(x) * local.y;
}

/// Particles that leave a sprite, given in its frame.
struct Shot {
  ParticleDef def;
  PixelGrid grid;

  void fire(pixel::World& world, SpriteId gun) const {
    const SpriteState s = world.sprite(gun);
    PixelGrid copies = grid;
    for (std::size_t i = 0; i < copies.size(); ++i) {
      ParticleDef copy = def;
      copies.next(copy.position, copy.velocity);
      const Vec2 muzzle_velocity = in_world(s, copy.velocity);
      const Vec2 offset = in_world(s, copy.position);
      copy.position = s.position + offset;
      copy.velocity = s.velocity + muzzle_velocity;
      copy.owner = gun;
      const double mass = world.particle(world.add_particle(copy)).mass;
      world.apply_impulse(gun, muzzle_velocity * -mass, copy.position);
    }
  }
};

struct Input {
  SpriteId sprite{}, grab{};
  std::optional<Vec2> position{}, velocity{}, impulse{}, point{}, thrust{}, thrust_offset{};
  std::optional<double> angle{}, spin{}, torque{}, mass{}, aim{}, walk{};
  std::optional<Layers> layers{}, mask{};
  std::optional<bool> mirrored{};
  std::optional<Shot> shot{};
  double strength = forever;
  bool detach = false, remove = false;

  void apply(pixel::World& world) const {
    if (!world.contains(sprite)) return;
    const bool is_attached = bool(world.sprite(sprite).parent);
    move(world);
    if (aim && is_attached) world.aim(sprite, *aim);
    if (mirrored) world.set_mirrored(sprite, *mirrored);
    if (walk) world.walk(sprite, *walk);
    if (shot) shot->fire(world, sprite);
    if (world.contains(grab)) world.grab(sprite, grab, strength);
    if (detach && is_attached) world.detach(sprite);
    if (remove) world.remove_sprite(sprite);
  }

  void move(pixel::World& world) const {
    SpriteId body = sprite;
    while (world.sprite(body).parent) body = world.sprite(body).parent;
    if (mass) world.set_mass(sprite, *mass);
    const SpriteState s = world.sprite(body);
    if (layers || mask) world.set_layers(body, layers.value_or(s.layers), mask.value_or(s.mask));
    if (position || angle)
      world.set_pose(body, position.value_or(s.position), angle.value_or(s.angle));
    if (velocity || spin)
      world.set_velocity(body, velocity.value_or(s.velocity), spin.value_or(s.spin));
    if (thrust) world.set_thrust(body, *thrust, thrust_offset.value_or(Vec2{}));
    if (torque) world.set_torque(body, *torque);
    if (!impulse) return;
    const SpriteState part = world.sprite(sprite);
    world.apply_impulse(
        sprite, *impulse,
        point ? std::optional(part.position + in_world(part, *point)) : std::nullopt);
  }
};

std::optional<double> read_angle(Table& table, std::string_view key) {
  float angle = 0;
  return table.read_angle(key, angle) ? std::optional<double>(angle) : std::nullopt;
}

Shot read_shot(const Value& value, const PixelSceneData& scene) {
  Table table(value);
  const ParticleKeys keys(table);
  table.finish();
  return {keys.def(scene), keys.grid()};
}

/// Returns it with the index of its step.
std::pair<Input, std::int64_t> read_input(const Value& value, PixelSceneData& scene) {
  Input input;
  std::optional<Vec2> force;
  Table table(value);
  const Value *time = table.require("time"), *body = table.require("body");
  const Value *fire = table.find("fire"), *grab = table.find("grab");
  table.read("position", input.position);
  input.angle = read_angle(table, "angle");
  table.read("velocity", input.velocity);
  table.read("spin", input.spin);
  table.read("impulse", input.impulse);
  table.read("point", input.point);
  table.read("force", force);
  table.read("thrust", input.thrust);
  table.read("thrust_offset", input.thrust_offset);
  table.read("torque", input.torque);
  table.read("mass", input.mass);
  if (Layers bits = 0; read_layers(table, "layers", bits)) input.layers = bits;
  if (Layers bits = 0; read_layers(table, "mask", bits)) input.mask = bits;
  input.aim = read_angle(table, "aim");
  table.read("mirrored", input.mirrored);
  table.read("walk", input.walk);
  input.strength = read_unbounded(table, "strength", forever);
  table.read("detach", input.detach);
  table.read("remove", input.remove);
  table.finish();

  if (value.entries().size() == 2) value.refuse("input needs something to do, such as a thrust");
  for (const auto& [key, needed] :
       {std::pair{"point", "impulse"}, {"thrust_offset", "thrust"}, {"strength", "grab"}}) {
    if (table.find(key) != nullptr && table.find(needed) == nullptr) {
      table.find(key)->refuse(std::string(key) + " needs " + needed);
    }
  }
  input.sprite = scene.sprite(body);
  input.grab = scene.sprite(grab);
  if (fire != nullptr) input.shot = read_shot(*fire, scene);
  const std::int64_t step = scene.step_at(time);
  if (force) {
    value.blame([&] { require_within({force->x, force->y, 0}, 1e15, "force"); });
    scene.forces[input.sprite][step] = *force;
  }
  return {input, step};
}

}  // namespace

void read_pixel_inputs(std::span<const Value> entries, PixelSceneData& scene) {
  if (entries.empty()) return;
  std::multimap<std::int64_t, std::pair<Input, const Value*>> inputs;
  for (const Value& entry : entries) {
    auto [input, step] = read_input(entry, scene);
    inputs.emplace(step, std::pair(input, &entry));
  }
  // A rehearsal, in which time stands still, finds each fault that does not come of the run itself.
  pixel::World& world = scene.world;
  const pixel::Snapshot start = world.snapshot();
  for (const auto& [step, due] : inputs) {
    const auto& [input, entry] = due;
    if (!world.contains(input.sprite)) entry->refuse("its body has been removed by then");
    if ((input.aim || input.detach) && !world.sprite(input.sprite).parent) {
      entry->refuse("only an attachment can aim or detach, and its body is not one by then");
    }
    // By then the two may well have come together.
    if (world.contains(input.grab))
      world.set_pose(input.grab, world.sprite(input.sprite).position, 0);
    const auto act = [copy = input](pixel::World& running) { copy.apply(running); };
    entry->blame([&] { act(world); });
    scene.script.emplace(step, PixelSceneData::Cue{act, entry->located("")});
  }
  world.restore(start);
}

}  // namespace keel::io
