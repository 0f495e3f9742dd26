#include "keel/io/parsed_scene.h"

#include "core/float_mode.h"
#include "io/toml/table.h"

namespace keel {

ParsedScene::ParsedScene(const std::filesystem::path& file) {
  const FloatMode mode;
  root_ = std::make_shared<io::Value>(io::parse_toml(file));
}

bool ParsedScene::is_pixel() const { return io::Table(*root_).find("terrain") != nullptr; }

}  // namespace keel
