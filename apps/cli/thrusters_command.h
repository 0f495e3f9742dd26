// `keel thrusters`: what a craft's layout can do, and what it cannot.
#pragma once

#include <filesystem>
#include <optional>

namespace keel::cli {

struct ThrustersOptions {
  std::filesystem::path file{};
  bool json = false;
  std::optional<std::filesystem::path> plot{};
};

void thrusters_command(const ThrustersOptions& options);

}  // namespace keel::cli
