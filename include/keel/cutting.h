// Cuts a solid into parts, and finds the face that two solids share. It needs no world.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "keel/math.h"
#include "keel/shape.h"

namespace keel {

inline constexpr std::size_t max_cut_parts = 1000;

/// The same solid, cut square to its axes into parts of equal volume. A body that is given it has
/// a part for each, and floats and collides as the whole shape until it breaks.
Shape cut(const Shape& shape, std::size_t parts);

/// Each in the frame of the whole. None if the shape is not cut.
std::span<const Shape> parts_of(const Shape& shape);

/// Where two parts meet, as the rectangle with the same centre and second moments.
struct Seam {
  Vec3 center{};
  Vec3 u{}, v{};   ///< From the centre to the middles of two sides.
  float area = 0;  ///< m².
};

/// A square seam.
Seam seam_at(const Vec3& center, const Vec3& normal, float area);

/// The face that two solids share, or the section through which they overlap, in the first one's
/// frame. `position` and `rotation` place the second in that frame. A gap of up to 1% of the
/// thinner one counts as touching; an edge or a corner does not.
std::optional<Seam> find_seam(const Shape& first, const Shape& second, const Vec3& position,
                              const Quat& rotation);

}  // namespace keel
