// What a game does with shapes and sprites.
#include <utility>

#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr double max_load = 1e15;  ///< Of a force or an impulse.

void require_mass(double mass) { require_between(mass, 1e-9, 1e12, "mass"); }

void require_turning(double angle, double spin) {
  require_between(angle, -1e6, 1e6, "angle");
  require_between(spin, -1e4, 1e4, "spin");
}

/// Checks a force or an impulse, and wakes the body. Returns it in pixels, with its arm.
std::pair<Vec2, Vec2> receive(WorldImpl& world, std::uint32_t body, Vec2 load,
                              std::optional<Vec2> point, const char* name) {
  require_within({load.x, load.y, 0}, max_load, name);
  const Vec2 arm = point ? world.arm_to(body, world.checked_point(*point, "point")) : Vec2{};
  world.wake(body);
  return {load * world.scale(), arm};
}

}  // namespace

ShapeId World::add_shape(const Bitmap& bitmap, const AtomLayout& layout) {
  const FloatMode mode;
  State& state = impl_->state;
  impl_->require_bitmap(bitmap, max_sprite_side);
  if (std::ranges::max(bitmap.pixels) == air)
    throw Error("image has no solid pixel to make a sprite of");
  require_between(layout.spacing, 1, 64, "spacing");
  require_between(layout.depth, 0, 64, "depth");
  state.shape_ids.require_room(1, "shapes");
  const ShapeId id = state.shape_ids.add();
  state.library.resize(state.shape_ids.size());
  state.library[id.index] = std::make_shared<Shape>(bitmap, layout, state.materials);
  return id;
}

void World::remove_shape(ShapeId shape) {
  State& state = impl_->state;
  state.library[state.shape_ids.index_of(shape, "shape")] = nullptr;
  state.shape_ids.remove(shape.index);
}

double WorldImpl::checked_mass(ShapeId shape, std::optional<double> mass) const {
  const Shape& found = *state.library[state.shape_ids.index_of(shape, "shape")];
  if (mass) require_mass(*mass);
  if (state.sprite_ids.count() >= max_sprites) {
    throw Error("a world holds at most " + std::to_string(max_sprites) + " sprites");
  }
  return mass.value_or(found.density_sum * pixel_volume());
}

SpriteId World::add_sprite(const SpriteDef& def) {
  const FloatMode mode;
  WorldImpl& world = *impl_;
  const double mass = world.checked_mass(def.shape, def.mass);
  const Point position = world.checked_point(def.position, "position");
  const Vec2 velocity = world.checked_velocity(def.velocity);
  require_turning(def.angle, def.spin);
  if (def.owner) world.index_of(def.owner);
  const Frame frame{position, turn_of(def.angle), def.mirrored ? -1.0 : 1.0};
  const std::uint32_t index = world.make_sprite(world.state.library[def.shape.index], frame, mass);
  Sprite& sprite = world.state.sprites[index];
  sprite.motion.velocity = velocity;
  sprite.motion.spin = def.spin;
  sprite.layers = def.layers;
  sprite.mask = def.mask;
  sprite.owner = def.owner;
  sprite.tag = def.tag;
  world.place(index, frame);
  return world.state.sprite_ids.id(index);
}

void World::remove_sprite(SpriteId sprite) {
  const FloatMode mode;
  impl_->destroy_sprite(impl_->index_of(sprite));
}

bool World::contains(SpriteId sprite) const { return impl_->state.sprite_ids.contains(sprite); }

SpriteState World::sprite(SpriteId sprite) const {
  const FloatMode mode;
  const WorldImpl& world = *impl_;
  const State& state = world.state;
  const std::uint32_t index = world.index_of(sprite);
  const Sprite &part = state.sprites[index], &body = state.sprites[part.body];
  const Frame frame = frame_of(state, index, body.frame);
  const WorldImpl::Heft heft = world.heft_of(index);
  const double scale = world.scale();
  return {.position = world.in_meters(world.space().wrapped(frame.origin)),
          .angle = math::atan2(frame.turn.y, frame.turn.x),
          .velocity = body.motion.at(body.frame.out(heft.center - body.balance)) / scale,
          .spin = body.motion.spin,
          .mass = heft.mass,
          .inertia = heft.inertia / (scale * scale),
          .center_of_mass = (to_vec(body.frame.origin) + body.frame.out(heft.center)) / scale,
          .origin_in_bitmap = state.shapes[index]->origin / scale,
          .parent = part.parent == none ? SpriteId{} : state.sprite_ids.id(part.parent),
          .mirrored = frame.flip < 0,
          .asleep = body.is_asleep(),
          .touching = body.is_touching != 0,
          .layers = body.layers,
          .mask = body.mask,
          .tag = part.tag,
          .bitmap_key = state.shapes[index]->hash};
}

