// Joining sprites into one body, and parting them.
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

/// Throws unless a body has room for more parts, which reach so far from the origin of `parent`.
/// Returns its last part.
std::uint32_t require_room(const WorldImpl& world, std::uint32_t parent, int parts, double reach) {
  const State& state = world.state;
  const std::uint32_t body = state.sprites[parent].body;
  for (auto part = parent; part != body; part = state.sprites[part].parent) {
    reach += norm(state.joints[part].anchor) + norm(state.joints[part].pivot);
  }
  require_between(reach / world.scale(), 0, max_reach / world.scale(),
                  "the reach of anchor, pivot and shape");
  std::uint32_t last = body;
  for (++parts; state.sprites[last].next_part != none; ++parts)
    last = state.sprites[last].next_part;
  if (parts > max_parts) throw Error("a body has at most " + std::to_string(max_parts) + " parts");
  return last;
}

void require_strength(double strength) {
  if (strength != forever) require_positive(strength, "strength");
}

}  // namespace

SpriteId World::attach(const AttachmentDef& def) {
  const FloatMode mode;
  WorldImpl& world = *impl_;
  State& state = world.state;
  const std::uint32_t parent = world.index_of(def.parent), body = world.body_of(def.parent);
  const double mass = world.checked_mass(def.shape, def.mass), scale = world.scale();
  require_between(def.angle, -1e6, 1e6, "angle");
  require_strength(def.strength);
  const Vec2 turn = turn_of(def.angle);
  const Joint joint{def.anchor * scale, def.pivot * scale, turn, turn, def.strength * scale};
  const std::shared_ptr<Shape>& shape = state.library[def.shape.index];
  const std::uint32_t last =
      require_room(world, parent, 1, norm(joint.anchor) + norm(joint.pivot) + shape->reach);

  const std::uint32_t index = world.make_sprite(shape, {}, mass);
  state.sprites[index] = {
      .mass = mass, .tag = def.tag, .body = body, .parent = parent, .is_solid = def.solid};
  state.joints[index] = joint;
  state.sprites[last].next_part = index;
  state.sprites[body].is_new = 1;
  world.reweigh(body);
  return state.sprite_ids.id(index);
}

void World::grab(SpriteId parent, SpriteId sprite, double strength) {
  const FloatMode mode;
  WorldImpl& world = *impl_;
  State& state = world.state;
  const std::uint32_t body = world.body_of(parent), taken = world.index_of(sprite);
  if (!world.is_body(taken)) throw Error("the sprite is an attachment already");
  if (taken == body) throw Error("a body cannot grab itself");
  require_strength(strength);
  Sprite &holder = state.sprites[body], &held = state.sprites[taken];
  const Frame frame = frame_of(state, parent.index, holder.frame);
  const Vec2 anchor = frame.in(world.space().between(frame.origin, held.frame.origin));
  int parts = 0;
  double reach = 0;  // However its joints turn.
  for (auto part = taken; part != none; part = state.sprites[part].next_part, ++parts) {
    double chain = state.shapes[part]->reach;
    for (auto link = part; link != taken; link = state.sprites[link].parent) {
      chain += norm(state.joints[link].anchor) + norm(state.joints[link].pivot);
    }
    reach = math::max(reach, chain);
  }
  const std::uint32_t last = require_room(world, parent.index, parts, norm(anchor) + reach);

  const Motion own = holder.motion, other = held.motion;
  const Vec2 apart = world.arm_to(body, held.frame.origin) + held.lean();
  const Vec2 turn = unturned(held.frame.turn, frame.turn);
  Joint& joint = state.joints[taken];
  joint = {.anchor = anchor,
           .turn = {turn.x, turn.y * frame.flip},
           .strength = strength * world.scale(),
           .flip = frame.flip * held.frame.flip};
  joint.wanted_turn = joint.turn;
  world.wake(taken);
  world.forget_contacts(taken);
  held = {.mass = held.mass,
          .tag = held.tag,
          .next_part = held.next_part,
          .parent = parent.index,
          .is_rubble = held.is_rubble,
          .is_owner = held.is_owner};
  for (auto part = taken; part != none; part = state.sprites[part].next_part) {
    state.sprites[part].body = body;
  }
  state.sprites[last].next_part = taken;
  world.reweigh(body);

  // The two keep their momentum, and their angular momentum.
  const double reduced_mass = 1 / (own.inverse_mass + other.inverse_mass);
  holder.motion.velocity = (own.velocity / own.inverse_mass + other.velocity / other.inverse_mass) *
                           holder.motion.inverse_mass;
  holder.motion.spin = (own.spin / own.inverse_inertia + other.spin / other.inverse_inertia +
                        reduced_mass * cross(apart, other.velocity - own.velocity)) *
                       holder.motion.inverse_inertia;
}

void World::detach(SpriteId attachment) {
  const FloatMode mode;
  impl_->release(impl_->attachment_of(attachment));
}

}  // namespace keel::pixel
