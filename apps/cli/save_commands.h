// `keel bake`, `keel replay` and `keel diff`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "keel/io/mesh_file.h"
#include "keel/shape.h"

namespace keel::cli {

struct BakeOptions {
  std::filesystem::path file{};
  MeshFileOptions mesh{};
  HullOptions hull{};
  std::optional<std::filesystem::path> output{};
};

void bake_command(const BakeOptions& options);

struct ReplayOptions {
  std::filesystem::path file{};
  std::optional<std::int64_t> step{};
  std::optional<double> seconds{};
  std::optional<std::filesystem::path> save{};
  bool json = false;
};

/// Returns false if this machine does not repeat the recording.
bool replay_command(const ReplayOptions& options);

struct DiffOptions {
  std::filesystem::path a{}, b{};
  bool json = false;
};

void diff_command(const DiffOptions& options);

}  // namespace keel::cli
