// Attachments that aim and mirror, and limbs that walk.
#include <utility>

#include "pixel/sprites/atoms.h"
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr double max_swing = 10 * degree;  ///< Of a joint, between checks against terrain.
constexpr double response = 12;            ///< Per second: how fast a limb closes an error.
constexpr double swing_back = 0.4;         ///< Of a limb's length, how far a foot trails.

std::uint32_t attachment_of(const WorldImpl& world, SpriteId id) {
  const std::uint32_t part = world.index_of(id);
  if (world.is_body(part)) throw Error("the sprite is not an attachment");
  return part;
}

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

/// Puts a foot down on the first terrain in a direction from the hip, if that is in reach.
bool plant(const WorldImpl& world, Joint& limb, Point hip, Vec2 way) {
  Path path(hip, to_point(way * limb.length));
  if (!path.find([&](Pixel p) { return world.ground.occupancy.is_solid(p); })) return false;
  limb.foot =
      world.space().wrapped(path.last_free_point() - Point{path.normal().x, path.normal().y});
  return true;
}

/// A planted foot stays until it trails too far or its pixel goes; then it steps ahead.
void step_foot(const WorldImpl& world, Joint& limb, Point hip, Vec2 down, double heading,
               int turn) {
  const Vec2 ahead = perpendicular(down) * heading, leg = world.space().between(hip, limb.foot);
  if (limb.is_planted && world.ground.occupancy.is_solid(pixel_of(limb.foot)) &&
      norm(leg) <= limb.length && -dot(leg, ahead) < swing_back * limb.length) {
    return;
  }
  // Limbs that start together take strides of different lengths, and so fall out of step.
  const double stride = limb.is_planted || turn % 2 == 0 ? 0.7 : 0.1;
  limb.is_planted = plant(world, limb, hip, unit_or(down + ahead * stride, down)) ||
                    plant(world, limb, hip, down);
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

void WorldImpl::push_limbs() {
  const Vec2 down = unit_or(gravity(), {0, -1}), right = perpendicular(down);
  const double dt = travel.dt, rate = math::min(response, 1 / dt);
  for (const std::uint32_t body : travel.awake) {
    Sprite& sprite = state.sprites[body];
    if (sprite.next_part == none) continue;
    double force = 0, torque = 0, grip = 0, rise = -forever;
    int limbs = 0;
    for_each_part(state, body, sprite.frame, [&](std::uint32_t part, const Frame& frame) {
      Joint& limb = state.joints[part];
      if (limb.length == 0) return;
      const Point hip = frame.origin + to_point(frame.out(limb.pivot));
      step_foot(*this, limb, hip, down, (sprite.pace > 0) - (sprite.pace < 0), limbs++);
      const Vec2 leg = limb.is_planted ? space().between(hip, limb.foot) : down;
      // The attachment points its −y axis at the foot.
      const Frame parent = frame_of(state, state.sprites[part].parent, sprite.frame);
      limb.wanted_turn = perpendicular(parent.in(unit_or(leg, down)));
      if (!limb.is_planted) return;
      const MaterialIndex sole = state.shapes[part]->materials[0];
      grip =
          math::max<double>(grip, mixed(sole, material_at(pixel_of(limb.foot)), 0).static_friction);
      rise = math::max(rise, limb.height - dot(leg, down));
      force += limb.force;
      torque += limb.torque;
    });
    if (force == 0) continue;

    // The limbs together ask for the motion that closes each error, and get what their strength
    // and the ground's friction allow. They can push but not pull.
    Journey& journey = travel.journeys[body];
    const Motion& motion = sprite.motion;
    const Vec2 wanted = right * sprite.pace - down * (rise * rate / 2);
    const Vec2 needed =
        ((wanted - motion.velocity) * (2 * math::min(response, 0.5 / dt)) - journey.acceleration) /
        motion.inverse_mass;
    const double lift = math::clamp(-dot(needed, down), 0.0, force);
    const double drive = math::clamp(dot(needed, right), -grip * lift, grip * lift);
    journey.acceleration += (right * drive - down * lift) * motion.inverse_mass;
    const Vec2 tilt = unturned(sprite.frame.turn, right);
    const double righting = (-math::atan2(tilt.y, tilt.x) * rate / 2 - motion.spin) * rate;
    const double most = torque * motion.inverse_inertia;
    journey.spin_rate += math::clamp(righting - journey.spin_rate, -most, most);
    journey.is_driven = true;
  }
}

SpriteId World::attach(const AttachmentDef& def) {
  const FloatMode mode;
  WorldImpl& world = *impl_;
  State& state = world.state;
  const std::uint32_t parent = world.index_of(def.parent), body = world.body_of(def.parent);
  const double mass = world.checked_mass(def.shape, def.mass), scale = world.scale();
  require_between(def.angle, -1e6, 1e6, "angle");
  if (def.strength != forever) require_positive(def.strength, "strength");
  const Vec2 turn = turn_of(def.angle);
  const Joint joint{def.anchor * scale, def.pivot * scale, turn, turn, def.strength * scale};
  double reach = norm(joint.anchor) + norm(joint.pivot) + state.library[def.shape.index]->reach;
  for (auto part = parent; part != body; part = state.sprites[part].parent) {
    reach += norm(state.joints[part].anchor) + norm(state.joints[part].pivot);
  }
  require_between(reach / scale, 0, max_reach / scale, "the reach of anchor, pivot and shape");
  std::uint32_t last = body;
  for (int count = 1; state.sprites[last].next_part != none; last = state.sprites[last].next_part) {
    if (++count == max_parts)
      throw Error("a body has at most " + std::to_string(max_parts) + " parts");
  }

  const std::uint32_t index = world.make_sprite(state.library[def.shape.index], {}, mass);
  state.sprites[index] = {
      .mass = mass, .tag = def.tag, .body = body, .parent = parent, .is_solid = def.solid};
  state.joints[index] = joint;
  state.sprites[last].next_part = index;
  state.sprites[body].is_new = 1;
  world.reweigh(body);
  return state.sprite_ids.id(index);
}

void World::detach(SpriteId attachment) {
  const FloatMode mode;
  impl_->release(attachment_of(*impl_, attachment));
}

void World::aim(SpriteId attachment, double angle) {
  const FloatMode mode;
  Joint& joint = impl_->state.joints[attachment_of(*impl_, attachment)];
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

void World::set_limb(SpriteId attachment, const LimbDef& def) {
  const FloatMode mode;
  Joint& joint = impl_->state.joints[attachment_of(*impl_, attachment)];
  const double scale = impl_->scale();
  require_between(def.length, 1 / scale, max_sprite_side / scale, "length");
  require_between(def.height, 0, def.length, "height");
  require_between(def.force, 0, 1e15, "force");
  require_between(def.torque, 0, 1e15, "torque");
  joint.length = def.length * scale;
  joint.height = def.height * scale;
  joint.force = def.force * scale;
  joint.torque = def.torque * scale * scale;
  impl_->wake(impl_->body_of(attachment));
}

void World::walk(SpriteId sprite, double speed) {
  const FloatMode mode;
  const std::uint32_t body = impl_->body_of(sprite);
  require_between(speed, -max_speed, max_speed, "speed");
  impl_->state.sprites[body].pace = speed * impl_->scale();
  if (speed != 0) impl_->wake(body);
}

std::optional<Vec2> World::foot(SpriteId attachment) const {
  const FloatMode mode;
  const Joint& joint = impl_->state.joints[attachment_of(*impl_, attachment)];
  if (joint.length == 0 || !joint.is_planted) return {};
  return impl_->in_meters(joint.foot);
}

}  // namespace keel::pixel
