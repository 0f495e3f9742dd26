// `keel hull`: the hydrostatics of a mesh file.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "keel/io/mesh_file.h"

namespace keel::cli {

/// Positions are in the file's own axes, after scaling. One of waterline and mass is given.
struct HullCommandOptions {
  std::filesystem::path file{};
  MeshFileOptions mesh{};
  double density = 1025;
  std::optional<double> waterline{};
  std::optional<double> mass{};
  std::optional<std::array<double, 3>> center_of_mass{};
  std::vector<double> heels_deg{};
  bool json = false;
  std::optional<std::filesystem::path> plot{};
};

void hull_command(const HullCommandOptions& options);

}  // namespace keel::cli
