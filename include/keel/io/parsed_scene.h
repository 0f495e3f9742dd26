// A scene file that has been parsed, for a program that takes either kind.
#pragma once

#include <filesystem>
#include <memory>

namespace keel {
namespace io {
struct Value;
}

class ParsedScene {
 public:
  /// Throws Error, naming the file, the line and the cause, unless it is sound TOML.
  explicit ParsedScene(const std::filesystem::path& file);

  /// Whether it has a [terrain], and so is for PixelScene and not Scene.
  bool is_pixel() const;

 private:
  friend class Scene;
  friend class PixelScene;
  std::shared_ptr<const io::Value> root_;
};

}  // namespace keel
