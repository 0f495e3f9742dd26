#include "water/rig/flotilla.h"

#include <algorithm>
#include <utility>

#include "keel/error.h"

namespace keel::rig {
namespace {

static_assert(sizeof(BoatRecord) == 248 && sizeof(PropellerRecord) == 76 &&
                  sizeof(FoilRecord) == 88 && sizeof(SailRecord) == 64 &&
                  sizeof(AnchorRecord) == 104,
              "Padding would make the hash differ from run to run.");

std::size_t place_for(const Flotilla& flotilla, std::uint32_t body) {
  return std::ranges::lower_bound(flotilla.boats, body, {}, &BoatRecord::body) -
         flotilla.boats.begin();
}

/// Calls visit(its range, the flotilla's array, the outfit's) for each kind of thing.
template <class AnyFlotilla, class AnyOutfit, class Visit>
void for_each_list(AnyFlotilla& all, AnyOutfit& one, const Visit& visit) {
  visit(&BoatRecord::propellers, all.propellers, one.propellers);
  visit(&BoatRecord::foils, all.foils, one.foils);
  visit(&BoatRecord::sails, all.sails, one.sails);
  visit(&BoatRecord::anchors, all.anchors, one.anchors);
  visit(&BoatRecord::waypoints, all.waypoints, one.waypoints);
}

}  // namespace

const BoatRecord* Flotilla::find(std::uint32_t body) const {
  const std::size_t place = place_for(*this, body);
  return place < boats.size() && boats[place].body == body ? &boats[place] : nullptr;
}

const BoatRecord& Flotilla::at(std::uint32_t body) const {
  const BoatRecord* const boat = find(body);
  if (boat == nullptr) throw Error("the body is not a boat; call set_boat first");
  return *boat;
}

BoatRecord& Flotilla::at(std::uint32_t body) {
  return boats[&std::as_const(*this).at(body) - boats.data()];
}

Outfit Flotilla::outfit(std::uint32_t body) const {
  Outfit one{at(body)};
  for_each_list(*this, one, [&](Range BoatRecord::* range, const auto& array, auto& items) {
    const auto own = slice(array, one.boat.*range);
    items.assign(own.begin(), own.end());
  });
  return one;
}

void Flotilla::put(const Outfit& outfit) {
  const std::size_t place = place_for(*this, outfit.boat.body);
  if (find(outfit.boat.body) == nullptr) boats.insert(boats.begin() + place, BoatRecord{});
  const BoatRecord old = std::exchange(boats[place], outfit.boat);
  for_each_list(*this, outfit, [&](Range BoatRecord::* range, auto& array, const auto& items) {
    const Range before = place > 0 ? boats[place - 1].*range : Range{};
    const Range now{before.first + before.count, static_cast<std::uint32_t>(items.size())};
    const std::uint32_t had = (old.*range).count;
    if (now.count > had) array.insert(array.begin() + now.first, now.count - had, {});
    if (now.count < had)
      array.erase(array.begin() + now.first + now.count, array.begin() + now.first + had);
    std::ranges::copy(items, array.begin() + now.first);
    boats[place].*range = now;
    for (std::size_t i = place + 1; now.count != had && i < boats.size(); ++i)
      (boats[i].*range).first += now.count - had;
  });
}

void Flotilla::remove(std::uint32_t body) {
  if (find(body) == nullptr) return;
  put({.boat = {.body = body}});
  boats.erase(boats.begin() + place_for(*this, body));
}

void Flotilla::hash(Hasher& hasher) const {
  hasher.add(boats).add(propellers).add(foils).add(sails).add(anchors).add(waypoints);
}

}  // namespace keel::rig
