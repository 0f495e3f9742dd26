// Making, driving and removing joints, and handing them to a step.
#include <algorithm>

#include "core/scalar_math.h"
#include "dynamics/joints/settings.h"
#include "world/world_impl.h"

namespace keel {
namespace {

static_assert(sizeof(JointRecord) == 40, "Padding would make the hash differ from run to run.");

void wake_bodies(WorldImpl& world, const JointLink& link) {
  world.wake(link.a);
  if (link.b != none) world.wake(link.b);
}

JointSpins spins_of(const WorldState& state, const JointLink& link) {
  return {state.motions[link.a].spin, link.b != none ? state.motions[link.b].spin : Vec3{}};
}

/// The last joint takes its place.
void remove_at(WorldImpl& world, std::uint32_t place) {
  JointSet& joints = world.state.joints;
  wake_bodies(world, joints.links[place]);
  joints.ids.remove(joints.records[place].id);
  joints.places[joints.records.back().id] = place;
  const auto fill_from_back = [&](auto&... arrays) {
    ((arrays[place] = arrays.back(), arrays.pop_back()), ...);
  };
  fill_from_back(joints.links, joints.records, joints.settings, joints.memories, joints.spins);
}

template <class Test>
void remove_each(WorldImpl& world, const Test& test) {
  for (std::size_t place = world.state.joints.links.size(); place-- > 0;) {
    if (test(place)) remove_at(world, static_cast<std::uint32_t>(place));
  }
}

/// Whether a motor is making way, even if too slowly to keep its bodies awake by itself.
bool is_under_way(const JointSettings& joint, const JointMemory& memory) {
  return joint.motor_force > 0 && joint.motor_speed != 0 && math::abs(memory.speed) > 1e-5f;
}

JointLink checked_link(const WorldState& state, const JointDef& def) {
  const JointLink link{state.index_of(def.body), def.base ? state.index_of(def.base) : none,
                       def.collide.value_or(is_line(def.type)) ? 1u : 0u};
  if (link.a == link.b) throw Error("base must not be the body itself");
  const auto dynamic = [&](BodyId id) { return id && state.record(id).type == BodyType::dynamic; };
  if (!dynamic(def.body) && !dynamic(def.base)) throw Error("a joint needs a dynamic body");
  return link;
}

/// A point of the world in a body's own frame.
Vec3 checked_pivot(const Pose& pose, const DVec3& point, const std::string& name) {
  require_within(point - pose.position, max_local_distance, name + " from its body");
  return to_local(pose, point);
}

/// Gives a joint new settings. Its bodies stay asleep if they are the same, so that a game may
/// repeat an order in every frame.
template <class Change>
void drive(WorldImpl& world, JointId joint, const Change& change) {
  const FloatMode mode;
  JointSet& joints = world.state.joints;
  const std::uint32_t place = joints.place_of(joint);
  const JointSettings before = joints.settings[place];
  change(joints.settings[place]);
  if (joints.settings[place] != before) wake_bodies(world, joints.links[place]);
}

}  // namespace

void append_joint(WorldImpl& world, const JointLink& link, const JointRecord& record,
                  const JointSettings& settings, const JointMemory& memory) {
  JointSet& joints = world.state.joints;
  joints.places.resize(joints.ids.size());
  joints.places[record.id] = static_cast<std::uint32_t>(joints.links.size());
  joints.links.push_back(link);
  joints.records.push_back(record);
  joints.settings.push_back(settings);
  joints.memories.push_back(memory);
  joints.spins.push_back(spins_of(world.state, link));
  wake_bodies(world, link);
}

JointId World::add_joint(const JointDef& def) {
  const FloatMode mode;
  JointSet& joints = impl_->state.joints;
  const JointLink link = checked_link(impl_->state, def);
  const DVec3 pivot = def.pivot.value_or(world_center_of_mass(def.body));
  const DVec3 base_pivot = def.base_pivot.value_or(
      def.base && is_line(def.type) ? world_center_of_mass(def.base) : pivot);
  const Pose body = pose(def.body), base = def.base ? pose(def.base) : Pose{};
  JointRecord record{base_pivot, checked_pivot(body, pivot, "pivot")};
  require_finite(base_pivot, "base_pivot");
  if (def.base) {
    const char* const name = def.base_pivot ? "base_pivot" : "pivot";
    record.base_pivot = to_double(checked_pivot(base, base_pivot, name));
  }
  const double span = length(pivot - base_pivot);
  const JointSettings settings = checked_settings(def, body.rotation, base.rotation, span);
  joints.ids.require_room(1, "joints");

  const JointId id = joints.ids.add();
  record.id = id.index;
  append_joint(*impl_, link, record, settings, {.position = static_cast<float>(span)});
  return id;
}

void World::remove_joint(JointId joint) { remove_at(*impl_, impl_->state.joints.place_of(joint)); }

bool World::contains(JointId joint) const { return impl_->state.joints.ids.contains(joint); }

JointState World::joint(JointId joint) const {
  const JointSet& joints = impl_->state.joints;
  const JointMemory& memory = joints.memories[joints.place_of(joint)];
  return {memory.position, memory.speed, memory.load.linear, memory.load.angular};
}

void World::set_motor(JointId joint, const Motor& motor) {
  drive(*impl_, joint, [&](JointSettings& settings) { keel::set_motor(settings, motor); });
}

void World::set_length(JointId joint, float length) {
  drive(*impl_, joint, [&](JointSettings& settings) { keel::set_length(settings, length); });
}

Constraints* awake_joints(WorldImpl& world) {
  const std::vector<BodyRecord>& bodies = world.state.bodies;
  JointSet& joints = world.state.joints;
  const auto awake = [&](std::uint32_t body) {
    return body != none && bodies[body].type == BodyType::dynamic && bodies[body].island == none;
  };
  world.joints.reset({joints.settings.data(), joints.memories.data(), joints.spins.data()},
                     world.execution.simd);
  for (std::uint32_t place = 0; place < joints.links.size(); ++place) {
    const JointLink& link = joints.links[place];
    if (!awake(link.a) && !awake(link.b)) continue;
    for (const std::uint32_t body : {link.a, link.b}) {
      if (!awake(body) || is_line(type_of(joints.settings[place]))) continue;
      std::uint8_t& count = world.solver.joint_counts[world.solver.slots[body]];
      count = count == 0 ? 1 : 2;
    }
    const JointRecord& record = joints.records[place];
    const Vec3 base_center = link.b != none ? bodies[link.b].center_of_mass : Vec3{};
    world.joints.add({place, link.a, link.b, record.body_pivot - bodies[link.a].center_of_mass,
                      record.base_pivot - to_double(base_center)});
  }
  return world.joints.joints().empty() ? nullptr : &world.joints;
}

void finish_joints(WorldImpl& world) {
  world.joints.finish();
  JointSet& joints = world.state.joints;
  for (const ActiveJoint& active : world.joints.joints()) {
    const std::uint32_t place = active.joint;
    joints.spins[place] = spins_of(world.state, joints.links[place]);
    if (is_under_way(joints.settings[place], joints.memories[place]))
      wake_bodies(world, joints.links[place]);
  }
  std::vector<JointId>& broken = world.events.broken_joints;
  remove_each(world, [&](std::size_t place) {
    if (joints.memories[place].broken == 0) return false;
    broken.push_back(joints.ids.id(joints.records[place].id));
    return true;
  });
  std::ranges::sort(broken);
}

void remove_joints_of(WorldImpl& world, std::uint32_t body) {
  const std::vector<JointLink>& links = world.state.joints.links;
  remove_each(world,
              [&](std::size_t place) { return links[place].a == body || links[place].b == body; });
}

}  // namespace keel
