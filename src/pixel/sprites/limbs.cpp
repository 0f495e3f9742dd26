// Legs, which plant their feet on terrain and push.
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr double response = 12;     ///< Per second: how fast a limb closes an error.
constexpr double swing_back = 0.4;  ///< Of a limb's length, how far a foot trails.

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

void World::set_limb(SpriteId attachment, const LimbDef& def) {
  const FloatMode mode;
  Joint& joint = impl_->state.joints[impl_->attachment_of(attachment)];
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
  const Joint& joint = impl_->state.joints[impl_->attachment_of(attachment)];
  if (joint.length == 0 || !joint.is_planted) return {};
  return impl_->in_meters(joint.foot);
}

}  // namespace keel::pixel
