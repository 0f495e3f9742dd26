#include "world/wakes.h"

#include "water/waves/coast.h"
#include "water/waves/making.h"
#include "world/flooding/cargo.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// Of the energy that a body loses as it strikes the water. The rest goes to spray and eddies.
constexpr float splash_share = 0.25f;

/// A body's box, in the world.
struct Outline {
  Vec3 center;  ///< From the centre of mass.
  Mat3 halves;  ///< Each axis, half as long as the box.
  float radius;

  Outline(const WorldState& state, std::uint32_t body) : radius(state.extents[body].radius) {
    const Extent& extent = state.extents[body];
    const Mat3 axes = to_matrix(state.motions[body].rotation);
    center = axes * extent.center;
    halves = {axes.x * extent.half.x, axes.y * extent.half.y, axes.z * extent.half.z};
  }

  /// Of the ellipsoid within it, whose size changes smoothly as it turns.
  float half_along(const Vec3& direction) const { return length(transposed(halves) * direction); }
  /// How far it reaches below the centre of mass.
  float below() const {
    return math::min(
        math::abs(halves.x.y) + math::abs(halves.y.y) + math::abs(halves.z.y) - center.y, radius);
  }
};

/// The velocity of the water about a body, in the last step.
Vec3 flow_about(const WorldState& state, std::uint32_t body, const SeaField& field) {
  for (std::uint32_t hull = state.first_hulls[body]; hull != none; hull = state.next_hulls[hull]) {
    if (is_wet(state.hull_memories[hull])) return state.hull_memories[hull].flow.linear;
  }
  return field.current;
}

/// The sum of its parts' volumes, or `enough` if that is less.
float solid_volume(const WorldState& state, std::uint32_t body, float enough) {
  if (const std::uint32_t whole = state.damage.whole_of(body); whole != none)
    return math::min(static_cast<float>(state.shape(whole).shape.solid().volume), enough);
  float volume = 0;
  for (std::uint32_t part = state.bodies[body].first_part; part != none && volume < enough;
       part = state.parts[part].next) {
    const Shape& shape = state.shape(state.parts[part].shape).shape;
    if (shape.is_solid()) volume += static_cast<float>(shape.solid().volume);
  }
  return math::min(volume, enough);
}

/// The heights of the wind's waves over some bodies' centres of mass.
void find_surfaces(WorldImpl& world) {
  WakeScratch& scratch = world.wakes;
  scratch.points.clear();
  for (const std::uint32_t body : scratch.bodies)
    scratch.points.push_back(world.state.motions[body].position);
  fit(scratch.heights, scratch.points.size());
  wind_heights(field_of(*world.sea), scratch.points, scratch.heights.data(), world.execution.simd);
}

/// Lists the bodies that may be near the surface and fast enough for a wake or a splash.
void find_movers(WorldImpl& world, const SeaField& field, float dt) {
  const WorldState& state = world.state;
  const float splash_speed = world.sea->def().splash_speed;
  world.wakes.bodies.clear();
  for (const auto* list : {&state.dynamic, &state.kinematic}) {
    for (const std::uint32_t body : *list) {
      const Motion& motion = state.motions[body];
      const Extent& extent = state.extents[body];
      const float thinnest = 2 * math::min(extent.half.x, math::min(extent.half.y, extent.half.z));
      const auto is_fast = [&](const Vec3& slip) {
        return slip.y < -splash_speed || slip.x * slip.x + slip.z * slip.z >
                                             least_froude * least_froude * field.gravity * thinnest;
      };
      const Vec3 velocity = to_float(motion.velocity);
      if (!is_fast(velocity - field.current) || is_cargo(world, body)) continue;
      const float reach = 5 * extent.radius + field.highest_crest + 2 * math::abs(velocity.y) * dt;
      const bool sound = dot(velocity, velocity) < fastest_hull * fastest_hull / 4 &&
                         extent.radius < longest_hull / 4 &&
                         dot(motion.position, motion.position) < farthest_wave * farthest_wave / 4;
      if (sound && math::abs(motion.position.y) < reach && state.bodies[body].sensor == 0 &&
          is_fast(velocity - flow_about(state, body, field))) {
        world.wakes.bodies.push_back(body);
      }
    }
  }
}

