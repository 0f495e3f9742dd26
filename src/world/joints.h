// Ties joints to a world's bodies.
#pragma once

#include <cstdint>
#include <vector>

#include "core/hash.h"
#include "core/slots.h"
#include "dynamics/joints/joint_solver.h"

namespace keel {

struct WorldImpl;

/// The indices of two joined bodies. `b` is `none` for a joint to the world.
struct JointLink {
  std::uint32_t a, b;
  std::uint32_t collide;  ///< 0 if the two pass through each other.
};

/// The pivots are in each body's own frame, which stays put when its centre of mass moves.
struct JointRecord {
  DVec3 base_pivot{};  ///< With no base, a point in the world.
  Vec3 body_pivot{};
  std::uint32_t id = 0;  ///< The index of its id.
};

/// The joints' share of the state.
struct JointSet {
  Slots<JointId> ids;
  std::vector<std::uint32_t> places;  ///< By the index of an id: its place in the arrays below.

  // One for each joint.
  std::vector<JointLink> links;
  std::vector<JointRecord> records;
  std::vector<JointSettings> settings;
  std::vector<JointMemory> memories;
  std::vector<JointSpins> spins;

  std::uint32_t place_of(JointId joint) const { return places[ids.index_of(joint, "joint")]; }

  void hash(Hasher& hasher) const {
    ids.hash(hasher);
    hasher.add(places).add(links).add(records).add(settings).add(memories).add(spins);
  }
};

/// Working memory.
using JointScratch = JointSolver;

/// The joints that have an awake dynamic body, for this step's solver; null if there are none.
/// It also fills the solver's `joint_counts`.
Constraints* awake_joints(WorldImpl& world);
/// After the solver: keeps the impulses, and breaks the joints that were overloaded.
void finish_joints(WorldImpl& world);
/// Once its id has been given out.
void append_joint(WorldImpl& world, const JointLink& link, const JointRecord& record,
                  const JointSettings& settings, const JointMemory& memory);
/// Before a body is removed.
void remove_joints_of(WorldImpl& world, std::uint32_t body);

}  // namespace keel
