#pragma once

#include <filesystem>

#include "keel/mesh.h"

namespace keel {

/// The axis that points up in a file.
enum class UpAxis { y, z, minus_z };

struct MeshFileOptions {
  UpAxis up = UpAxis::y;  ///< UpAxis::z takes (x, y, z) to (y, z, x).
  double scale = 1;       ///< Metres in one of the file's units.
};

/// Reads STL, OBJ, glTF or PLY, with all its parts in one mesh, +Y up.
/// Throws Error, naming the file and the cause.
Mesh load_mesh(const std::filesystem::path& file, const MeshFileOptions& options = {});

}  // namespace keel
