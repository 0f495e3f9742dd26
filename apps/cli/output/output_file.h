#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace keel::cli {

/// A file that is written whole or not at all: the text goes to NAME.partial, which commit()
/// renames. Open it before long work, so that a bad path is refused at once. Throws Error.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();

 private:
  void check(const std::ios& stream) const;

  std::filesystem::path path_;     ///< As the user gave it.
  std::filesystem::path target_;   ///< With links followed.
  std::filesystem::path partial_;  ///< Empty for a pipe or a device, which is written directly.
  std::ofstream stream_;
};

}  // namespace keel::cli
