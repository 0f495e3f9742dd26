// Ties joints to a world's bodies.
#pragma once

#include <cstdint>
#include <vector>

#include "core/hash.h"
#include "dynamics/solver_body.h"

namespace keel {

struct WorldImpl;

/// The indices of two joined bodies. `b` is `none` for a joint to the world.
struct JointLink {
  std::uint32_t a, b;
  std::uint32_t collide;  ///< 0 if the two pass through each other.
};

/// The joints' share of the state.
struct JointSet {
  std::vector<JointLink> links;  ///< One for each joint.

  void hash(Hasher& hasher) const { hasher.add(links); }
};

/// Working memory.
struct JointScratch {};

/// The joints that have an awake dynamic body, for this step's solver; null if there are none.
inline Constraints* awake_joints(WorldImpl&) { return nullptr; }
/// After the solver: keeps the impulses, and breaks the joints that were overloaded.
inline void finish_joints(WorldImpl&) {}
/// Before a body is removed.
inline void remove_joints_of(WorldImpl&, std::uint32_t) {}

}  // namespace keel