const Bitmap& World::bitmap(SpriteId sprite) const {
  return impl_->state.shapes[impl_->index_of(sprite)]->bitmap;
}

std::vector<Atom> World::atoms(SpriteId sprite) const {
  const FloatMode mode;
  const Shape& shape = *impl_->state.shapes[impl_->index_of(sprite)];
  std::vector<Atom> atoms;
  for (int i = 0; i < shape.atom_count(); ++i) {
    atoms.push_back({Vec2{shape.x[i], shape.y[i]} / impl_->scale(), shape.normals[i]});
  }
  return atoms;
}

bool World::is_buried(SpriteId sprite) const {
  const FloatMode mode;
  const State& state = impl_->state;
  const std::uint32_t body = impl_->body_of(sprite);
  return impl_->is_buried(sprite.index, frame_of(state, sprite.index, state.sprites[body].frame));
}

std::size_t World::sprite_count() const { return impl_->state.sprite_ids.count(); }

std::vector<SpriteId> World::sprites() const {
  const Slots<SpriteId>& slots = impl_->state.sprite_ids;
  std::vector<SpriteId> ids;
  for (std::uint32_t i = 0; i < slots.size(); ++i) {
    if (slots.in_use(i)) ids.push_back(slots.id(i));
  }
  return ids;
}

void World::set_pose(SpriteId sprite, Vec2 position, double angle) {
  const FloatMode mode;
  const std::uint32_t body = impl_->body_of(sprite);
  const Point origin = impl_->checked_point(position, "position");
  require_turning(angle, 0);
  impl_->place(body, {origin, turn_of(angle), impl_->state.sprites[body].frame.flip});
  impl_->state.sprites[body].is_new = 1;
  impl_->wake(body);
}

void World::set_velocity(SpriteId sprite, Vec2 velocity, double spin) {
  const FloatMode mode;
  const std::uint32_t body = impl_->body_of(sprite);
  require_turning(0, spin);
  impl_->state.sprites[body].motion.velocity = impl_->checked_velocity(velocity);
  impl_->state.sprites[body].motion.spin = spin;
  impl_->wake(body);
}

void World::apply_impulse(SpriteId sprite, Vec2 impulse, std::optional<Vec2> point) {
  const FloatMode mode;
  const std::uint32_t body = impl_->body_of(sprite);
  Motion& motion = impl_->state.sprites[body].motion;
  require_within({impulse.x, impulse.y, 0}, max_speed / motion.inverse_mass,
                 "impulse, for this mass,");
  const auto [push, arm] = receive(*impl_, body, impulse, point, "impulse");
  motion.push(arm, push);
}

void World::apply_force(SpriteId sprite, Vec2 force, std::optional<Vec2> point) {
  const FloatMode mode;
  const std::uint32_t body = impl_->body_of(sprite);
  const auto [push, arm] = receive(*impl_, body, force, point, "force");
  impl_->state.sprites[body].force += push;
  impl_->state.sprites[body].torque += cross(arm, push);
}

void World::set_thrust(SpriteId sprite, Vec2 force, Vec2 offset) {
  const FloatMode mode;
  const std::uint32_t body = impl_->body_of(sprite);
  require_within({offset.x, offset.y, 0}, max_reach / impl_->scale(), "offset");
  require_within({force.x, force.y, 0}, max_load, "force");
  Sprite& found = impl_->state.sprites[body];
  const Vec2 before = std::exchange(found.thrust, force * impl_->scale());
  found.thrust_torque = cross(offset * impl_->scale(), found.thrust);
  if (found.thrust != before) impl_->wake(body);
}

void World::set_torque(SpriteId sprite, double torque) {
  const FloatMode mode;
  const std::uint32_t body = impl_->body_of(sprite);
  require_between(torque, -max_load, max_load, "torque");
  impl_->state.sprites[body].steady_torque = torque * math::square(impl_->scale());
  if (torque != 0) impl_->wake(body);
}

void World::set_mass(SpriteId sprite, double mass) {
  const FloatMode mode;
  const std::uint32_t body = impl_->body_of(sprite);
  require_mass(mass);
  if (std::exchange(impl_->state.sprites[sprite.index].mass, mass) != mass) impl_->reweigh(body);
}

void World::set_layers(SpriteId sprite, Layers layers, Layers mask) {
  const std::uint32_t body = impl_->body_of(sprite);
  Sprite& found = impl_->state.sprites[body];
  if (found.layers == layers && found.mask == mask) return;
  found.layers = layers;
  found.mask = mask;
  found.is_new = 1;
  impl_->place(body, found.frame);
  impl_->wake(body);
}

}  // namespace keel::pixel
