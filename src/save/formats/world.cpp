// The whole of a World's state.
#include "save/format.h"
#include "save/formats/boats.h"
#include "save/formats/bodies.h"
#include "save/formats/characters.h"
#include "save/formats/craft.h"
#include "save/formats/damage.h"
#include "save/formats/floods.h"
#include "save/formats/joints.h"
#include "save/formats/rails.h"
#include "save/formats/sea.h"
#include "save/formats/waves.h"
#include "world/world_impl.h"

namespace keel::save {

KEEL_FIELDS(LiveState, rules, time, gravity, point_gravity, weather, waves, shape_ids, shapes,
            shape_users, materials, material_pairs, body_ids, motions, previous, applied, rests,
            dynamic, kinematic, own_gravity, water_scales, accelerations, sleepers, part_ids,
            mass_shifts, pairs, contacts, dormant_pairs, dormant_contacts, disturbed, departed,
            joints, characters, craft, rails, floods, boats, damage, timed_forces, next_hulls,
            hull_memories, water_loads, free_hulls, first_hulls)
KEEL_FIELDS(SteadyState, bodies, inertials, damping, extents, colliders_, parts, hull_parts_)

/// A file does not tell the two apart.
inline auto fields_of(Tag tag, WorldState& state) {
  auto fields = fields_of(tag, static_cast<LiveState&>(state));
  const auto steady = fields_of(tag, static_cast<SteadyState&>(state));
  // Straight after the motions, so that a difference is found in a body before its contacts.
  fields.insert(std::ranges::find(fields, "previous", &Type::Field::name), steady.begin(),
                steady.end());
  return fields;
}

const Type& Format<World>::type() { return type_of<WorldState>(); }
const WorldState& Format<World>::state(const World& world) {
  return WorldAccess::impl(world).state;
}

void Format<World>::install(WorldState state, World& world) {
  const FloatMode mode;
  require_finite(state.gravity, "gravity");
  require(state.time >= Time::zero(), "times");
  check_bodies(state);
  check_joints(state);
  check_craft(state);
  check_rails(state);
  check_boats(state);
  check_damage(state);
  check_floods(state);
  check_waves(state.waves);
  complete_characters(state.characters);
  state.colliders.assign(state.bodies.size(), {});
  state.hull_parts.assign(state.water_loads.size(), {});

  WorldImpl& impl = WorldAccess::impl(world);
  impl.state = std::move(state);
  impl.adopt();
  for (std::uint32_t body = 0; body < impl.state.bodies.size(); ++body) {
    if (!impl.state.body_ids.in_use(body)) continue;
    impl.make_collider(body);
    impl.fit_hulls(body);
  }
}

std::optional<std::uint32_t> Format<World>::owner(const WorldState& state, std::string_view list,
                                                  std::size_t item) {
  for (const std::string_view by_body :
       {"body_ids.generations", "bodies", "motions", "previous", "inertials", "damping", "applied",
        "extents", "rests", "accelerations"}) {
    if (list == by_body) return item;
  }
  if (list == "parts") return state.parts[item].body;
  if (list == "hull_memories" || list == "water_loads") return state.hull_parts[item].body;
  if (list == "boats.flotilla.boats") return state.boats.flotilla.boats[item].body;
  if (list == "damage.assemblies") return state.damage.assemblies[item].body;
  if (list == "damage.bonds" && state.damage.bonds[item].a != none) {
    return state.parts[state.damage.bonds[item].a].body;
  }
  if (list == "floods.vessels" || list == "floods.floods") return state.floods.vessels[item].body;
  if (list == "waves.trails") return state.waves.trails[item].body;
  if (list == "pairs") return state.pairs[item].b;
  if (list == "contacts") return state.parts[state.contacts[item].part_b].body;
  if (list == "own_gravity.values") return state.own_gravity.indices[item];
  if (list == "water_scales.values") return state.water_scales.indices[item];
  if (list == "timed_forces") return state.timed_forces[item].body.index;
  if (list == "rails.riders") return state.rails.riders[item].body;
  if (list == "joints.settings" || list == "joints.memories") return state.joints.links[item].a;
  if (list == "craft.fleet.details") {
    const auto [squadron, slot] = state.craft.fleet.at(static_cast<std::uint32_t>(item));
    return squadron.key[slot];
  }
  return {};
}

}  // namespace keel::save
