#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "keel/math.h"

namespace keel {

/// Vertex indices, anticlockwise seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

struct Mesh {
  std::vector<Vec3> vertices{};  ///< Metres.
  std::vector<Triangle> triangles{};
};

}  // namespace keel
