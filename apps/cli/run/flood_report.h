// What the outputs tell of flooding.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "keel/io/scene.h"

namespace keel::cli {

/// When each ship was first holed, capsized and sank.
struct FloodLog {
  struct Times {
    std::optional<double> holed{}, capsized{}, sunk{};
  };
  std::map<BodyId, Times> ships{};

  /// After each step.
  void note_events(const World& world);
};

/// Adds to a body's entry, if it has compartments.
void add_flood(const World& world, BodyId body, const FloodLog& log, nlohmann::ordered_json& json);

/// A line for each of the first few ships that have taken water or harm.
std::string flood_lines(const Scene& scene, const FloodLog& log);

}  // namespace keel::cli
