// Hands each character's surroundings to the walking model, once the bodies have moved.
#include <algorithm>

#include "core/parallel.h"
#include "core/scalar_math.h"
#include "world/queries.h"
#include "world/search.h"
#include "world/world_impl.h"

namespace keel {
namespace {

constexpr std::size_t characters_in_a_task = 8;

/// The search covers all that is at rest in the world or moves with the character's ground or
/// vessel. Any other body is seen if it moves no further than this in a step. Metres.
constexpr float strangers_travel = 2;

/// The frame of one character's walk. Its origin is where the feet would end the step with no
/// effort and no gravity, so a speed of kilometres a second never enters a float.
struct Origin {
  DVec3 position;
  DVec3 travel;  ///< Through the step.
  DVec3 velocity;
};

bool passes_within(const DVec3& start, const DVec3& travel, double radius) {
  const double squared = dot(travel, travel);
  const double closest = squared > 0 ? math::clamp(-dot(start, travel) / squared, 0.0, 1.0) : 0;
  return length(start + travel * closest) <= radius;
}

/// Fills `nearby` with all that comes within `ball`, about the origin, in the order of the parts.
void survey(const WorldImpl& world, const CharacterRecord& record, const Origin& origin,
            const Ball& ball, Surroundings& nearby) {
  const WorldState& state = world.state;
  const float half = static_cast<float>(ball.radius) + strangers_travel;
  const auto search = [&](const DVec3& travel) {
    find_parts(world, origin.position + ball.center, {half, half, half}, to_float(travel),
               [&](std::uint32_t part) {
                 if (sees(state, {.mask = record.mask}, state.parts[part].body)) {
                   nearby.parts.push_back(part);
                 }
                 return 1.0f;
               });
  };
  search(-origin.travel);
  if (record.vessel != record.frame && state.body_ids.contains(record.vessel)) {
    search(BodyFrame(state, record.vessel).travel_at(origin.position) - origin.travel);
  }
  std::ranges::sort(nearby.parts);
  nearby.parts.erase(std::ranges::unique(nearby.parts).begin(), nearby.parts.end());

  std::size_t kept = 0;
  for (const std::uint32_t part : nearby.parts) {
    const BodyFrame body(state, state.body_ids.id(state.parts[part].body));
    const DVec3 travel = body.travel_at(origin.position) - origin.travel;
    const Placed shape = place_part(world, part, origin.position);
    const Ball around = ball_around(shape);
    if (!passes_within(around.center - ball.center, -travel, around.radius + ball.radius)) continue;
    nearby.parts[kept++] = part;
    nearby.obstacles.push_back(
        {shape, to_float(travel), to_float(body.velocity_at(origin.position) - origin.velocity)});
  }
  nearby.parts.resize(kept);
}

void move_character(const WorldImpl& world, CharacterRecord& record, const Shape& core, double dt,
                    Surroundings& nearby) {
  const WorldState& state = world.state;
  record.forget_lost_frame(state);
  Stance& local = record.local;
  const BodyFrame frame(state, record.frame);
  // With no body to carry it, the character's own velocity carries the origin.
  const DVec3 drift = record.frame ? DVec3{} : local.velocity;
  local.previous = local.position;
  local.previous_up = local.posture.up;
  local.position += drift * dt;

  const Stance carried = frame.to_world(local);
  const DVec3& feet = carried.position;
  const Origin origin{feet, frame.travel_at(feet) + drift * dt, frame.velocity_at(feet) + drift};
  const Walker before{.velocity = to_float(carried.velocity - origin.velocity),
                      .posture = carried.posture};
  const WalkStep step{.core = collider_of(core, true),
                      .build = record.build,
                      .gravity = record.gravity_at(world, feet - origin.travel / 2),
                      .walk = BodyFrame(state, record.vessel).to_world(record.input.walk),
                      .jump = record.input.jump,
                      .dt = static_cast<float>(dt)};
  const float half_height = record.build.height / 2;
  survey(world, record, origin,
         {to_double(carried.posture.up * half_height), half_height + range_of(before, step)},
         nearby);
  const Walker after = walk(before, step, nearby.obstacles);

  local.position += frame.to_local(to_double(after.feet));
  local.velocity = drift + frame.to_local(to_double(after.velocity));
  local.posture = frame.to_local(after.posture);
  BodyId ground;
  if (after.ground != nullptr) {
    ground =
        state.body_ids.id(state.parts[nearby.parts[after.ground - nearby.obstacles.data()]].body);
  }
  record.reframe(state, ground);
  record.input.jump = 0;
  nearby.parts.clear();
  nearby.obstacles.clear();
}

/// Presses on the ground through the next step.
void bear_down(WorldImpl& world, const CharacterRecord& record) {
  // The character lends the body no inertia, so a far greater weight would fling it away.
  constexpr float heaviest_load = 100;
  WorldState& state = world.state;
  const BodyId ground = record.ground();
  if (record.mass == 0 || !ground || state.bodies[ground.index].type != BodyType::dynamic) return;
  // A vessel's own gravity cannot move the vessel.
  if (ground == record.vessel && record.under_vessel_gravity(state)) return;
  const Stance& stance = record.world;
  const float mass = math::min(record.mass, heaviest_load * state.inertials[ground.index].mass);
  const Vec3 weight = record.gravity_at(world, stance.position) * mass;
  const Vec3 arm = to_float(stance.position - state.motions[ground.index].position);
  state.applied[ground.index] = state.applied[ground.index] + Vec6{weight, cross(arm, weight)};
  world.wake(ground.index);
}

}  // namespace

void move_characters(WorldImpl& world, double dt) {
  CharacterSet& set = world.state.characters;
  set.surroundings.resize((set.records.size() + characters_in_a_task - 1) / characters_in_a_task);
  parallel_ranges(world.execution.tasks, set.records.size(), characters_in_a_task,
                  [&](std::size_t begin, std::size_t end) {
                    Surroundings& nearby = set.surroundings[begin / characters_in_a_task];
                    for (std::size_t i = begin; i < end; ++i) {
                      if (set.cores[i])
                        move_character(world, set.records[i], *set.cores[i], dt, nearby);
                    }
                  });
  for (const CharacterRecord& record : set.records) bear_down(world, record);
}

}  // namespace keel
