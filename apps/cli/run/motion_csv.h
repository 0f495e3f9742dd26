#pragma once

#include <span>
#include <string>
#include <vector>

#include "keel/io/scene.h"
#include "output/output_file.h"

namespace keel::cli {

/// Streams a header, and then a row for each body at each moment recorded.
class MotionCsv {
 public:
  MotionCsv(std::span<const SceneBody> bodies, OutputFile& file);

  void record(const World& world);

 private:
  std::vector<SceneBody> bodies_;  ///< Their names are already CSV fields.
  OutputFile& file_;
  std::string rows_;
};

}  // namespace keel::cli
