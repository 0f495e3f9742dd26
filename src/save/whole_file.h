#pragma once

#include <filesystem>

#include "keel/files.h"

namespace keel::save {

/// Calls `read` with a file's bytes, and puts the file's name before any fault that it finds.
template <class Read>
auto from_file(const std::filesystem::path& file, const Read& read) {
  const std::string bytes = read_file(file);
  return blaming(file, [&] { return read(bytes); });
}

inline void to_file(const std::filesystem::path& file, std::string_view bytes) {
  OutputFile output(file);
  output.write(bytes);
  output.commit();
}

}  // namespace keel::save
