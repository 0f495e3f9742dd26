// Finds a step's contacts, and tells of those that begin and end.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/state.h"

namespace keel {

struct WorldImpl;

inline constexpr std::size_t pairs_in_a_task = 256;

/// What one task found among a run of pairs.
struct ContactTask {
  std::vector<std::uint64_t> keys;
  std::vector<Contact> contacts;
  std::vector<PairFrame> frames;   ///< Of its pairs that have contacts.
  std::vector<ContactLink> links;  ///< For the solver, but between bodies and not yet slots.
  Events events;
  std::vector<std::uint32_t> sleepers;  ///< That something has touched.
  std::vector<Manifold> manifolds;
  std::uint32_t first_contact = 0, first_link = 0;
};

struct ContactScratch {
  std::vector<std::uint64_t> keys;
  std::vector<std::uint64_t> joined;  ///< The keys of bodies that a joint lets overlap, in order.
  std::vector<ContactTask> tasks;
  std::vector<BodyPair> pairs;
  std::vector<bool> marks;
  std::size_t task_count = 0;  ///< Of those that share this step's pairs.
  bool reshelve = false;       ///< A body may have woken or slept since the pairs were shelved.
  double dt = 0;

  std::span<ContactTask> pair_tasks() { return std::span(tasks).first(task_count); }
};

inline bool filters_agree(const WorldState& state, std::uint32_t a, std::uint32_t b) {
  const auto accepts = [&](const Filter& filter, std::uint32_t other) {
    return (filter.mask & state.bodies[other].filter.layers) != 0 &&
           !(filter.ignore.index == other && state.body_ids.contains(filter.ignore));
  };
  return accepts(state.bodies[a].filter, b) && accepts(state.bodies[b].filter, a);
}

/// Whether the types, filters and joints of two bodies let them meet.
bool may_collide(const WorldImpl& world, std::uint64_t key);

/// Deals with the bodies and parts that have changed since the last step.
void settle_changes(WorldImpl& world);

/// Sets aside the pairs that have fallen asleep, and brings back those that have woken or changed.
void shelve_pairs(WorldImpl& world);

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

inline std::uint64_t key_of(const BodyPair& pair) { return pair_key(pair.a, pair.b); }

/// Moves the events that the tasks have gathered to the world's lists, in order.
void collect_events(WorldImpl& world);

}  // namespace keel
