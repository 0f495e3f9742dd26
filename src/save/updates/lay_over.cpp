// Gives a client's world the server's bodies. What it has already stays in its place, so that its
// contacts and its characters' footing go on.
#include <algorithm>

#include "save/updates/body_update.h"
#include "world/damage/bonds.h"

namespace keel::save {
namespace {

class Overlay {
 public:
  Overlay(const WholeBodies& update, World& world)
      : update_(update), world_(world), impl_(WorldAccess::impl(world)), state_(impl_.state) {
    for (const SentShape& sent : update.shapes) shapes_.push_back(own_shape(sent));
    for (const Material& sent : update.materials) materials_.push_back(own_material(sent));
  }

  void run(std::vector<BodyId>& added, std::vector<BodyId>& ousted) {
    for (const SentBody& sent : update_.bodies) {
      if (world_.contains(sent.id)) continue;
      if (is_live(state_.body_ids, sent.id.index)) oust(sent.id.index, ousted);
      added.push_back(sent.id);
    }
    is_sent_.resize(state_.bodies.size());
    for (const SentBody& sent : update_.bodies) {
      if (world_.contains(sent.id)) strip(sent);
    }
    free_parts(ousted);
    remove_joints();
    for (std::uint32_t place = 0; place < update_.bodies.size(); ++place) put_body(place);
    for (const SentJoint& joint : update_.joints) put_joint(joint);
  }

 private:
  std::uint32_t own_shape(const SentShape& sent) {
    for (std::uint32_t index = 0; index < state_.shape_ids.size(); ++index) {
      if (state_.shape_ids.in_use(index) && key_of(state_.shape(index)) == sent.key &&
          state_.shape(index).whole == none) {
        return index;
      }
    }
    return world_.add_shape(*sent.shape).index;
  }

  std::uint32_t own_material(const Material& sent) {
    const auto found = std::ranges::find(state_.materials, sent);
    if (found == state_.materials.end()) return world_.add_material(sent).index;
    return static_cast<std::uint32_t>(found - state_.materials.begin());
  }

  void oust(std::uint32_t body, std::vector<BodyId>& ousted) {
    ousted.push_back(state_.body_ids.id(body));
    world_.remove_body(ousted.back());
  }

  /// Leaves only those of its parts that it is to keep, and those unlinked.
  void strip(const SentBody& sent) {
    const std::uint32_t body = sent.id.index;
    is_sent_[body] = true;
    impl_.disturb(body);
    impl_.delist(body);
    forget_rider(impl_, body);
    forget_damage(impl_, body);
    std::vector<PartId> kept;
    for (const SentPart& part : sent.parts) kept.push_back(part.id);
    std::ranges::sort(kept);
    for (const PartId id : world_.parts(sent.id)) {
      --state_.shape_users[state_.parts[id.index].shape];
      if (std::ranges::binary_search(kept, id)) continue;
      state_.departed.push_back(state_.touched(id.index));
      state_.parts[id.index] = {};
      state_.mass_shifts.set(id.index, {});
      state_.part_ids.remove(id.index);
    }
  }

  /// A fragment may arrive before the news that its parent has lost it.
  void free_parts(std::vector<BodyId>& ousted) {
    std::vector<std::uint32_t> robbed;
    for (const SentBody& sent : update_.bodies) {
      for (const SentPart& part : sent.parts) {
        const std::uint32_t index = part.id.index;
        if (!is_live(state_.part_ids, index) || is_sent_[state_.parts[index].body]) continue;
        const std::uint32_t owner = state_.parts[index].body;
        if (state_.bodies[owner].first_part == state_.bodies[owner].last_part) {
          oust(owner, ousted);
          continue;
        }
        std::erase_if(state_.damage.cracks,
                      [&](const Crack& crack) { return crack.part == index; });
        state_.damage.for_each_bond(index, [&](std::uint32_t bond) { drop_bond(state_, bond); });
        impl_.detach(index);
        if (std::ranges::count(robbed, owner) == 0) robbed.push_back(owner);
      }
    }
    for (const std::uint32_t body : robbed) {
      if (state_.body_ids.in_use(body)) impl_.refit(body);
    }
  }

  void remove_joints() {
    JointSet& joints = state_.joints;
    for (std::size_t place = joints.links.size(); place-- > 0;) {
      const JointLink link = joints.links[place];
      if (is_sent_[link.a] && (link.b == none || is_sent_[link.b])) {
        world_.remove_joint(joints.ids.id(joints.records[place].id));
      }
    }
    for (const SentJoint& sent : update_.joints) {
      if (is_live(joints.ids, sent.id.index)) world_.remove_joint(joints.ids.id(sent.id.index));
    }
  }

