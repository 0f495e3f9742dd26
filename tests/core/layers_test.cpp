// Holds the layers that docs/architecture.md describes.
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <regex>

#include "support/testing.h"

namespace keel {
namespace {

namespace fs = std::filesystem;

const std::map<std::string, int> levels = {
    {"core", 0},   {"timing", 1}, {"geometry", 1}, {"water", 2}, {"dynamics", 2}, {"rail", 2},
    {"flight", 2}, {"pixel", 2},  {"damage", 2},   {"world", 3}, {"save", 4},     {"io", 5}};

/// The folder that each public header belongs to; the rest are core's.
const std::map<std::string, std::string> public_headers = {{"keel/clock.h", "timing"},
                                                           {"keel/shape.h", "geometry"},
                                                           {"keel/hydrostatics.h", "geometry"},
                                                           {"keel/cutting.h", "geometry"},
                                                           {"keel/damage.h", "damage"},
                                                           {"keel/breaking.h", "world"},
                                                           {"keel/sea.h", "water"},
                                                           {"keel/waves.h", "water"},
                                                           {"keel/coast.h", "water"},
                                                           {"keel/water.h", "water"},
                                                           {"keel/boat.h", "water"},
                                                           {"keel/fittings.h", "water"},
                                                           {"keel/wind.h", "water"},
                                                           {"keel/flooding.h", "water"},
                                                           {"keel/compartment.h", "water"},
                                                           {"keel/flight.h", "flight"},
                                                           {"keel/thrusters.h", "flight"},
                                                           {"keel/body.h", "world"},
                                                           {"keel/world.h", "world"},
                                                           {"keel/events.h", "world"},
                                                           {"keel/save.h", "save"},
                                                           {"keel/replay.h", "save"},
                                                           {"keel/updates.h", "save"},
                                                           {"keel/rail.h", "rail"},
                                                           {"keel/rail_path.h", "rail"},
                                                           {"keel/rate_controller.h", "timing"},
                                                           {"keel/rescale.h", "timing"},
                                                           {"keel/timers.h", "timing"},
                                                           {"keel/interpolation.h", "timing"}};

std::string folder_of(const std::string& header) {
  if (public_headers.contains(header)) return public_headers.at(header);
  if (header.starts_with("keel/pixel/")) return "pixel";
  if (header.starts_with("keel/")) return header.starts_with("keel/io/") ? "io" : "core";
  return header.substr(0, header.find('/'));
}

/// Calls `visit` with each file under `root`, relative to it, and each of our headers that it
/// includes.
template <class Visit>
void for_each_include(const fs::path& root, const Visit& visit) {
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(KEEL_SOURCE_DIR / root)) {
    if (!entry.is_regular_file()) continue;
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("#include \"")) continue;
      visit(fs::relative(entry.path(), KEEL_SOURCE_DIR / root).generic_string(),
            line.substr(10, line.find('"', 10) - 10));
      ++count;
    }
  }
  EXPECT_GT(count, 0) << root;
}

TEST(Layers, AFolderIncludesOnlyFromItselfAndThoseBelow) {
  for (const char* root : {"src", "include"}) {
    for_each_include(root, [](const std::string& file, const std::string& header) {
      const std::string from = folder_of(file), to = folder_of(header);
      EXPECT_TRUE(from == to || levels.at(from) > levels.at(to)) << file << " includes " << header;
    });
  }
}

TEST(Layers, ProgramsAndPublicHeadersUseOnlyPublicHeaders) {
  for (const char* root : {"apps", "include"}) {
    for_each_include(root, [](const std::string& file, const std::string& header) {
      EXPECT_TRUE(header.starts_with("keel/") || !levels.contains(folder_of(header)))
          << file << " includes " << header;
    });
  }
}

TEST(Layers, NoTwoHeadersDefineATypeOfOneName) {
  // The linker would silently merge their functions, and those of any vector of them.
  const std::regex definition(R"((?:struct|class|enum class|enum) (\w+)(?: : [^{]*)? \{.*)");
  std::map<std::string, fs::path> homes;
  for (const char* root : {"include", "src"}) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(KEEL_SOURCE_DIR) / root)) {
      if (entry.path().extension() != ".h") continue;
      std::ifstream file(entry.path());
      std::string space;
      std::smatch match;
      for (std::string line; std::getline(file, line);) {
        if (line.starts_with("namespace ") && line.ends_with('{')) space = line;
        if (line.starts_with(' ') || !std::regex_match(line, match, definition)) continue;
        const auto [home, is_new] = homes.emplace(space + match.str(1), entry.path());
        EXPECT_TRUE(is_new) << match.str(1) << " is in " << home->second << " and " << entry.path();
      }
    }
  }
  EXPECT_GT(homes.size(), 100u);
}

}  // namespace
}  // namespace keel
