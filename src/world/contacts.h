// Finds a step's contacts, and tells of those that begin and end.
#pragma once

#include <cstdint>
#include <vector>

#include "world/state.h"

namespace keel {

struct WorldImpl;

/// What one task found among a run of pairs.
struct ContactTask {
  std::vector<std::uint64_t> keys;
  std::vector<Contact> contacts;
  std::vector<ContactEvent> ends;
  std::vector<std::uint32_t> sleepers;  ///< That something has touched.
  std::vector<Manifold> manifolds;
  std::uint32_t first = 0;
};

struct ContactScratch {
  std::vector<std::uint64_t> keys;
  std::vector<std::uint64_t> joined;  ///< The keys of bodies that a joint lets overlap, in order.
  std::vector<ContactTask> tasks;
  std::vector<BodyPair> pairs;
  std::vector<PairFrame> frames;  ///< By pair.
  std::vector<bool> marks;
  double dt = 0;
};

/// Whether the types, filters and joints of two bodies let them meet.
bool may_collide(const WorldImpl& world, std::uint64_t key);

/// Deals with the bodies and parts that have changed since the last step.
void settle_changes(WorldImpl& world);

/// Brings the pairs and contacts up to date for a step, waking what the awake bodies touch.
void find_contacts(WorldImpl& world, double dt);

/// Appends the contacts of two bodies, found afresh, in the order of their parts.
void collide_pair(const WorldImpl& world, const BodyPair& pair, const PairFrame& frame, float dt,
                  ContactTask& task);

/// After the solver: the begin, end and hit events of the contacts that remain.
void report_contacts(WorldImpl& world);

inline bool same_parts(const Contact& a, const Contact& b) {
  return a.part_a == b.part_a && a.part_b == b.part_b;
}

inline bool is_dormant(const WorldState& state, const BodyPair& pair) {
  return !state.is_awake(pair.a) && !state.is_awake(pair.b);
}

}  // namespace keel
