#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "keel/files.h"

namespace keel {

/// A new, empty folder that is removed with all it holds. Its name has a space, as users' do.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Makes a file, and the folders on the way to it. Returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace keel
