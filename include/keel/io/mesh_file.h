#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "keel/mesh.h"

namespace keel {

/// The axis that points up in a file.
enum class UpAxis { y, z, minus_z };

/// Turns a point in a file's axes into Keel's, where +Y is up. Each is a rotation: UpAxis::z takes
/// (x, y, z) to (y, z, x), and UpAxis::minus_z takes it to (-y, -z, x).
DVec3 from_file_axes(const DVec3& point, UpAxis up);

/// The inverse of from_file_axes.
DVec3 to_file_axes(const DVec3& point, UpAxis up);

struct MeshFileOptions {
  UpAxis up = UpAxis::y;
  double scale = 1;  ///< Metres in one of the file's units.
};

inline constexpr std::uintmax_t max_mesh_file_bytes = 512'000'000;
inline constexpr std::size_t max_mesh_file_triangles = 5'000'000;

/// Reads STL, OBJ, glTF, GLB or PLY, with all its parts in one mesh, +Y up.
/// Throws Error, naming the file and the cause.
Mesh load_mesh(const std::filesystem::path& file, const MeshFileOptions& options = {});

}  // namespace keel
