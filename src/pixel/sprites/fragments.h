#pragma once

#include "pixel/world_impl.h"

namespace keel::pixel {

inline constexpr int min_fragment = 12;  ///< Pixels. A smaller piece crumbles to debris.

/// What a fragment breaks from.
struct Source {
  Frame frame{};
  Vec2 corner{};  ///< Of its pixel (0, 0), in that frame.
  Motion motion{};
  Vec2 arm{};  ///< From its centre of mass to the frame's origin.
  AtomLayout layout{};
};

/// Makes some pixels a sprite that moves as they did, and returns its index; or debris, and `none`.
std::uint32_t make_fragment(WorldImpl& world, std::span<const Pixel> pixels,
                            FunctionRef<MaterialIndex(Pixel)> material, const Source& source);

}  // namespace keel::pixel
