// `keel maneuver`: the four flight modes on one change of velocity.
#pragma once

#include <array>
#include <filesystem>
#include <optional>

namespace keel::cli {

/// Vectors are in the world's frame. One that is absent is the scene's.
struct ManeuverOptions {
  std::filesystem::path file{};
  std::optional<std::array<double, 3>> from{}, to{}, steer{};
  double rate = 1000;
  bool json = false;
  std::optional<std::filesystem::path> plot{};
};

void maneuver_command(const ManeuverOptions& options);

}  // namespace keel::cli
