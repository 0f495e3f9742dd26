#pragma once

#include <string>

#include "keel/io/scene.h"
#include "support/temp_folder.h"
#include "support/testing.h"

namespace keel {

/// Two lines. Keys that follow belong to the body.
inline const std::string cube = "[[body]]\nshape = { box = [1, 1, 1] }\n";

class SceneFile : public testing::Test {
 protected:
  Scene load(const std::string& text, const SceneOptions& options = {}) const {
    return Scene(folder.write("scene.toml", text), options);
  }

  /// The error's message, from the line number on.
  std::string refusal(const std::string& text) const {
    try {
      load(text);
    } catch (const Error& error) {
      const std::string message = error.what(), file = (folder / "scene.toml:").string();
      return message.starts_with(file) ? message.substr(file.size()) : "no file in: " + message;
    }
    return "loaded";
  }

  /// A tetrahedron of volume size³ / 6.
  void write_mesh(const std::filesystem::path& name, int size = 1) const {
    const std::string s = std::to_string(size);
    folder.write(name, "v 0 0 0\nv " + s + " 0 0\nv 0 " + s + " 0\nv 0 0 " + s +
                           "\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  }

  TempFolder folder;
};

inline void run(Scene& scene, std::int64_t steps) {
  for (std::int64_t i = 0; i < steps; ++i) scene.step();
}

}  // namespace keel
