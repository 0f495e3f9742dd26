// Makes one body of two, and two of it again.
#include <algorithm>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"
#include "world/handover.h"

namespace keel {
namespace {

Transform chained(const Transform& outer, const Transform& inner) {
  return {point_out(outer, inner.position), normalized(outer.rotation * inner.rotation)};
}

Transform reversed(const Transform& frame) {
  const Quat back = inverse(frame.rotation);
  return {rotate(back, -frame.position), back};
}

/// Of some bodies together, about a point and as seen from something that moves.
struct Momentum {
  DVec3 point, velocity;
  DVec3 linear{}, angular{};

  void add(const WorldState& state, std::uint32_t body) {
    const Motion& motion = state.motions[body];
    const Inertial& inertial = state.inertials[body];
    const DVec3 own = (motion.velocity - velocity) * inertial.mass;
    linear += own;
    angular += cross(motion.position - point, own) +
               to_double(rotate(to_matrix(motion.rotation), inertial.inertia) * motion.spin);
  }

  void give(WorldState& state, std::uint32_t body) const {
    Motion& motion = state.motions[body];
    const Inertial& inertial = state.inertials[body];
    motion.velocity = velocity + linear / inertial.mass;
    motion.spin = rotate(to_matrix(motion.rotation), inertial.inverse_inertia) *
                  to_float(angular - cross(motion.position - point, linear));
  }
};

/// From the guest's parts, which are in the host's frame, to the host's.
std::vector<NewBond> find_clamps(const WorldImpl& world, std::span<const PartRecord> parts,
                                 std::uint32_t host, const BondDef& def) {
  const WorldState& state = world.state;
  std::vector<NewBond> bonds;
  if (!def.area && !def.position) bonds = find_outer_bonds(world, parts, host);
  if (bonds.empty()) {
    NewBond& ends = bonds.emplace_back(NewBond{.a = 0});
    for (int round = 0; round < 2; ++round) {
      ends.b = part_at(state, host, def.position.value_or(center_of(state, parts[ends.a])));
      const Vec3 aim = def.position.value_or(center_of(state, state.parts[ends.b]));
      const auto nearest = std::ranges::min_element(
          parts, {}, [&](const PartRecord& part) { return distance_to(state, part, aim); });
      ends.a = static_cast<std::uint32_t>(nearest - parts.begin());
    }
  }
  for (NewBond& bond : bonds) {
    const std::uint32_t a = bond.a, b = bond.b;
    bond = checked_bond(state, parts[a], state.parts[b], def);
    bond.a = a;
    bond.b = b;
  }
  return bonds;
}

/// Gives the guest a berth, and brings along those of the ships that are docked to it.
std::uint32_t take_berth(WorldState& state, std::uint32_t host, std::uint32_t guest,
                         const Transform& frame) {
  std::vector<Berth>& berths = state.damage.berths;
  const auto berth =
      static_cast<std::uint32_t>(std::ranges::find(berths, none, &Berth::body) - berths.begin());
  if (berth == berths.size()) berths.emplace_back();
  for (Berth& inner : berths) {
    if (inner.body != guest) continue;
    inner.body = host;
    inner.frame = chained(frame, inner.frame);
    if (inner.outer == none) inner.outer = berth;
  }
  const BodyRecord& record = state.bodies[guest];
  berths[berth] = {.tag = record.tag,
                   .body = host,
                   .frame = frame,
                   .constant_force = state.inertials[guest].constant_force,
                   .filter = record.filter,
                   .damping = state.damping[guest],
                   .material = record.material};
  return berth;
}

bool is_within(const DamageSet& set, std::uint32_t inner, std::uint32_t berth) {
  while (inner != none && inner != berth) inner = set.berths[inner].outer;
  return inner == berth;
}

/// The guest's forces that are still to come act on the host.
void pass_forces(WorldState& state, std::uint32_t host, std::uint32_t guest,
                 const Transform& frame) {
  const Vec3 arm = to_float(state.motions[guest].position - state.motions[host].position);
  const Vec3 local_arm = rotate(inverse(state.motions[host].rotation), arm);
  state.applied[host] = state.applied[host] + acting_at(state.applied[guest], arm);
  state.inertials[host].constant_force +=
      rotate(frame.rotation, state.inertials[guest].constant_force);
  for (TimedForce& timed : state.timed_forces) {
    if (timed.body != state.body_ids.id(guest)) continue;
    timed.body = state.body_ids.id(host);
    timed.point = point_out(frame, timed.point);
    timed.force = timed.local != 0 ? acting_at(to_matrix(frame.rotation) * timed.force, local_arm)
                                   : acting_at(timed.force, arm);
  }
}

}  // namespace

void World::dock(BodyId host, BodyId guest, const BondDef& bond) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  const Pose outer = pose(host), inner = pose(guest);
  if (host == guest) throw Error("a body cannot dock with itself");
  if (type(guest) != BodyType::dynamic)
    throw Error("the guest must be a dynamic body; a static or kinematic one can be the host");
  require_within(inner.position - outer.position, max_local_distance, "the guest, from the host,");
  const Transform frame{to_local(outer, inner.position),
                        normalized(inverse(outer.rotation) * inner.rotation)};
  std::vector<std::uint32_t> indices;
  std::vector<PartRecord> records;
  bool weak = bond.strength.has_value();
  state.for_each_part(guest.index, [&](std::uint32_t part) {
    indices.push_back(part);
    PartRecord& record = records.emplace_back(state.parts[part]);
    const Transform place = chained(frame, {record.position, record.rotation});
    record.position = place.position;
    record.rotation = place.rotation;
    collider_of(state.shape(record.shape).shape, type(host) == BodyType::dynamic);
  });
  std::vector<NewBond> clamps = find_clamps(*impl_, records, host.index, bond);

