// Making and removing characters, and reading and setting their state.
#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {

static_assert(sizeof(Stance) == 136 && sizeof(CharacterRecord) == 360,
              "Padding would make the hash differ from run to run.");

bool CharacterRecord::under_vessel_gravity(const WorldState& state) const {
  return has_vessel_gravity != 0 && state.body_ids.contains(vessel);
}

Vec3 CharacterRecord::gravity_at(const WorldImpl& host, const DVec3& point) const {
  return under_vessel_gravity(host.state) ? BodyFrame(host.state, vessel).to_world(vessel_gravity)
                                          : to_float(host.gravity_at(point));
}

void CharacterRecord::reframe(const WorldState& state, BodyId ground) {
  world = BodyFrame(state, frame).to_world(local);
  const BodyId carrier = ground ? ground : under_vessel_gravity(state) ? vessel : BodyId{};
  if (carrier == frame) return;
  frame = carrier;
  local = BodyFrame(state, frame).to_local(world);
}

void CharacterRecord::forget_lost_frame(const WorldState& state) {
  if (!frame || state.body_ids.contains(frame)) return;
  frame = {};
  local = world;
  local.posture.tread = local.posture.bearing = {};
}

namespace {

constexpr double max_pace = 1000, max_pull = 1e4;

Build checked_build(const CharacterDef& def) {
  require_between(def.radius, 0.05f, 100, "radius");
  require_between(def.height, 2 * def.radius, 1000, "height");
  require_between(def.step_height, 0, def.height, "step_height");
  require_between(def.max_slope, static_cast<float>(degree), static_cast<float>(85 * degree),
                  "max_slope");
  require_between(def.air_control, 0, max_pull, "air_control");
  return {def.radius, def.height, def.step_height, static_cast<float>(math::cos(def.max_slope)),
          def.air_control};
}

/// Throws before it changes anything.
void board(const WorldState& state, CharacterRecord& record, const Aboard& aboard) {
  if (aboard.vessel) state.body_ids.index_of(aboard.vessel, "vessel");
  if (aboard.gravity) {
    if (!aboard.vessel) throw Error("a character's own gravity needs a vessel");
    require_within(to_double(*aboard.gravity), max_pull, "gravity");
  }
  record.vessel = aboard.vessel;
  record.vessel_gravity = aboard.gravity.value_or(Vec3{});
  record.has_vessel_gravity = aboard.gravity ? 1 : 0;
}

/// Puts a character upright in the air, at rest beside its vessel or else beside what carried it.
void put(const WorldImpl& world, CharacterRecord& record, const DVec3& position) {
  require_within(position, max_distance, "position");
  const WorldState& state = world.state;
  const BodyFrame beside(state,
                         state.body_ids.contains(record.vessel) ? record.vessel : record.frame);
  const DVec3 gravity = to_double(record.gravity_at(world, position));
  const Vec3 up =
      gravity != DVec3{} ? to_float(-normalized(gravity)) : beside.to_world(Vec3{0, 1, 0});
  record.frame = {};
  record.local = {.position = position,
                  .previous = position - beside.travel_at(position),
                  .velocity = beside.velocity_at(position),
                  .posture = {.up = up},
                  .previous_up = up};
  record.reframe(state, {});
}

}  // namespace

CharacterId World::add_character(const CharacterDef& def) {
  const FloatMode mode;
  require_between(def.mass, 0, 1e9, "mass");
  CharacterRecord record{
      .tag = def.tag, .build = checked_build(def), .mass = def.mass, .mask = def.mask};
  board(impl_->state, record, def.aboard);
  put(*impl_, record, def.position);
  const Shape core = core_of(record.build);
  collider_of(core, true);  // Made now, so that no step allocates it.
  CharacterSet& set = impl_->state.characters;
  set.ids.require_room(1, "characters");

  const CharacterId id = set.ids.add();
  set.records.resize(set.ids.size());
  set.cores.resize(set.ids.size());
  set.records[id.index] = record;
  set.cores[id.index] = core;
  return id;
}

void World::remove_character(CharacterId character) {
  CharacterSet& set = impl_->state.characters;
  set.record(character) = {};
  set.cores[character.index].reset();
  set.ids.remove(character.index);
}

bool World::contains(CharacterId character) const {
  return impl_->state.characters.ids.contains(character);
}

void check_input(const CharacterInput& input) {
  require_within(to_double(input.walk), max_pace, "walk");
  require_between(input.jump, 0, max_pace, "jump");
}

void World::set_input(CharacterId character, const CharacterInput& input) {
  check_input(input);
  CharacterInput& held = impl_->state.characters.record(character).input;
  // A jump given in a frame with no step must outlast the next frame's input.
  held = {input.walk, input.jump > 0 ? input.jump : held.jump};
}

void World::set_aboard(CharacterId character, const Aboard& aboard) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  CharacterRecord& record = state.characters.record(character);
  board(state, record, aboard);
  record.forget_lost_frame(state);
  record.reframe(state, record.ground());
}

void World::set_position(CharacterId character, const DVec3& position) {
  const FloatMode mode;
  put(*impl_, impl_->state.characters.record(character), position);
}

CharacterState World::character(CharacterId character, float blend) const {
  const FloatMode mode;
  require_between(blend, 0, 1, "blend");
  CharacterRecord record = impl_->state.characters.record(character);
  record.forget_lost_frame(impl_->state);
  const Stance &local = record.local, now = BodyFrame(impl_->state, record.frame).to_world(local);
  CharacterState result{.position = now.position,
                        .velocity = now.velocity,
                        .up = now.posture.up,
                        .ground = record.ground(),
                        .ground_normal = now.posture.tread,
                        .tag = record.tag};
  if (blend == 1) return result;

  // Blending in the carrier's frame keeps the feet on the deck as that is drawn.
  const DVec3 feet = local.previous + (local.position - local.previous) * blend;
  result.position = record.frame ? to_world(pose(record.frame, blend), to_float(feet)) : feet;
  result.up = normalized(now.previous_up + (now.posture.up - now.previous_up) * blend);
  return result;
}

}  // namespace keel
