// Ties flooding to a world's bodies.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/hash.h"
#include "keel/flooding.h"
#include "keel/id.h"
#include "keel/water.h"

namespace keel {

struct Blast;
struct BodyPair;
struct Collider;
struct Handover;
struct Member;
struct WorldImpl;
struct WorldState;

/// A body with compartments.
struct Vessel {
  std::uint32_t body = 0;
  std::uint16_t capsized = 0, sunk = 0;
  float turning = 0;       ///< For how many seconds `sunk` has seemed wrong.
  std::uint32_t torn = 0;  ///< A break has left a compartment that must be cut again.
  /// Of what its interior was laid out from, so that a sister ship can share that; or zero.
  std::uint64_t recipe = 0;
};

/// Flooding's share of the state.
struct FloodSet {
  std::vector<Vessel> vessels;  ///< By rising body.
  std::vector<Flood> floods;    ///< One for each vessel.
  BodyId floor{};               ///< Of the sea. Stale if the game has removed it.

  /// The place of a body in `vessels`, or where it would go.
  std::size_t place_for(std::uint32_t body) const;
  /// Null if it has none.
  const Flood* find(std::uint32_t body) const;
  Flood* find(std::uint32_t body);
  void put(const Vessel& vessel, Flood flood);
  void forget(std::uint32_t body);
  void hash(Hasher& hasher) const;
};

/// A body inside another's compartment.
struct Cargo {
  std::uint32_t body;
  double height;                 ///< Its own, while it is lifted out of the sea.
  std::optional<Motion> afloat;  ///< From the compartment's water, if it may touch that.
};

/// Working memory.
struct FloodScratch {
  Flooding flooding;
  std::vector<FloodedBody> bodies;
  std::vector<Load> loads;
  std::vector<std::uint32_t> load_of;  ///< By body, unless there are no loads.

  std::vector<Cargo> cargo;
  std::optional<Sea> calm;
  Hydrodynamics hydrodynamics;
  std::vector<Motion> cargo_motions;
  std::vector<HullPart> cargo_hulls;
  std::vector<HullMemory> cargo_memories;
  std::vector<Load> cargo_loads;
};

// floods.cpp
/// A body's parts, or the shape that they were cut from while it is whole.
std::vector<HullPiece> pieces_of(const WorldState& state, std::uint32_t body);
/// A point of the world in a body's frame, and the other way.
Vec3 in_body(const WorldState& state, std::uint32_t body, const DVec3& point);
DVec3 in_world(const WorldState& state, std::uint32_t body, const Vec3& point);
/// The inertia of a body's flood water, added to that of the sea about it.
std::optional<Sym6> with_flood_mass(const WorldState& state, std::uint32_t body,
                                    const std::optional<Sym6>& added);
/// With `midway` filled and the sea at the step's end: moves the water, and finds its loads.
void flood_vessels(WorldImpl& world, Time dt);
/// Turns each of these bodies' loads into its sum with that of its flood water.
void add_flood_loads(WorldImpl& world, std::span<const std::uint32_t> bodies, const Load** loads);

// cargo.cpp
/// These go before and after the hulls meet the sea, so that cargo meets only its compartment's
/// water.
void lift_cargo(WorldImpl& world);
void lower_cargo(WorldImpl& world, Time dt);
/// If b is cargo in a, the walls that it meets in place of a's solid parts; else null.
const Collider* walls_about(const WorldState& state, const BodyPair& pair, float travel);

// harm.cpp
void hole_at_hits(WorldImpl& world);
void hole_at_blast(WorldImpl& world, std::uint32_t body, const Blast& blast);
/// Lays the weight of a body's flood water on the members that are about it.
void add_flood_weight(const WorldImpl& world, std::uint32_t body, std::span<Member> members);
void hand_over_flood(WorldImpl& world, const Handover& handover);

// fate.cpp
/// After the bodies have moved: tells of holes, capsizes and sinkings, and keeps leaky ships awake.
void report_floods(WorldImpl& world, float dt);
bool is_sunk(const WorldState& state, std::uint32_t body);

// wetness.cpp
bool is_in_part(const WorldState& state, std::uint32_t index, const DVec3& point);

// floor.cpp
/// Gives the sea the floor that its depth calls for, in place of any other.
void lay_floor(class World& world, FloodSet& set);

}  // namespace keel