  for (const BodyId body : {host, guest}) {
    weak = weak || assembly_of(state, body.index).breakable != 0;
    if (assembly_of(state, body.index).parts == 1) assembly_of(state, body.index).bonded = 1;
  }
  weak = weak || clamps[0].strength != std::numeric_limits<float>::infinity();
  if (weak) make_breakable(*impl_, host.index);
  Momentum momentum{world_center_of_mass(host), velocity(host)};
  momentum.add(state, host.index);
  momentum.add(state, guest.index);
  const std::uint32_t berth = take_berth(state, host.index, guest.index, frame);
  stow_craft(*impl_, host.index, guest.index, berth);
  if (type(host) == BodyType::dynamic) pass_forces(state, host.index, guest.index, frame);

  move_parts(*impl_, indices, host.index, frame);
  for (const std::uint32_t part : indices) {
    if (state.damage.ties[part].berth == none) state.damage.ties[part].berth = berth;
  }
  for (NewBond& clamp : clamps) {
    clamp.a = indices[clamp.a];
    put_bond(state, clamp);
  }
  impl_->refit(host.index);
  if (type(host) == BodyType::dynamic) momentum.give(state, host.index);
  const auto all = [](const Vec3&) { return true; };
  hand_over(*impl_, {guest.index, host.index, frame, all, true, 1});
  remove_body(guest);
}

bool World::is_docked(PartId part) const {
  const DamageSet& set = impl_->state.damage;
  return set.find(body_of(part).index) != nullptr && set.ties[part.index].berth != none;
}

BodyId World::undock(PartId part) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  DamageSet& set = state.damage;
  const std::uint32_t host = body_of(part).index;
  if (!is_docked(part)) throw Error("the part did not come to its body by docking");
  const std::uint32_t index = set.ties[part.index].berth;
  std::vector<std::uint32_t> parts;
  state.for_each_part(host, [&](std::uint32_t each) {
    if (is_within(set, set.ties[each].berth, index)) parts.push_back(each);
  });
  if (parts.size() == set.find(host)->parts) throw Error("nothing is left of the host to leave");
  state.body_ids.require_room(1, "bodies");

  const Berth berth = set.berths[index];
  const Transform back = reversed(berth.frame);
  for (const std::uint32_t each : parts) {
    set.for_each_bond(each, [&](std::uint32_t bond) {
      const std::uint32_t other = set.bonds[bond].other(each);
      if (other != none && set.find(host)->breakable != 0 &&
          !is_within(set, set.ties[other].berth, index))
        set_health(state, bond, 0, BreakCause::game);
    });
  }
  const float whole_mass = state.inertials[host].mass;
  const std::uint32_t guest = add_twin(*impl_, host);
  BodyRecord& record = state.bodies[guest];
  record.tag = berth.tag;
  record.material = berth.material;
  record.filter = berth.filter;
  record.center_of_mass = point_out(back, record.center_of_mass);
  state.damping[guest] = berth.damping;
  for (Quat* rotation : {&state.motions[guest].rotation, &state.previous[guest].rotation})
    *rotation = normalized(*rotation * berth.frame.rotation);
  move_parts(*impl_, parts, guest, back);

  std::vector<std::uint32_t> inner;
  for (std::uint32_t each = 0; each < set.berths.size(); ++each) {
    if (each != index && set.berths[each].body == host && is_within(set, each, index))
      inner.push_back(each);
  }
  for (const std::uint32_t each : inner) {
    Berth& own = set.berths[each];
    own.body = guest;
    own.frame = chained(back, own.frame);
    if (own.outer == index) own.outer = none;
  }
  for (const std::uint32_t each : parts) {
    if (set.ties[each].berth == index) set.ties[each].berth = none;
  }
  set.berths[index] = {};
  impl_->refit(host);
  impl_->refit(guest);
  state.inertials[guest].constant_force = berth.constant_force;
  if (state.bodies[host].type == BodyType::dynamic)
    state.inertials[host].constant_force -= rotate(berth.frame.rotation, berth.constant_force);

  const auto goes = [&](const Vec3& point) {
    const Vec3 own = point_out(back, point);
    return distance_to(state, state.parts[keel::part_at(state, guest, own)], own) <
           distance_to(state, state.parts[keel::part_at(state, host, point)], point);
  };
  hand_over(*impl_, {host, guest, back, goes, false, state.inertials[guest].mass / whole_mass});
  unstow_craft(*impl_, guest, index);
  split_cracked(*impl_);
  return state.body_ids.id(guest);
}

}  // namespace keel
