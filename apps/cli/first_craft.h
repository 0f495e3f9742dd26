// What `keel maneuver` and `keel thrusters` both start with.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "keel/files.h"
#include "keel/io/scene.h"

namespace keel::cli {

struct FirstCraft {
  std::optional<OutputFile> plot;
  Scene scene;
  BodyId body{};
  std::string name{};

  FirstCraft(const std::filesystem::path& file,
             const std::optional<std::filesystem::path>& plot_file)
      : scene(file, {.threads = 1}) {
    for (const SceneBody& each : scene.bodies()) {
      if (!scene.world().has_craft(each.id)) continue;
      body = each.id;
      name = each.name.empty() ? "the first craft" : each.name;
      break;
    }
    if (!body)
      throw Error(file.string() + " has no craft: no body has [body.flight] or [[body.thruster]]");
    std::error_code missing;
    if (plot_file && std::filesystem::equivalent(*plot_file, file, missing))
      throw Error("--plot would overwrite the scene, " + file.string());
    if (plot_file) plot.emplace(*plot_file);
  }
};

}  // namespace keel::cli
