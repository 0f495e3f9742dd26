// `keel run`: simulates a scene without a window.
#pragma once

#include <filesystem>
#include <optional>

#include "keel/io/scene.h"

namespace keel::cli {

struct RunOptions {
  std::filesystem::path file{};
  SceneOptions scene{};
  bool json = false;
  std::optional<std::filesystem::path> csv{};
  std::optional<std::filesystem::path> plot{};
  std::optional<std::filesystem::path> picture{};
};

void run_command(const RunOptions& options);

}  // namespace keel::cli
