// What steady loads do to breakable bodies: weight, buoyancy, spin, thrust, joints and contacts.
#include <algorithm>
#include <cstring>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"
#include "world/damage/structure.h"

namespace keel {
namespace {

constexpr Time look_interval = std::chrono::milliseconds(100);
/// The longest that a body goes unsurveyed, while only the water and its weight load it.
constexpr double longest_rest = 4;
/// Above this strain a section creeps: at full strain, it loses this share of its health a second.
constexpr float creep_strain = 0.8f, creep_rate = 0.01f;
/// m/s. A faster meeting is a blow.
constexpr float fastest_steady = 0.5f;

Vec6 in_body(const WorldState& state, std::uint32_t body, const Vec6& load) {
  return to_matrix(inverse(state.motions[body].rotation)) * load;
}

void add_contacts(const WorldState& state, const BodyPair& pair, std::span<const Contact> all,
                  std::uint32_t body, std::vector<PointLoad>& loads) {
  for (const Contact& contact : all.subspan(pair.first, pair.count)) {
    if (contact.outcome.impulse == 0 || contact.outcome.speed > fastest_steady) continue;
    const ContactPatch patch = patch_of(state, pair, contact, body, 0);
    Vec6 on_b;
    for (int i = 0; i < static_cast<int>(contact.shape.count); ++i) {
      on_b = on_b + acting_at(Vec6{contact.shape.normal * contact.outcome.pushes[i]},
                              contact.shape.arms[i] - patch.arm);
    }
    on_b = to_matrix(state.motions[pair.a].rotation) * on_b + Vec6{contact.outcome.friction};
    loads.push_back(patch.place);
    loads.back().load = in_body(state, body, on_b) * (body == pair.a ? -1.0f : 1.0f);
  }
}

void add_thrust(const WorldState& state, std::uint32_t body, std::vector<PointLoad>& loads) {
  const flight::Fleet& fleet = state.craft.fleet;
  if (!fleet.contains(body)) return;
  const auto thrusters = fleet.own(fleet.thrusters, fleet.places[body]);
  const auto settings = fleet.thruster_settings(body);
  for (std::size_t i = 0; i < thrusters.size(); ++i) {
    const auto& [throttle, direction] = settings[i];
    const float force = throttle * (throttle < 0 ? thrusters[i].reverse_force : thrusters[i].force);
    if (force != 0) loads.push_back({body, none, thrusters[i].position, {}, {direction * force}});
  }
}

/// Those of the last step on some bodies, in the order of the bodies.
template <class Wanted>
void find_point_loads(const WorldState& state, std::span<const std::uint32_t> bodies,
                      const Wanted& wanted, std::vector<PointLoad>& loads) {
  loads.clear();
  const auto add_pairs = [&](std::span<const BodyPair> pairs, std::span<const Contact> contacts) {
    for (const BodyPair& pair : pairs) {
      for (const std::uint32_t body : {pair.a, pair.b}) {
        if (wanted(body)) add_contacts(state, pair, contacts, body, loads);
      }
    }
  };
  add_pairs(state.pairs, state.contacts);
  // What sleeps on a static body still weighs on it.
  if (std::ranges::any_of(bodies, [&](std::uint32_t body) { return !state.is_awake(body); }))
    add_pairs(state.dormant_pairs, state.dormant_contacts);
  const JointSet& joints = state.joints;
  for (std::size_t i = 0; i < joints.links.size(); ++i) {
    const auto [a, b, collide] = joints.links[i];
    const Vec6& load = joints.memories[i].load;
    if (wanted(a))
      loads.push_back({a, none, joints.records[i].body_pivot, {}, in_body(state, a, load)});
    if (b != none && wanted(b))
      loads.push_back(
          {b, none, to_float(joints.records[i].base_pivot), {}, in_body(state, b, load * -1)});
  }
  for (const std::uint32_t body : bodies) add_thrust(state, body, loads);
  for (const PointLoad& push : state.damage.pushes) {
    if (wanted(push.body)) loads.push_back(push);
  }
  std::ranges::sort(loads, [](const PointLoad& x, const PointLoad& y) {
    return x.body != y.body ? x.body < y.body : std::memcmp(&x, &y, sizeof x) < 0;
  });
}

bool is_afloat(const WorldImpl& world, std::uint32_t body) {
  const WorldState& state = world.state;
  return world.sea && state.bodies[body].type == BodyType::dynamic &&
         state.water_loads[state.first_hulls[body]].force.linear != Vec3{};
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

/// Whether its loads could be near its strength. It may say so when they are not.
bool needs_survey(const WorldImpl& world, const Assembly& assembly,
                  std::span<const PointLoad> loads) {
  const WorldState& state = world.state;
  const std::uint32_t body = assembly.body;
  const float mass = state.inertials[body].mass, radius = state.extents[body].radius;
  const Vec3& spin = state.motions[body].spin;
  double force = 0;
  for (const PointLoad& load : loads)
    force += norm(load.load.linear) + norm(load.load.angular) / radius;
  const double whirl = dot(spin, spin) * radius;
  // The inertia that balances a force can add as much again.
  const double sudden = (2 * force + mass * whirl / 2) * assembly.frailty.to_force;
  double steady = 0;
  if (state.bodies[body].type != BodyType::dynamic) {
    steady = mass * norm(world.gravity_on(body, 0)) * assembly.frailty.to_force;
  } else if (is_afloat(world, body)) {
    steady = double{lift_of(world, body)} * assembly.frailty.to_spread;
  }
  if (sudden + steady < creep_strain) return false;
  return state.time >= assembly.rest_until || assembly.peak + sudden >= creep_strain;
}

void judge(WorldImpl& world, std::uint32_t body, std::span<const PointLoad> loads, Time dt) {
  WorldState& state = world.state;
  Structure& structure = world.damage.structure;
  Assembly& assembly = *state.damage.find(body);
  const WeakSection& section = survey(world, body, loads, 0.1f, structure);
  // A load counts once it has been seen twice running, and so no jolt of a single step does.
  const float lasting = math::min(std::exchange(assembly.strain, section.strain), section.strain);
  assembly.peak = math::max(section.strain, 0.9f * assembly.peak);
  assembly.frailty = structure.surveyor.frailty();
  const double rest = math::min(0.05 / (math::square(assembly.peak) + 1e-9), longest_rest);
  assembly.rest_until = state.time + from_seconds(rest);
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
    // Each body has its own moment in the interval, so that no step takes them all.
    const Time phase = look_interval * (assembly.body * 37 % 96) / 96;
    assembly.due = state.time + look_interval - (state.time + phase) % look_interval;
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
    if (needs_survey(world, assembly, rest.first(count))) {
      judge(world, body, rest.first(count), dt);
    } else {
      assembly.strain = 0;
    }
    rest = rest.subspan(count);
  }
}

}  // namespace

void note_push(WorldState& state, std::uint32_t body, const Vec3& point, const Vec3& force) {
  if (state.damage.takes_damage(body))
    state.damage.pushes.push_back({body, none, point, {}, {force}});
}

void first_survey(WorldImpl& world, std::uint32_t body) {
  Structure& structure = world.damage.structure;
  gather(world.state, body, none, structure);
  structure.surveyor.under_load(structure.members, structure.links, 1);
  Assembly& assembly = *world.state.damage.find(body);
  assembly.frailty = structure.surveyor.frailty();
  assembly.due = world.state.time;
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
