// What steady loads do to breakable bodies: weight, buoyancy, spin, thrust, joints and contacts.
#include <algorithm>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"
#include "world/damage/structure.h"

namespace keel {
namespace {

constexpr Time look_interval = std::chrono::milliseconds(100);
/// The same, for a body that nothing touches and that is far from its limits.
constexpr Time idle_interval = 5 * look_interval;
/// Seconds that a body may go unsurveyed, with no point load or spin that could matter, and with.
constexpr double longest_rest = 16, longest_pressed_rest = 1;
/// Above this strain a section creeps: at full strain, it loses this share of its health a second.
constexpr float creep_strain = 0.8f, creep_rate = 0.01f;
/// A survey does not look for less than this.
constexpr float least_strain = 0.05f;

bool is_afloat(const WorldImpl& world, std::uint32_t body) {
  const WorldState& state = world.state;
  if (!world.sea || state.bodies[body].type != BodyType::dynamic) return false;
  const std::uint32_t hull = state.first_hulls[body];
  const bool is_new = state.hull_memories[hull].added_mass(0, 0) < 0;
  return is_new ? state.motions[body].position.y < state.extents[body].radius
                : state.water_loads[hull].force.linear != Vec3{};
}

/// N for each m³ under water.
float lift_of(const WorldImpl& world, std::uint32_t body) {
  return world.sea->def().density * world.sea->gravity() *
         world.state.water_scales.at(body).buoyancy;
}

/// Each part floats as a prism of its height would, under the wave at its middle.
void add_buoyancy(const WorldImpl& world, std::uint32_t body, Structure& structure) {
  const WorldState& state = world.state;
  const Motion& motion = state.motions[body];
  structure.points.clear();
  for (const std::uint32_t part : structure.parts) {
    const Vec3 arm = center_of(state, state.parts[part]) - state.bodies[body].center_of_mass;
    structure.points.push_back(motion.position + to_double(rotate(motion.rotation, arm)));
  }
  structure.samples.resize(structure.points.size());
  world.sea->sample(structure.points, structure.samples, {.simd = world.execution.simd});
  const Vec3 up = rotate(inverse(motion.rotation), Vec3{0, 1, 0});
  const float lift = lift_of(world, body);
  for (std::size_t i = 0; i < structure.parts.size(); ++i) {
    const PartRecord& part = state.parts[structure.parts[i]];
    const Aabb& box = state.shape(part.shape).bounds;
    const float height = dot(absolute(rotate(inverse(part.rotation), up)), box.high - box.low);
    const auto depth = static_cast<float>(structure.samples[i].height - structure.points[i].y);
    Member& member = structure.members[i];
    member.load.linear +=
        up * (lift * member.volume * math::clamp(0.5f + depth / height, 0.0f, 1.0f));
  }
}

const WeakSection& survey(const WorldImpl& world, std::uint32_t body,
                          std::span<const PointLoad> loads, float floor, Structure& structure) {
  const WorldState& state = world.state;
  gather(state, body, none, structure);
  for (const PointLoad& load : loads) add_load(state, load, structure);
  add_flood_weight(world, body, structure.members);
  const Quat back = inverse(state.motions[body].rotation);
  const Vec3 spin = rotate(back, state.motions[body].spin);
  if (state.bodies[body].type == BodyType::dynamic) {
    if (is_afloat(world, body)) add_buoyancy(world, body, structure);
    subtract_inertia(structure.members, {state.inertials[body].mass, state.inertials[body].inertia},
                     spin);
  } else {
    const Vec3 gravity = rotate(back, to_float(world.gravity_on(body, 0)));
    for (Member& member : structure.members)
      member.load.linear += (gravity - cross(spin, cross(spin, member.center))) * member.mass.mass;
  }
  return structure.surveyor.under_load(structure.members, structure.links, floor);
}

/// The most strain that a body's loads could make. It is mostly far less.
struct Threat {
  double pressed = 0;  ///< From its point loads and spin.
  double steady = 0;   ///< From its weight, and the water.
};

Threat threat_to(const WorldImpl& world, const Assembly& assembly,
                 std::span<const PointLoad> loads) {
  const WorldState& state = world.state;
  const std::uint32_t body = assembly.body;
  const Frailty& frailty = assembly.frailty;
  const float radius = state.extents[body].radius;
  const Vec3& spin = state.motions[body].spin;
  double force = 0;
  for (const PointLoad& load : loads)
    force += norm(to_double(load.load.linear)) + norm(to_double(load.load.angular)) / radius;
  // The inertia that balances a force can add as much again.
  Threat threat{2 * force * frailty.to_force +
                double{dot(spin, spin)} * radius * frailty.to_acceleration};
  if (state.bodies[body].type != BodyType::dynamic) {
    threat.steady = norm(world.gravity_on(body, 0)) * frailty.to_acceleration;
  } else if (is_afloat(world, body)) {
    threat.steady = double{lift_of(world, body)} * frailty.to_spread;
  }
  return threat;
}

bool needs_survey(const Assembly& assembly, const Threat& threat, Time now) {
  if (threat.pressed + threat.steady < creep_strain) return false;
  if (now >= assembly.rest_until || assembly.peak >= creep_strain) return true;
  // Loads that have grown only so much since the last survey cannot have doubled its strain.
  const double growth = math::min(0.5 / (assembly.peak + 1e-9), 2.0);
  return assembly.peak + threat.pressed >= creep_strain &&
         threat.pressed > growth * assembly.pressed;
}

/// Each body has its own share, so that no step surveys them all.
double stagger(std::uint32_t body) { return (body * 37 % 96) / 96.0; }

/// Keeps what a survey has found, and says how long that will do for.
void note_survey(const WorldImpl& world, Assembly& assembly, float strain,
                 std::span<const PointLoad> loads) {
  assembly.frailty = world.damage.structure.surveyor.frailty();
  assembly.peak = math::max(strain, 0.9f * assembly.peak);
  const Threat threat = threat_to(world, assembly, loads);
  assembly.pressed = static_cast<float>(math::min<double>(threat.pressed, Frailty::unknown));
  // A frail ship may have been caught between two waves.
  const double likely = assembly.peak + 0.01 * threat.steady + 1e-6;
  const double longest = threat.pressed < creep_strain ? longest_rest : longest_pressed_rest;
  const double rest = math::min(0.05 / (likely * likely * likely), longest);
  assembly.rest_until = world.state.time + from_seconds(rest * (1 - stagger(assembly.body) / 2));
}

void judge(WorldImpl& world, std::uint32_t body, std::span<const PointLoad> loads, Time dt) {
  WorldState& state = world.state;
  Structure& structure = world.damage.structure;
  Assembly& assembly = *state.damage.find(body);
  const WeakSection& section = survey(world, body, loads, least_strain, structure);
  // A load counts once it has been seen twice running, and so no jolt of a single step does.
  const float lasting = math::min(std::exchange(assembly.strain, section.strain), section.strain);
  note_survey(world, assembly, section.strain, loads);
  assembly.due = section.strain < 1 ? math::max(assembly.due, state.time + survey_rest(assembly))
                                    : state.time + look_interval;
  if (section.strain <= creep_strain) return;

  world.wake(body);
  const Time due = assembly.due;
  const float excess = math::max(lasting - creep_strain, 0.0f) / (1 - creep_strain);
  const auto seconds = static_cast<float>(to_seconds(math::max(due - state.time, dt)));
  const float kept =
      lasting >= 1 ? 0 : 1 - creep_rate * math::square(math::square(excess)) * seconds;
  for (const std::uint32_t link : section.links) {
    const std::uint32_t bond = structure.bonds[link];
    set_health(state, bond, state.damage.bonds[bond].health * kept, BreakCause::load);
  }
  assembly.due = due;
}

void judge_loads(WorldImpl& world, Time dt) {
  WorldState& state = world.state;
  DamageScratch& scratch = world.damage;
  scratch.due.clear();
  for (Assembly& assembly : state.damage.assemblies) {
    if (assembly.due > state.time) continue;
    assembly.due += look_interval;
    if (assembly.due <= state.time) assembly.due = state.time + look_interval;
    if (!assembly.takes_damage()) {
      assembly.due = Time::max();
    } else if (state.bodies[assembly.body].island == none) {
      scratch.due.push_back(assembly.body);
    }
  }
  if (scratch.due.empty()) return;
  std::ranges::sort(scratch.due);
  scratch.is_due.resize(state.bodies.size());
  for (const std::uint32_t body : scratch.due) scratch.is_due[body] = 1;
  find_point_loads(
      state, scratch.due, [&](std::uint32_t body) { return scratch.is_due[body] != 0; },
      scratch.loads);
  std::span<const PointLoad> rest = scratch.loads;
  for (const std::uint32_t body : scratch.due) {
    scratch.is_due[body] = 0;
    std::size_t count = 0;
    while (count < rest.size() && rest[count].body == body) ++count;
    Assembly& assembly = *state.damage.find(body);
    const Threat threat = threat_to(world, assembly, rest.first(count));
    if (needs_survey(assembly, threat, state.time)) {
      judge(world, body, rest.first(count), dt);
    } else {
      assembly.strain = 0;
      if (count == 0 && assembly.peak + threat.pressed < creep_strain / 2 &&
          !state.craft.fleet.contains(body))
        assembly.due += idle_interval - look_interval;
    }
    rest = rest.subspan(count);
  }
}

}  // namespace

void look_soon(WorldState& state, std::uint32_t body) {
  Assembly& assembly = *state.damage.find(body);
  if (assembly.due == Time::max()) return;
  assembly.due =
      math::min(assembly.due, state.time + math::max(look_interval, survey_rest(assembly)));
}

void note_push(WorldState& state, std::uint32_t body, const Vec3& point, const Vec3& force) {
  if (!state.damage.takes_damage(body)) return;
  state.damage.pushes.push_back({body, none, point, {}, {force}});
  look_soon(state, body);
}

void first_survey(WorldImpl& world, std::uint32_t body) {
  Assembly& assembly = *world.state.damage.find(body);
  const float strain = survey(world, body, {}, least_strain, world.damage.structure).strain;
  note_survey(world, assembly, strain, {});
  // One that is made above the water has yet to feel it.
  if (world.sea && world.state.motions[body].position.y > world.state.extents[body].half.y)
    assembly.rest_until = world.state.time;
  assembly.due = world.state.time + from_seconds(to_seconds(look_interval) * stagger(body));
}

void finish_damage(WorldImpl& world, Time dt) {
  DamageSet& set = world.state.damage;
  judge_loads(world, dt);
  set.pushes.clear();
  if (!set.cracks.empty()) split_cracked(world);
  world.events.breaks.assign(set.breaks.begin(), set.breaks.end());
  set.breaks.clear();
}

float World::strain(BodyId body) const {
  const FloatMode mode;
  const WorldState& state = impl_->state;
  const std::uint32_t index = state.index_of(body);
  if (state.damage.find(index) == nullptr) return 0;
  std::vector<PointLoad> loads;
  find_point_loads(state, {&index, 1}, [&](std::uint32_t each) { return each == index; }, loads);
  Structure structure;
  return survey(*impl_, index, loads, 0, structure).strain;
}

}  // namespace keel
