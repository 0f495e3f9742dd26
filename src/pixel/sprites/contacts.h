// Finds where atoms touch, and where they first hit on their way.
#pragma once

#include <optional>

#include "pixel/world_impl.h"

namespace keel::pixel {

/// Whether their layers and owners let two bodies meet.
bool may_meet(const State& state, std::uint32_t a, std::uint32_t b);

inline bool may_meet_any(const WorldImpl& world, std::uint32_t body) {
  const Sprite& sprite = world.state.sprites[body];
  return sprite.layers != 0 && (sprite.mask & world.ground.grid.layers()) != 0;
}

/// Whether one started inside the other, and they have not yet parted.
inline bool is_ignored(const State& state, std::uint32_t a, std::uint32_t b) {
  return std::ranges::binary_search(state.overlapping, pair_key(a, b));
}

/// Lists the other bodies that may meet this one on a passage, in order.
void find_near(const WorldImpl& world, std::uint32_t body, const Passage& passage,
               std::vector<std::uint32_t>& near);

/// Whether an atom of either is inside the other.
bool overlap(const WorldImpl& world, std::uint32_t a, std::uint32_t b);

/// These two append a contact for each surface within a pixel or two of an atom.
void touch_terrain(const WorldImpl& world, std::uint32_t body, std::vector<Contact>& contacts);
/// With `b` at `frame_b`.
void touch_bodies(const WorldImpl& world, std::uint32_t a, std::uint32_t b, const Frame& frame_b,
                  std::vector<Contact>& contacts);
/// Of the contacts from `first` on, drops those too far apart to pass on a blow.
inline void keep_closed(std::vector<Contact>& contacts, std::size_t first) {
  const auto is_apart = [](const Contact& contact) { return contact.gap > 0.1; };
  contacts.erase(std::remove_if(contacts.begin() + first, contacts.end(), is_apart),
                 contacts.end());
}

/// Moves each atom of a body in a straight line to where it is with the body at `to`. If any meets
/// terrain, returns the share of the way at which to stop, a little short of the first. Appends
/// the atoms that hit within one pixel's move of that, with no arms yet.
std::optional<double> sweep_terrain(const WorldImpl& world, std::uint32_t body, const Frame& to,
                                    std::vector<Contact>* strikes);

/// The same for two bodies, each on its segment from one time to another.
std::optional<double> sweep_bodies(const WorldImpl& world, std::uint32_t a, std::uint32_t b,
                                   double from, double to, std::vector<Contact>& strikes);

/// Sets a contact's arms and normal for where its bodies are now. With `smooth`, the normal is
/// that of the slope around its pixel.
void locate(const WorldImpl& world, Contact& contact, bool smooth);

MaterialIndex material_hit(const WorldImpl& world, const Contact& contact);
ContactMaterial material_of(const WorldImpl& world, const Contact& contact, double closing);

/// Whether an atom going at this velocity may dig. Weight alone must not, or whatever broke one
/// layer would fall through it fast enough to break the next.
inline bool may_dig(Vec2 velocity, Vec2 gravity) {
  const double squared = dot(velocity, velocity), pull = norm(gravity);
  const bool falls = dot(velocity, gravity) > 0.5 * pull * std::sqrt(squared);
  return squared > 0 && !(falls && squared < 3 * pull);  // The speed from a fall of 1.5 pixels.
}

/// Gives `Travel::contacts` their impulses, along with `Travel::supports`. Returns whether anything
/// bounced, and did not merely dig.
bool resolve_hit(WorldImpl& world, bool is_repeat);

}  // namespace keel::pixel
