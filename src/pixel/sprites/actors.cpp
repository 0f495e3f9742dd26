// Attachments, which aim and mirror.
#include <utility>

#include "pixel/sprites/atoms.h"
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr double max_swing = 10 * degree;  ///< Of a joint, between checks against terrain.

/// Makes a change to a body's pose, and keeps it if every atom has a clear line to its new place.
template <class T>
bool try_change(WorldImpl& world, std::uint32_t body, T& value, const T& wanted) {
  const State& state = world.state;
  std::array<Frame, max_parts> before;
  int count = 0;
  for_each_part(state, body, state.sprites[body].frame,
                [&](auto, const Frame& at) { before[count++] = at; });
  const T old = std::exchange(value, wanted);
  bool is_blocked = false;
  count = 0;
  for_each_part(state, body, state.sprites[body].frame, [&](std::uint32_t part, const Frame& at) {
    const Frame& from = before[count++];
    if (!state.sprites[part].is_solid ||
        (from.origin == at.origin && from.turn == at.turn && from.flip == at.flip))
      return;
    sweep_atoms(world.ground.occupancy, *state.shapes[part], from, at, world.execution.simd,
                [&](auto&&...) { is_blocked = true; });
  });
  if (is_blocked) value = old;
  return !is_blocked;
}

/// Returns whether the joint moved.
bool swing(WorldImpl& world, std::uint32_t body, Joint& joint) {
  const Vec2 start = joint.turn;
  while (joint.turn != joint.wanted_turn) {
    const Vec2 left = unturned(joint.wanted_turn, joint.turn), most = turn_of(max_swing);
    const Vec2 next = left.x >= most.x
                          ? joint.wanted_turn
                          : turned(joint.turn, {most.x, std::copysign(most.y, left.y)});
    if (!try_change(world, body, joint.turn, next)) break;
  }
  return joint.turn != start;
}

}  // namespace

void WorldImpl::move_joints() {
  for (const std::uint32_t body : travel.awake) {
    Sprite& sprite = state.sprites[body];
    bool has_moved = sprite.frame.flip != sprite.wanted_flip &&
                     try_change(*this, body, sprite.frame.flip, sprite.wanted_flip);
    for (auto part = sprite.next_part; part != none; part = state.sprites[part].next_part) {
      has_moved |= swing(*this, body, state.joints[part]);
    }
    if (!has_moved) continue;
    // Its own muscles cannot change a body's momentum.
    const Motion before = sprite.motion;
    reweigh(body);
    sprite.motion.velocity = before.velocity;
    sprite.motion.spin = before.spin * sprite.motion.inverse_inertia / before.inverse_inertia;
    travel.journeys[body].is_driven = true;
  }
}

void World::aim(SpriteId attachment, double angle) {
  const FloatMode mode;
  Joint& joint = impl_->state.joints[impl_->attachment_of(attachment)];
  require_between(angle, -1e6, 1e6, "angle");
  joint.wanted_turn = turn_of(angle);
  if (joint.wanted_turn != joint.turn) impl_->wake(impl_->body_of(attachment));
}

void World::set_mirrored(SpriteId sprite, bool mirrored) {
  const std::uint32_t body = impl_->body_of(sprite);
  Sprite& found = impl_->state.sprites[body];
  found.wanted_flip = mirrored ? -1 : 1;
  if (found.wanted_flip != found.frame.flip) impl_->wake(body);
}

}  // namespace keel::pixel
