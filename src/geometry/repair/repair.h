#pragma once

#include <string>

#include "geometry/surface.h"

namespace keel {

struct RepairedMesh {
  Surface surface{};  ///< Closed, facing outward, and nowhere overlapping.
  std::vector<std::string> repairs{};
};

/// The solid that an artist's mesh stands for, +Y up. It keeps the mesh's own triangles wherever
/// mending them is enough. Throws Error if the mesh is invalid or has no volume.
RepairedMesh repair(const Mesh& mesh);

}  // namespace keel
