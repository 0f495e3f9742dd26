// The loads that act on a body at points: contacts, joints, thrusters and the game's forces.
#include <algorithm>
#include <array>
#include <bit>

#include "world/damage/structure.h"

namespace keel {
namespace {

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

}  // namespace

void find_point_loads(const WorldState& state, std::span<const std::uint32_t> bodies,
                      FunctionRef<bool(std::uint32_t)> wanted, std::vector<PointLoad>& loads) {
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
  // The body comes first in a record, and within a body any total order will do.
  std::ranges::sort(loads, {}, [](const PointLoad& load) {
    return std::bit_cast<std::array<std::uint32_t, sizeof load / sizeof load.body>>(load);
  });
}

}  // namespace keel
