// Keeps the pairs of sleeping bodies out of the step's way.
#include <algorithm>
#include <utility>

#include "world/world_impl.h"

namespace keel {
namespace {

/// Moves the chosen pairs, with their contacts, to the end of another list. Both keep their order.
/// The contacts must lie in the order of their pairs.
template <class Chosen>
void move_pairs(std::vector<BodyPair>& pairs, std::vector<Contact>& contacts,
                std::vector<BodyPair>& other_pairs, std::vector<Contact>& other_contacts,
                const Chosen& chosen) {
  std::uint32_t kept_pairs = 0, kept_contacts = 0;
  for (BodyPair pair : pairs) {
    const auto first = contacts.begin() + pair.first, last = first + pair.count;
    if (chosen(pair)) {
      pair.first = static_cast<std::uint32_t>(other_contacts.size());
      other_contacts.insert(other_contacts.end(), first, last);
      other_pairs.push_back(pair);
      continue;
    }
    if (pair.first != kept_contacts) std::copy(first, last, contacts.begin() + kept_contacts);
    pair.first = std::exchange(kept_contacts, kept_contacts + pair.count);
    pairs[kept_pairs++] = pair;
  }
  pairs.resize(kept_pairs);
  contacts.resize(kept_contacts);
}

}  // namespace

void shelve_pairs(WorldImpl& world) {
  if (!std::exchange(world.contacts.reshelve, false)) return;
  WorldState& state = world.state;
  const auto is_dormant = [&](const BodyPair& pair) {
    return !state.is_awake(pair.a) && !state.is_awake(pair.b) && pair.count > 0 &&
           pair.tolerance >= 0;
  };
  // Only the first call in a step finds any, when the contacts are still in order.
  if (std::ranges::any_of(state.pairs, is_dormant)) {
    move_pairs(state.pairs, state.contacts, state.dormant_pairs, state.dormant_contacts,
               is_dormant);
  }
  if (std::ranges::all_of(state.dormant_pairs, is_dormant)) return;
  move_pairs(state.dormant_pairs, state.dormant_contacts, state.pairs, state.contacts,
             [&](const BodyPair& pair) { return !is_dormant(pair); });
  std::ranges::sort(state.pairs, {}, key_of);
}

}  // namespace keel
