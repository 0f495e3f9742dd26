// `keel run`: simulates a scene without a window.
#pragma once

#include <filesystem>
#include <optional>

#include "keel/files.h"
#include "keel/io/scene.h"

namespace keel::cli {

struct RunOptions {
  std::filesystem::path file{};
  SceneOptions scene{};
  bool json = false;
  std::optional<std::filesystem::path> csv{};
  std::optional<std::filesystem::path> plot{};
  std::optional<std::filesystem::path> picture{};
  std::optional<std::filesystem::path> save{}, load{}, record{};
};

/// Each is null unless it was asked for.
struct RunFiles {
  std::unique_ptr<OutputFile> csv, plot, picture, save, record;
};

void run_command(const RunOptions& options);

}  // namespace keel::cli
