// Legs, which plant their feet on terrain or on other sprites and push.
#include "pixel/sprites/contacts.h"
#include "pixel/sprites/probe.h"

namespace keel::pixel {
namespace {

constexpr double response = 12;     ///< Per second: how fast a limb closes an error.
constexpr double swing_back = 0.4;  ///< Of a limb's length, how far a foot trails.

/// Where a planted foot is, and on what.
struct Footing {
  Point point;
  MaterialIndex material;
  std::uint32_t body;  ///< `none` for terrain.
};

/// Empty if the foot is in the air, or its pixel has gone.
std::optional<Footing> footing_of(const WorldImpl& world, const Joint& limb) {
  const State& state = world.state;
  if (limb.length == 0 || !limb.is_planted) return {};
  Footing footing{limb.foot, air, none};
  if (!limb.floor) {
    footing.material = world.material_at(pixel_of(limb.foot));
  } else if (state.sprite_ids.contains(limb.floor)) {
    const Shape& shape = *state.shapes[limb.floor.index];
    footing.body = state.sprites[limb.floor.index].body;
    const Frame frame = frame_of(state, limb.floor.index, state.sprites[footing.body].frame);
    footing.point = frame.origin + to_point(frame.out(to_vec(limb.foot) - shape.origin));
    footing.material = shape.at(pixel_of(limb.foot));
  }
  return footing.material != air ? std::optional(footing) : std::nullopt;
}

/// Puts a foot down on the first thing in a direction from the hip, if that is in reach.
bool plant(const WorldImpl& world, std::uint32_t body, Joint& limb, Point hip, Vec2 way) {
  const State& state = world.state;
  const auto found = world.first_solid(hip, way * limb.length, [&](std::uint32_t part) {
    const std::uint32_t other = state.sprites[part].body;
    return state.sprites[part].is_solid && other != body && may_meet(state, body, other) &&
           !is_ignored(state, body, other);
  });
  if (!found || found->face == Pixel{}) return false;
  Point at = hip + to_point(way * (limb.length * found->fraction));
  limb.floor = found->part == none ? SpriteId{} : state.sprite_ids.id(found->part);
  if (limb.floor) {
    const Frame frame =
        frame_of(state, found->part, state.sprites[state.sprites[found->part].body].frame);
    at = to_point(in_bitmap(world.space(), *state.shapes[found->part], frame, at));
  }
  at = clamped_to(found->pixel, at);
  limb.foot = limb.floor ? at : world.space().wrapped(at);
  return true;
}

/// A planted foot stays until it trails too far or its pixel goes; then it steps ahead.
std::optional<Footing> step_foot(const WorldImpl& world, std::uint32_t body, Joint& limb, Point hip,
                                 Vec2 down, int turn) {
  const double pace = world.state.sprites[body].pace;
  const Vec2 ahead = perpendicular(down) * double((pace > 0) - (pace < 0));
  if (const auto footing = footing_of(world, limb); footing && footing->body != body) {
    const Vec2 leg = world.space().between(hip, footing->point);
    if (norm(leg) <= limb.length && -dot(leg, ahead) < swing_back * limb.length) return footing;
  }
  // Limbs that start together take strides of different lengths, and so fall out of step.
  const double stride = limb.is_planted || turn % 2 == 0 ? 0.7 : 0.1;
  limb.is_planted = plant(world, body, limb, hip, unit_or(down + ahead * stride, down)) ||
                    plant(world, body, limb, hip, down);
  return footing_of(world, limb);
}

/// The planted limbs of one body.
struct Stance {
  struct Foot {
    Footing footing;
    double force;
  };

  std::array<Foot, max_parts> feet;
  int count = 0;
  double force = 0, torque = 0, grip = 0;
  double rise = -forever;  ///< That the most bent limb wants.

