// For games with an authoritative server: parts of one world's state, to lay over another's.
//
// An update is checksummed and compressed, and is for a peer with the same version of Keel. One
// that cannot be applied throws Error and changes nothing.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "keel/pixel/world.h"
#include "keel/world.h"

namespace keel {

enum class Detail {
  motion,  ///< Pose and velocity alone, which a client ignores if it lacks the body.
  state,   ///< All of each body, but a convex or a mesh only by its hash: the client must have it.
  shapes   ///< All of each body, and its shapes in full.
};

template <class IdType>
struct Applied {
  Time time{};                   ///< The server's, when it made the update.
  std::vector<IdType> added{};   ///< That the client did not have.
  std::vector<IdType> ousted{};  ///< That it had, and whose places the server has given to others.
};

/// With their parts, damage, flooding, fittings, flight and rail state, and the joints among them.
std::string export_bodies(const World& world, std::span<const BodyId> bodies,
                          Detail detail = Detail::shapes);
/// Adds or overwrites each body, under the server's ids.
Applied<BodyId> apply_bodies(World& world, std::string_view update);

/// With their holes and all that is attached to them. Only `Detail::motion` leaves out bitmaps.
std::string export_sprites(const pixel::World& world, std::span<const pixel::SpriteId> sprites,
                           Detail detail = Detail::shapes);
Applied<pixel::SpriteId> apply_sprites(pixel::World& world, std::string_view update);

/// The pixels in some rectangles, such as those from `take_changes`.
std::string export_terrain(const pixel::World& world, std::span<const pixel::Rect> rects);
/// The terrains must be of one size. It makes no debris and drops no islands.
void apply_terrain(pixel::World& world, std::string_view update);

}  // namespace keel
