// Copies chosen bodies out of a server's state.
#include <map>

#include "save/updates/body_update.h"
#include "world/damage/bonds.h"

namespace keel::save {
namespace {

bool is_primitive(const PreparedShape& entry) {
  const Shape::Source& source = entry.shape.source();
  return entry.pieces.empty() && (std::holds_alternative<Box>(source) || is_round(entry.shape));
}

class Gatherer {
 public:
  Gatherer(const WorldState& state, bool with_shapes) : state_(state), with_shapes_(with_shapes) {}

  void add(std::uint32_t body) {
    const auto place = static_cast<std::uint32_t>(update.bodies.size());
    SentBody sent{state_.body_ids.id(body), state_.bodies[body],  state_.motions[body],
                  state_.inertials[body],   state_.extents[body], state_.damping[body]};
    sent.record.material = material(sent.record.material);
    if (const DVec3* const gravity = state_.own_gravity.find(body)) sent.gravity = *gravity;
    sent.scales = state_.water_scales.at(body);
    add_parts(body, sent);
    add_fittings(body, sent);
    if (state_.craft.fleet.contains(body)) update.craft.copy(place, state_.craft.fleet, body);
    update.bodies.push_back(std::move(sent));
  }

  WholeBodies update;

 private:
  std::uint32_t material(std::uint32_t index) {
    const auto [entry, is_new] = materials_.try_emplace(index, std::uint32_t(materials_.size()));
    if (is_new) update.materials.push_back(state_.materials[index]);
    return entry->second;
  }

  std::uint32_t shape(std::uint32_t index) {
    const auto [entry, is_new] = shapes_.try_emplace(index, std::uint32_t(shapes_.size()));
    if (is_new) {
      const PreparedShape& own = state_.shape(index);
      update.shapes.push_back({key_of(own)});
      if (with_shapes_ || is_primitive(own)) update.shapes.back().shape = own.shape;
    }
    return entry->second;
  }

  void add_parts(std::uint32_t body, SentBody& sent) {
    std::map<std::uint32_t, std::uint32_t> places;
    state_.for_each_part(body, [&](std::uint32_t index) {
      SentPart part{state_.part_ids.id(index), state_.parts[index]};
      const PreparedShape& own = state_.shape(part.record.shape);
      if (own.whole != none) part.cell = own.cell;
      part.record.shape = shape(own.whole != none ? own.whole : part.record.shape);
      part.record.material = material(part.record.material);
      part.mass_shift = state_.mass_shifts.at(index);
      places[index] = static_cast<std::uint32_t>(sent.parts.size());
      sent.parts.push_back(part);
    });
    const Assembly* const assembly = state_.damage.find(body);
    if (assembly == nullptr) return;
    sent.assembly = *assembly;
    if (assembly->whole != none) sent.assembly->whole = shape(assembly->whole);
    for (const auto& [part, place] : places) {
      state_.damage.for_each_bond(part, [&, part = part, place = place](std::uint32_t index) {
        const BondRecord& bond = state_.damage.bonds[index];
        if (bond.a != part) return;
        SentBond copy{place, bond.b != none ? places.at(bond.b) : none};
        if ((bond.flags & BondRecord::cut_seam) != 0) {
          copy.join = bond.seam;
        } else {
          copy.seam = seam_of(state_, bond);
        }
        copy.flags = bond.flags;
        copy.strength = bond.strength;
        copy.health = bond.health;
        sent.bonds.push_back(copy);
      });
    }
  }

  void add_fittings(std::uint32_t body, SentBody& sent) const {
    if (const Flood* const flood = state_.floods.find(body)) {
      sent.flood = {state_.floods.vessels[state_.floods.place_for(body)], *flood,
                    flood->state().interior->hash};
      if (!with_shapes_) FloodAccess::state(sent.flood->flood).interior.reset();
    }
    if (state_.boats.flotilla.find(body) != nullptr) sent.boat = state_.boats.flotilla.outfit(body);
    const auto tank = std::ranges::lower_bound(state_.craft.tanks, body, {}, &Tank::body);
    if (tank != state_.craft.tanks.end() && tank->body == body) sent.fuel_weighed = tank->weighed;
    if (state_.rails.carries(body)) {
      sent.rider = state_.rails.riders[state_.rails.place_for(body)];
      sent.rail = {state_.rails.rails[state_.rails.place_for(body)]};
    }
  }

  const WorldState& state_;
  bool with_shapes_;
  std::map<std::uint32_t, std::uint32_t> shapes_, materials_;  ///< Places in the update, by index.
};

}  // namespace

WholeBodies gather(const WorldState& state, std::span<const BodyId> bodies, bool with_shapes) {
  Gatherer gatherer(state, with_shapes);
  std::vector<bool> is_chosen(state.bodies.size());
  for (const BodyId id : bodies) {
    const std::uint32_t body = state.index_of(id);
    if (!is_chosen[body]) gatherer.add(body);
    is_chosen[body] = true;
  }
  const JointSet& joints = state.joints;
  for (std::size_t i = 0; i < joints.links.size(); ++i) {
    const JointLink& link = joints.links[i];
    if (!is_chosen[link.a] || (link.b != none && !is_chosen[link.b])) continue;
    gatherer.update.joints.push_back({joints.ids.id(joints.records[i].id), link, joints.records[i],
                                      joints.settings[i], joints.memories[i]});
  }
  return std::move(gatherer.update);
}

}  // namespace keel::save
