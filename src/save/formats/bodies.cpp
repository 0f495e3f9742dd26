#include "save/formats/bodies.h"

#include "core/materials.h"
#include "world/world_impl.h"

namespace keel::save {
namespace {

/// A cut shape and its cells name each other.
void check_pieces(const WorldState& state, std::uint32_t index) {
  const PreparedShape& entry = state.shape(index);
  const Cutting* const cutting = cutting_of(entry.shape);
  require(have_size(cutting != nullptr ? cutting->shapes.size() : 0, entry.pieces), "cut shapes");
  for (std::uint32_t i = 0; i < entry.pieces.size(); ++i) {
    require(is_live(state.shape_ids, entry.pieces[i]), "cut shapes");
    const PreparedShape& piece = state.shape(entry.pieces[i]);
    require(piece.shape.is_solid() && piece.cell == i &&
                piece.whole == (i < cutting->cell_count() ? index : none),
            "cut shapes");
  }
  if (entry.whole == none) return;
  require(is_live(state.shape_ids, entry.whole), "cut shapes");
  const std::vector<std::uint32_t>& siblings = state.shape(entry.whole).pieces;
  require(entry.cell < siblings.size() && siblings[entry.cell] == index, "cut shapes");
}

void check_shapes(const WorldState& state) {
  require(state.shapes != nullptr && is_sound(state.shape_ids) &&
              have_size(state.shape_ids.size(), *state.shapes, state.shape_users),
          "shapes");
  for (std::uint32_t shape = 0; shape < state.shape_ids.size(); ++shape) {
    require(state.shape_ids.in_use(shape) == ((*state.shapes)[shape] != nullptr), "shapes");
  }
  for (std::uint32_t shape = 0; shape < state.shape_ids.size(); ++shape) {
    if (state.shape_ids.in_use(shape)) check_pieces(state, shape);
  }
  require(!state.materials.empty(), "materials");
  for (const Material& material : state.materials) check(material);
  for (const MaterialPair& pair : state.material_pairs) check(pair.contact);
}

/// Returns how many the body has.
std::size_t check_parts(const WorldState& state, std::uint32_t body) {
  const BodyRecord& record = state.bodies[body];
  std::size_t count = 0;
  std::uint32_t last = none;
  for (std::uint32_t index = record.first_part; index != none; index = state.parts[index].next) {
    require(is_live(state.part_ids, index) && ++count <= state.parts.size(), "bodies and parts");
    const PartRecord& part = state.parts[last = index];
    require(part.body == body && is_live(state.shape_ids, part.shape) &&
                part.material < state.materials.size(),
            "parts");
    require_within(to_double(part.position), 1e9, "a part's position");
    checked_rotation(part.rotation, "a part's rotation");
    const Shape& shape = state.shape(part.shape).shape;
    require(shape.is_solid() || record.type != BodyType::dynamic, "bodies and shapes");
    collider_of(shape, record.type == BodyType::dynamic);
  }
  require(count > 0 && last == record.last_part, "bodies and parts");
  return count;
}

void check_motion(const WorldState& state, std::uint32_t body) {
  const Motion& motion = state.motions[body];
  require_finite(motion.position, "a position");
  require_finite(motion.velocity, "a velocity");
  require_finite(motion.spin, "a spin");
  checked_rotation(motion.rotation, "a rotation");
  require_within(to_double(state.bodies[body].center_of_mass), 1e9, "a centre of mass");
  require_positive(state.inertials[body].mass, "a mass");
}

/// Each body that can move is in its list if it is awake, and else in one ring of sleepers.
void check_sleep(const WorldState& state) {
  std::size_t awake = 0, asleep = 0;
  std::vector<bool> is_followed(state.bodies.size());
  for (std::uint32_t body = 0; body < state.bodies.size(); ++body) {
    const BodyRecord& record = state.bodies[body];
    const auto& list = record.type == BodyType::dynamic ? state.dynamic : state.kinematic;
    if (!state.body_ids.in_use(body) || record.type == BodyType::fixed) {
      require(record.place == none && record.island == none, "sleepers");
    } else if (record.island == none) {
      require(record.place < list.size() && list[record.place] == body, "awake bodies");
      ++awake;
    } else {
      require(record.place == none && record.island < state.bodies.size() &&
                  state.bodies[record.island].island != none && !is_followed[record.island],
              "sleepers");
      is_followed[record.island] = true;
      ++asleep;
    }
  }
  require(awake == state.dynamic.size() + state.kinematic.size() && asleep == state.sleepers,
          "sleepers");
}

/// With a sea, each hull is free or in one body's chain, and every body has one.
void check_hulls(const WorldState& state) {
  const std::size_t count = state.weather != nullptr ? state.next_hulls.size() : 0;
  require(have_size(count, state.next_hulls, state.hull_memories, state.water_loads), "hulls");
  std::vector<bool> is_taken(count);
  const auto take = [&](std::uint32_t hull) {
    require(hull < count && !is_taken[hull], "hulls");
    is_taken[hull] = true;
  };
  for (const std::uint32_t hull : state.free_hulls) {
    take(hull);
    require(state.next_hulls[hull] == none, "hulls");
  }
  for (std::uint32_t body = 0; body < std::max(state.bodies.size(), state.first_hulls.size());
       ++body) {
    const bool has_hull = body < state.first_hulls.size() && state.first_hulls[body] != none;
    require(has_hull == (state.weather != nullptr && is_live(state.body_ids, body)), "hulls");
    if (has_hull) state.for_each_hull(body, take);
  }
}

/// A pair may still name a body that has been removed since the last step.
void check_pairs(const WorldState& state, const std::vector<BodyPair>& pairs,
                 const std::vector<Contact>& contacts, const std::vector<bool>& is_disturbed) {
  const auto is_known = [&](std::uint32_t body) {
    return body < state.bodies.size() && (state.body_ids.in_use(body) || is_disturbed[body]);
  };
  for (const BodyPair& pair : pairs) {
    require(is_known(pair.a) && is_known(pair.b) && pair.a != pair.b &&
                std::uint64_t{pair.first} + pair.count <= contacts.size(),
            "pairs");
    for (const Contact& contact : std::span(contacts).subspan(pair.first, pair.count)) {
      const auto is_of = [&](std::uint32_t part, std::uint32_t body) {
        return part < state.parts.size() && (state.parts[part].body == body || is_disturbed[body]);
      };
      require(is_of(contact.part_a, pair.a) && is_of(contact.part_b, pair.b) &&
                  contact.shape.count >= 0 && contact.shape.count <= 4,
              "contacts");
    }
  }
}

}  // namespace

void check_bodies(const WorldState& state) {
  check_shapes(state);
  const std::size_t count = state.body_ids.size();
  require(is_sound(state.body_ids) &&
              have_size(count, state.bodies, state.motions, state.previous, state.inertials,
                        state.damping, state.applied, state.extents, state.rests) &&
              state.accelerations.size() <= count,
          "bodies");
  require(is_sound(state.part_ids) && have_size(state.part_ids.size(), state.parts), "parts");
  std::size_t parts = 0;
  for (std::uint32_t body = 0; body < count; ++body) {
    if (!state.body_ids.in_use(body)) continue;
    const BodyRecord& record = state.bodies[body];
    require(record.type <= BodyType::fixed && record.material < state.materials.size(), "bodies");
    parts += check_parts(state, body);
    check_motion(state, body);
  }
  require(parts == state.part_ids.count(), "bodies and parts");
  std::vector<std::uint32_t> users(state.shape_users.size());
  for (std::uint32_t part = 0; part < state.parts.size(); ++part) {
    if (state.part_ids.in_use(part)) ++users[state.parts[part].shape];
  }
  for (const auto& entry : *state.shapes) {
    for (std::size_t i = 0; entry != nullptr && i < entry->pieces.size(); ++i)
      ++users[entry->pieces[i]];
  }
  require(users == state.shape_users, "parts and shapes");
  require(is_sound(state.own_gravity, state.body_ids) &&
              is_sound(state.water_scales, state.body_ids) &&
              is_sound(state.mass_shifts, state.part_ids),
          "bodies' settings");
  check_sleep(state);
  check_hulls(state);

  std::vector<bool> is_disturbed(count);
  for (const std::uint32_t body : state.disturbed) {
    require(body < count, "edits");
    is_disturbed[body] = true;
  }
  require(rises(state.pairs, key_of), "pairs");
  check_pairs(state, state.pairs, state.contacts, is_disturbed);
  check_pairs(state, state.dormant_pairs, state.dormant_contacts, is_disturbed);
}

}  // namespace keel::save
