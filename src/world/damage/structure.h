// Hands a body's parts, bonds and loads to the surveyor.
#pragma once

#include "core/function_ref.h"
#include "world/world_impl.h"

namespace keel {

/// Fills the members, with no loads, and the links. Given a part, it takes only those near it if
/// the body is large.
void gather(const WorldState& state, std::uint32_t body, std::uint32_t around,
            Structure& structure);

/// Gives a load to the members that it falls on, and marks them as struck.
void add_load(const WorldState& state, const PointLoad& load, Structure& structure);

/// Where a contact is on one of its two bodies.
struct ContactPatch {
  PointLoad place;  ///< With no load yet.
  Vec3 inwards;     ///< The normal, in that body's frame.
  Vec3 arm;         ///< To its centre from the centre of mass of the pair's b, in a's frame.
};
/// As it will be after `wait` seconds.
ContactPatch patch_of(const WorldState& state, const BodyPair& pair, const Contact& contact,
                      std::uint32_t body, float wait);

// strike.cpp
/// The loads are the blow's impulses. If it breaks nothing, `wear` is the share of it that marks
/// the body. Returns the energy that breaking took.
float strike(WorldImpl& world, std::span<const PointLoad> loads, const Blow& blow, float wear);

// point_loads.cpp
/// Those of the last step on some bodies, in the order of the bodies. `wanted` says if one is
/// listed.
void find_point_loads(const WorldState& state, std::span<const std::uint32_t> bodies,
                      FunctionRef<bool(std::uint32_t)> wanted, std::vector<PointLoad>& loads);

// loads.cpp
/// For a body that takes damage, and has come under a load.
void look_soon(WorldState& state, std::uint32_t body);

/// Learns how frail a new body is, so that no step has to while its loads are light.
void first_survey(WorldImpl& world, std::uint32_t body);

}  // namespace keel
