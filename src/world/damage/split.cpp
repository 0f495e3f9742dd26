// Finds the pieces that a body has come into, and makes bodies of them.
#include <algorithm>

#include "geometry/collision/vectors.h"
#include "world/damage/bonds.h"
#include "world/handover.h"

namespace keel {
namespace {

using Parts = std::vector<std::uint32_t>;

/// Spreads from all the cracks in turn, until only one front is still open or all are grounded. So
/// the work goes by the size of what comes off, and not of what stays.
class Flood {
 public:
  Flood(WorldImpl& world, std::span<const Crack> cracks, bool grounded)
      : set_(world.state.damage), owners_(world.damage.fronts) {
    owners_.resize(world.state.parts.size(), none);
    std::vector<std::uint32_t> turns;
    for (const Crack& crack : cracks) {
      if (owners_[crack.part] != none) continue;
      turns.push_back(owners_[crack.part] = open_++);
      fronts_.push_back({.root = turns.back(), .waiting = {crack.part}});
    }
    const std::uint32_t enough = grounded ? 0 : 1;
    while (open_ > enough) {
      for (const std::uint32_t front : turns) {
        if (open_ > enough && is_open(front)) advance(front);
      }
      std::erase_if(turns, [&](std::uint32_t front) { return !is_open(front); });
    }
  }

  /// Those that nothing joins to the rest.
  std::vector<Parts> take_pieces() {
    std::vector<Parts> pieces;
    for (Front& front : fronts_) {
      for (const Parts* parts : {&front.done, &front.waiting}) {
        for (const std::uint32_t part : *parts) owners_[part] = none;
      }
      if (front.closed) pieces.push_back(std::move(front.done));
    }
    return pieces;
  }

 private:
  struct Front {
    std::uint32_t root;
    Parts waiting, done{};
    std::size_t next = 0;  ///< Among those waiting.
    bool grounded = false, closed = false;
  };

  bool is_open(std::uint32_t index) const {
    return fronts_[index].root == index && !fronts_[index].grounded && !fronts_[index].closed;
  }

  std::uint32_t root_of(std::uint32_t index) {
    while (fronts_[index].root != index)
      index = fronts_[index].root = fronts_[fronts_[index].root].root;
    return index;
  }

  /// Returns the larger, which takes the other in.
  std::uint32_t merge(std::uint32_t a, std::uint32_t b) {
    const auto size = [&](std::uint32_t i) {
      return fronts_[i].done.size() + fronts_[i].waiting.size();
    };
    if (size(a) < size(b)) std::swap(a, b);
    open_ -= is_open(a) + is_open(b);
    Front &into = fronts_[a], &from = fronts_[b];
    into.done.insert(into.done.end(), from.done.begin(), from.done.end());
    into.waiting.insert(into.waiting.end(), from.waiting.begin() + from.next, from.waiting.end());
    into.grounded = into.grounded || from.grounded;
    from = {.root = a, .waiting = {}};
    open_ += is_open(a);
    return a;
  }

  void advance(std::uint32_t index) {
    const std::uint32_t part = fronts_[index].waiting[fronts_[index].next++];
    fronts_[index].done.push_back(part);
    set_.for_each_bond(part, [&](std::uint32_t bond) {
      if (set_.bonds[bond].health == 0) return;
      const std::uint32_t other = set_.bonds[bond].other(part);
      if (other == none) {
        open_ -= is_open(index);
        fronts_[index].grounded = true;
      } else if (owners_[other] == none) {
        owners_[other] = index;
        fronts_[index].waiting.push_back(other);
      } else if (const std::uint32_t met = root_of(owners_[other]); met != index) {
        index = merge(index, met);
      }
    });
    if (!is_open(index) || fronts_[index].next < fronts_[index].waiting.size()) return;
    fronts_[index].closed = true;
    --open_;
  }