/// None for a body that is out of the water, or that goes up or down more than along.
std::optional<WakeMaker> wake_maker(const WorldState& state, std::uint32_t body,
                                    const SeaField& field, const Outline& outline, float surface,
                                    float dt) {
  const Motion& motion = state.motions[body];
  const Vec3 velocity = to_float(motion.velocity), way = velocity - field.current;
  const float speed = length(Vec3{way.x, 0, way.z});
  if (speed <= math::abs(way.y)) return {};
  const Vec3 ahead{way.x / speed, 0, way.z / speed};
  const auto middle = static_cast<float>(motion.position.y + outline.center.y - surface);
  const float half_height = outline.half_along({0, 1, 0});
  WakeMaker hull{body,
                 motion.position + to_double(outline.center + velocity * dt),
                 velocity,
                 flow_about(state, body, field) - field.current,
                 2 * outline.half_along(ahead),
                 2 * outline.half_along({ahead.z, 0, -ahead.x}),
                 half_height - middle,
                 math::max(-middle - half_height, 0.0f)};
  if (!(hull.draft > 0 && hull.draft < deepest &&
        math::min(hull.length, hull.beam) > shortest_hull && length(hull.flow) < fastest_hull))
    return {};
  if (dry_floor(state.waves, {hull.position.x, surface - hull.draft / 2, hull.position.z}))
    return {};

  const float plan = hull.length * hull.beam, wet_box = plan * (hull.draft - hull.cover);
  if (state.bodies[body].type == BodyType::dynamic) {
    hull.volume =
        solid_volume(state, body, math::min(state.inertials[body].mass / field.density, wet_box));
  } else {  // It has no weight to go by. Masts make a ship's box much emptier than its wet part.
    const float box = plan * 2 * half_height + 1e-12f;
    hull.volume = wet_box * math::max(solid_volume(state, body, box) / box, 0.4f);
  }
  hull.volume = math::min(hull.volume * state.water_scales.at(body).wake, largest_hull);
  return hull;
}

}  // namespace

void stir_sea(WorldImpl& world, Time dt) {
  const WorldState& state = world.state;
  WakeScratch& scratch = world.wakes;
  const SeaField& field = field_of(*world.sea);
  const auto seconds = static_cast<float>(to_seconds(dt));
  find_movers(world, field, seconds);
  find_surfaces(world);
  scratch.makers.clear();
  scratch.fallers.clear();
  for (std::size_t i = 0; i < scratch.bodies.size(); ++i) {
    const std::uint32_t body = scratch.bodies[i];
    const Motion& motion = state.motions[body];
    const Outline outline(state, body);
    const auto clearance =
        static_cast<float>(motion.position.y - outline.below() - scratch.heights[i]);
    if (clearance > 0) {
      const Vec3 slip = to_float(motion.velocity) - flow_about(state, body, field);
      if (slip.y < -world.sea->def().splash_speed)
        scratch.fallers.push_back({body, motion.position, slip, clearance});
    } else if (const auto hull =
                   wake_maker(state, body, field, outline, scratch.heights[i], seconds)) {
      scratch.makers.push_back(*hull);
    }
  }
  world.sea->set_time(state.time, scratch.makers, world.execution);
}

void report_splashes(WorldImpl& world) {
  WakeScratch& scratch = world.wakes;
  if (!world.sea || scratch.fallers.empty()) return;
  const WorldState& state = world.state;
  scratch.bodies.clear();
  for (const WakeScratch::Faller& faller : scratch.fallers) scratch.bodies.push_back(faller.body);
  find_surfaces(world);
  for (std::size_t i = 0; i < scratch.fallers.size(); ++i) {
    const auto& [body, start, velocity, clearance] = scratch.fallers[i];
    const Outline outline(state, body);
    const double sunk = scratch.heights[i] - (scratch.points[i].y - outline.below());
    if (!(sunk >= 0 && length(scratch.points[i]) < farthest_wave)) continue;
    DVec3 point = start + (scratch.points[i] - start) * (clearance / (clearance + sunk));
    point = {point.x + outline.center.x, scratch.heights[i], point.z + outline.center.z};
    if (dry_floor(state.waves, point)) continue;

    // It meets the water as a disc, whose added mass it brings to its own speed.
    const Mat3& halves = outline.halves;
    const float radius = square_root(length(Vec3{
        cross(halves.x, halves.y).y, cross(halves.y, halves.z).y, cross(halves.z, halves.x).y}));
    const double added = 4.0 / 3 * world.sea->def().density * radius * radius * radius;
    const double mass = state.inertials[body].mass;
    const double shared =
        state.bodies[body].type == BodyType::dynamic ? added * mass / (added + mass) : added;
    const double energy = shared * velocity.y * velocity.y / 2;
    world.events.splashes.push_back({state.body_ids.id(body), state.bodies[body].tag, point,
                                     velocity, radius, static_cast<float>(energy)});
    const float scale = state.water_scales.at(body).wake;
    world.sea->splash(point, splash_share * scale * scale * energy, radius, body);
  }
}

}  // namespace keel
