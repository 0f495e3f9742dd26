// What the calls on a World draw from it.
#pragma once

#include "play.h"

namespace keel::selftest {

/// The shapes and materials that set_table makes, in order.
enum Stock : std::uint32_t {
  ground,
  crate,
  ball,
  log,
  wedge,
  barge,
  solids_end,
  hills = solids_end
};
enum Stuff : std::uint32_t { plain, bouncy, brittle, stuff_end };

/// Added last, since its parts take ids too.
inline constexpr ShapeId cut_hull{hills + 1, 1};

inline ShapeId any_shape(const Roll& roll, std::uint64_t die = 0) {
  return {static_cast<std::uint32_t>(crate + roll.below(solids_end - crate, die + 900)), 1};
}

inline MaterialId any_material(const Roll& roll, std::uint64_t die = 0) {
  return {static_cast<std::uint32_t>(roll.below(stuff_end, die + 910)), 1};
}

/// Never the ground.
inline BodyId any_body(const World& world, const Roll& roll, std::uint64_t die = 0) {
  std::vector<BodyId> bodies = world.bodies();
  std::erase_if(bodies, [&](BodyId body) { return world.tag(body) == 1; });
  return roll.among(bodies, die + 920);
}

/// One for which `has` holds, since few do.
inline BodyId any_with(const World& world, bool (World::*has)(BodyId) const, const Roll& roll) {
  std::vector<BodyId> bodies = world.bodies();
  std::erase_if(bodies, [&](BodyId body) { return !(world.*has)(body); });
  return roll.among(bodies, 930);
}

/// Of joints or characters, which a world does not list.
template <class Id>
Id any_id(const World& world, const Roll& roll) {
  std::vector<Id> ids;
  for (std::uint32_t i = 0; i < 64; ++i) {
    if (const Id id{i / 4, 1 + 2 * (i % 4)}; world.contains(id)) ids.push_back(id);
  }
  return roll.among(ids, 940);
}

inline DVec3 any_place(const Roll& roll, std::uint64_t die = 0) {
  const Vec3 offset = roll.vector(8, die + 50);
  return {offset.x, 1.5 + offset.y / 4, offset.z};
}

std::vector<Call<World>> body_calls();
std::vector<Call<World>> vessel_calls();
std::vector<Call<World>> wreck_calls();

}  // namespace keel::selftest