  const DamageSet& set_;
  Parts& owners_;
  std::vector<Front> fronts_;
  std::uint32_t open_ = 0;
};

double mass_of(const WorldState& state, const Parts& parts) {
  double mass = 0;
  for (const std::uint32_t part : parts) mass += state.parts[part].mass;
  return mass;
}

/// The heaviest piece is the one that stays.
void keep_heaviest(const WorldState& state, std::uint32_t body, std::vector<Parts>& pieces) {
  const auto weight = [&](const Parts& piece) { return mass_of(state, piece); };
  double rest = state.inertials[body].mass;
  for (const Parts& piece : pieces) rest -= weight(piece);
  Parts& heaviest = *std::ranges::max_element(pieces, {}, weight);
  if (weight(heaviest) <= rest) return;
  std::vector<bool> taken(state.parts.size());
  for (const Parts& piece : pieces) {
    for (const std::uint32_t part : piece) taken[part] = true;
  }
  heaviest.clear();
  state.for_each_part(body, [&](std::uint32_t part) {
    if (!taken[part]) heaviest.push_back(part);
  });
}

void split(WorldImpl& world, std::uint32_t body, std::span<const Crack> cracks,
           std::vector<BodyId>& made) {
  WorldState& state = world.state;
  if (state.bodies[body].type == BodyType::fixed && state.damage.find(body)->footings == 0)
    world.change_type(body, BodyType::dynamic);
  const bool grounded = state.bodies[body].type != BodyType::dynamic;
  std::vector<Parts> pieces = Flood(world, cracks, grounded).take_pieces();
  if (pieces.empty() || state.body_ids.count() + pieces.size() > Slots<BodyId>::limit) return;
  if (!grounded) keep_heaviest(state, body, pieces);

  const PartFinder finder(state, body);
  const float whole_mass = state.inertials[body].mass;
  const Vec3 force = state.inertials[body].constant_force;
  const std::size_t first = made.size();
  for (Parts& piece : pieces) {
    std::ranges::sort(piece);
    const std::uint32_t fragment = add_twin(world, body);
    move_parts(world, piece, fragment, {});
    for (const std::uint32_t part : piece) state.damage.ties[part].berth = none;
    made.push_back(state.body_ids.id(fragment));
  }
  const auto reweigh = [&](std::uint32_t each) {
    world.refit(each);
    state.inertials[each].constant_force = force * (state.inertials[each].mass / whole_mass);
  };
  reweigh(body);
  for (const BodyId fragment : std::span(made).subspan(first)) reweigh(fragment.index);

  float left = whole_mass;
  for (const BodyId fragment : std::span(made).subspan(first)) {
    const auto goes = [&](const Vec3& point) {
      return state.parts[finder.nearest(point)].body == fragment.index;
    };
    const float mass = state.inertials[fragment.index].mass;
    hand_over(world, {.from = body, .to = fragment.index, .goes = goes, .share = mass / left});
    left = math::max(left - mass, state.inertials[body].mass);
    const BodyRecord& record = state.bodies[fragment.index];
    state.damage.breaks.push_back(
        {state.body_ids.id(body), fragment, record.tag, record.center_of_mass, cracks[0].cause});
  }
}

}  // namespace

std::uint32_t add_twin(WorldImpl& world, std::uint32_t body) {
  WorldState& state = world.state;
  const std::uint32_t twin = state.body_ids.add().index;
  state.for_each_body_array([&](auto& array) { fit(array, state.body_ids.size()); });
  const BodyRecord& record = state.bodies[body];
  state.bodies[twin] = {.tag = record.tag,
                        .material = record.material,
                        .center_of_mass = record.center_of_mass,
                        .filter = record.filter,
                        .sensor = record.sensor};
  state.motions[twin] = state.motions[body];
  state.previous[twin] = state.previous[body];
  state.damping[twin] = state.damping[body];
  state.water_scales.set_unless_default(twin, state.water_scales.at(body));
  if (const DVec3* const gravity = state.own_gravity.find(body))
    state.own_gravity.set(twin, DVec3(*gravity));
  world.enlist(twin);
  const Assembly parent = *state.damage.find(body);
  Assembly& assembly = assembly_of(state, twin);
  assembly.bonded = parent.bonded;
  assembly.breakable = parent.breakable;
  assembly.automatic = parent.automatic;
  assembly.finds_bonds = parent.finds_bonds;
  return twin;
}

void move_parts(WorldImpl& world, std::span<const std::uint32_t> parts, std::uint32_t to,
                const Transform& frame) {
  WorldState& state = world.state;
  DamageSet& set = state.damage;
  const bool turned = frame.position != Vec3{} || frame.rotation != Quat{};
  for (const std::uint32_t index : parts) {
    if (const std::uint32_t footing = bond_between(set, index, none); footing != none)
      drop_bond(state, footing);
    world.unlink(index);
    PartRecord& part = state.parts[index];
    if (turned) {
      part.position = point_out(frame, part.position);
      part.rotation = normalized(frame.rotation * part.rotation);
      state.mass_shifts.set_unless_default(index,
                                           rotate(frame.rotation, state.mass_shifts.at(index)));
    }
    world.link(to, index);
  }
  for (const std::uint32_t part : parts) {
    set.for_each_bond(part, [&](std::uint32_t index) {
      const BondRecord& bond = set.bonds[index];
      if (state.parts[bond.other(part)].body != to) return drop_bond(state, index);
      if (turned && bond.a == part && (bond.flags & BondRecord::cut_seam) == 0)
        set.seams[bond.seam] = placed(set.seams[bond.seam], frame);
    });
  }
}

std::vector<BodyId> split_cracked(WorldImpl& world) {
  WorldState& state = world.state;
  std::vector<BodyId> made;
  std::vector<Crack> cracks;
  cracks.swap(state.damage.cracks);
  const auto body_of = [&](const Crack& crack) { return state.parts[crack.part].body; };
  std::ranges::stable_sort(cracks, {}, body_of);
  for (std::span<const Crack> rest = cracks; !rest.empty();) {
    const std::uint32_t body = body_of(rest[0]);
    std::size_t count = 1;
    while (count < rest.size() && body_of(rest[count]) == body) ++count;
    world.wake(body);
    split(world, body, rest.first(count), made);
    rest = rest.subspan(count);
  }
  return made;
}

}  // namespace keel
