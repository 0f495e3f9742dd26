// Whole files, read and written safely. Each function throws Error, naming the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "keel/error.h"

namespace keel {

std::string read_file(const std::filesystem::path& file, std::uintmax_t max_megabytes = 4000);

/// Calls `work`, and puts the file's name before any Error that it throws.
template <class Work>
auto blaming(const std::filesystem::path& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(file.string() + ": " + error.what());
  }
}

/// A file that is written whole or not at all: the bytes go to NAME.partial, which commit()
/// renames. Open it before long work, so that a bad path is refused at once.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void check(const std::ios& stream) const;

  std::filesystem::path path_;     ///< As the user gave it.
  std::filesystem::path target_;   ///< With links followed.
  std::filesystem::path partial_;  ///< Empty for a pipe or a device, which is written directly.
  std::ofstream stream_;
};

}  // namespace keel