  void put_body(std::uint32_t place) {
    const SentBody& sent = update_.bodies[place];
    const std::uint32_t body = sent.id.index;
    if (!world_.contains(sent.id)) state_.body_ids.claim(sent.id);
    state_.for_each_body_array([&](auto& array) { fit(array, state_.body_ids.size()); });
    BodyRecord& record = state_.bodies[body] = sent.record;
    record.material = materials_[record.material];
    record.place = record.island = none;
    state_.motions[body] = sent.motion;
    state_.previous[body] = {sent.motion.position, sent.motion.rotation};
    state_.inertials[body] = sent.inertial;
    state_.extents[body] = sent.extent;
    state_.damping[body] = sent.damping;
    state_.own_gravity.set(body, sent.gravity);
    state_.water_scales.set_unless_default(body, sent.scales);
    impl_.enlist(body);
    put_parts(sent);
    put_fittings(sent, place);
    impl_.make_collider(body);
    impl_.fit_hulls(body);
    impl_.disturb(body);
  }

  void put_parts(const SentBody& sent) {
    const std::uint32_t body = sent.id.index;
    const auto index_at = [&](std::size_t place) {
      return place < sent.parts.size() ? sent.parts[place].id.index : none;
    };
    for (std::size_t place = 0; place < sent.parts.size(); ++place) {
      const auto& [id, given, cell, mass_shift] = sent.parts[place];
      if (!state_.part_ids.contains(id)) state_.part_ids.claim(id);
      fit(state_.parts, state_.part_ids.size());
      PartRecord& part = state_.parts[id.index] = given;
      part.body = body;
      part.next = index_at(place + 1);
      part.material = materials_[given.material];
      part.shape = shapes_[given.shape];
      if (cell != none) part.shape = state_.shape(part.shape).pieces[cell];
      ++state_.shape_users[part.shape];
      state_.mass_shifts.set_unless_default(id.index, mass_shift);
    }
    state_.bodies[body].first_part = index_at(0);
    state_.bodies[body].last_part = index_at(sent.parts.size() - 1);
    if (!sent.assembly) return;

    Assembly& assembly = assembly_of(state_, body) = *sent.assembly;
    assembly.body = body;
    assembly.automatic = 0;  // Only the server may break it.
    if (assembly.whole != none) assembly.whole = shapes_[assembly.whole];
    for (std::size_t place = 0; place < sent.parts.size(); ++place) {
      state_.damage.ties[index_at(place)] = {.previous = index_at(place - 1)};
    }
    for (const SentBond& bond : sent.bonds) {
      const std::uint32_t a = index_at(bond.a), b = index_at(bond.b);
      put_bond(state_, {a, b, bond.seam.value_or(Seam{}), bond.strength, bond.flags, bond.join});
      state_.damage.bonds[state_.damage.ties[a].first_bond].health = bond.health;
    }
    assembly.footings = sent.assembly->footings;
  }

  void put_fittings(const SentBody& sent, std::uint32_t place) {
    const std::uint32_t body = sent.id.index;
    if (sent.flood) {
      Vessel vessel = sent.flood->vessel;
      vessel.body = body;
      Flood flood = sent.flood->flood;
      flood.set_automatic_holes(false);
      state_.floods.put(vessel, std::move(flood));
    } else {
      state_.floods.forget(body);
    }
    if (sent.boat) {
      rig::Outfit outfit = *sent.boat;
      outfit.boat.body = body;
      state_.boats.flotilla.put(outfit);
    } else {
      state_.boats.flotilla.remove(body);
    }
    if (update_.craft.contains(place)) {
      state_.craft.fleet.copy(body, update_.craft, place);
      set_tank(state_.craft, body, sent.fuel_weighed);
    } else {
      forget_craft(impl_, body);
    }
    if (sent.rider) {
      RailSet& set = state_.rails;
      const auto at = static_cast<std::ptrdiff_t>(set.place_for(body));
      set.riders.insert(set.riders.begin() + at, *sent.rider)->body = body;
      set.rails.insert(set.rails.begin() + at, sent.rail[0]);
    }
  }

  void put_joint(const SentJoint& sent) {
    state_.joints.ids.claim(sent.id);
    append_joint(impl_, sent.link, sent.record, sent.settings, sent.memory);
  }

  const WholeBodies& update_;
  World& world_;
  WorldImpl& impl_;
  WorldState& state_;
  std::vector<std::uint32_t> shapes_, materials_;  ///< The client's, by place in the update.
  std::vector<bool> is_sent_;                      ///< By body, of those that it had.
};

}  // namespace

void lay_over(const WholeBodies& update, World& world, std::vector<BodyId>& added,
              std::vector<BodyId>& ousted) {
  Overlay(update, world).run(added, ousted);
}

}  // namespace keel::save
