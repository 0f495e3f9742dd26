// Shallows, shelter, and places that the sea keeps out of. docs/coast.md describes them.
#pragma once

#include <cstdint>
#include <vector>

#include "keel/math.h"
#include "keel/shape.h"

namespace keel {

/// Values at a grid of points, bilinear between them. Beyond its edges it keeps their values.
struct SeaMap {
  DVec3 corner{};     ///< The first point. Its y does not count.
  float spacing = 1;  ///< m.
  std::uint32_t columns = 0;
  std::vector<float> values{};  ///< Row by row: a row runs along +X. Empty is no map.

  std::uint32_t rows() const { return columns > 0 ? std::uint32_t(values.size() / columns) : 0; }
};

struct Coast {
  SeaMap depth{};    ///< Of the water, m. Zero or less is land.
  SeaMap shelter{};  ///< From 0 in the open to 1 in a flat calm.
};

/// The ground that a map of depth describes, for a static body at `position`.
struct Seabed {
  HeightField shape{};
  DVec3 position{};
};
Seabed seabed_of(const SeaMap& depth);

/// An upright box with no water in it. One that reaches the calm surface is open to the sky.
struct DryRegion {
  DVec3 position{};  ///< Of its centre.
  Vec3 size{1, 1, 1};
  float heading = 0;  ///< Its turn about +Y.
};

}  // namespace keel