  std::span<const Foot> planted() const { return std::span(feet).first(count); }
};

void place_feet(WorldImpl& world, std::uint32_t body, Vec2 down, Stance& stance) {
  State& state = world.state;
  const Frame& body_frame = state.sprites[body].frame;
  int limbs = 0;
  for_each_part(state, body, body_frame, [&](std::uint32_t part, const Frame& frame) {
    Joint& limb = state.joints[part];
    if (limb.length == 0) return;
    const Point hip = frame.origin + to_point(frame.out(limb.pivot));
    const auto footing = step_foot(world, body, limb, hip, down, limbs++);
    const Vec2 leg = footing ? world.space().between(hip, footing->point) : down;
    // The attachment points its −y axis at the foot.
    const Frame parent = frame_of(state, state.sprites[part].parent, body_frame);
    limb.wanted_turn = perpendicular(parent.in(unit_or(leg, down)));
    if (!footing) return;
    const MaterialIndex sole = state.shapes[part]->materials[0];
    stance.grip =
        math::max<double>(stance.grip, world.mixed(sole, footing->material, 0).static_friction);
    stance.rise = math::max(stance.rise, limb.height - dot(leg, down));
    stance.force += limb.force;
    stance.torque += limb.torque;
    stance.feet[stance.count++] = {*footing, limb.force};
  });
}

/// The limbs together ask for the motion that closes each error, and get what their strength and
/// the ground's friction allow. They can push but not pull.
void push(WorldImpl& world, std::uint32_t body, Vec2 down, const Stance& stance) {
  std::vector<Sprite>& sprites = world.state.sprites;
  const Motion& motion = sprites[body].motion;
  const Vec2 right = perpendicular(down);
  // What it stands on moves, and gives way unless the ground holds it.
  Vec2 floor_velocity{};
  double yield_across = motion.inverse_mass, yield_down = motion.inverse_mass;
  for (const auto& [footing, force] : stance.planted()) {
    if (footing.body == none) continue;
    const Sprite& floor = sprites[footing.body];
    const Vec2 arm = world.arm_to(footing.body, footing.point);
    const double share = force / stance.force;
    floor_velocity += floor.motion.at(arm) * share;
    const bool is_held = floor.is_touching && extent(floor.motion.at(arm)) < still_speed;
    if (!is_held) yield_across += floor.motion.yield(arm, right) * share;
    if (!floor.is_touching) yield_down += floor.motion.yield(arm, down) * share;
  }

  Journey& journey = world.travel.journeys[body];
  const double dt = world.travel.dt, rate = math::min(response, 1 / dt);
  const Vec2 wanted = floor_velocity + right * sprites[body].pace - down * (stance.rise * rate / 2);
  const Vec2 needed =
      (wanted - motion.velocity) * (2 * math::min(response, 0.5 / dt)) - journey.acceleration;
  const double lift = math::clamp(-dot(needed, down) / yield_down, 0.0, stance.force);
  const double most_drive = stance.grip * lift;
  const Vec2 total =
      right * math::clamp(dot(needed, right) / yield_across, -most_drive, most_drive) - down * lift;
  journey.acceleration += total * motion.inverse_mass;
  const Vec2 tilt = unturned(sprites[body].frame.turn, right);
  const double righting = (-math::atan2(tilt.y, tilt.x) * rate / 2 - motion.spin) * rate;
  const double most = stance.torque * motion.inverse_inertia;
  journey.spin_rate += math::clamp(righting - journey.spin_rate, -most, most);
  journey.is_driven = true;

  for (const auto& [footing, force] : stance.planted()) {
    if (footing.body == none) continue;
    const Motion& floor = sprites[footing.body].motion;
    const Vec2 load = total * (-force / stance.force);
    Journey& under = world.travel.journeys[footing.body];
    under.acceleration += load * floor.inverse_mass;
    under.spin_rate +=
        cross(world.arm_to(footing.body, footing.point), load) * floor.inverse_inertia;
    world.wake(footing.body);
  }
}

}  // namespace

void WorldImpl::push_limbs() {
  const Vec2 down = unit_or(gravity(), {0, -1});
  for (std::size_t i = 0; i < travel.awake.size(); ++i) {  // It grows as sleepers are stood on.
    const std::uint32_t body = travel.awake[i];
    if (state.sprites[body].next_part == none) continue;
    Stance stance;
    place_feet(*this, body, down, stance);
    if (stance.force > 0) push(*this, body, down, stance);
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
  const auto footing = footing_of(*impl_, impl_->state.joints[impl_->attachment_of(attachment)]);
  if (!footing) return {};
  return impl_->in_meters(impl_->space().wrapped(footing->point));
}

}  // namespace keel::pixel
