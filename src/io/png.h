// libpng's simplified interface, which keeps its own errors and needs no longjmp of ours.
#pragma once

#include <png.h>

#include <filesystem>
#include <string>
#include <vector>

#include "keel/error.h"

namespace keel::io {

struct Png : png_image {
  Png() : png_image{} { version = PNG_IMAGE_VERSION; }
  Png(const Png&) = delete;
  Png& operator=(const Png&) = delete;
  ~Png() { png_image_free(this); }

  void require(int success) const {
    if (success == 0) throw Error(std::string("not a sound PNG image (") + message + ")");
  }

  /// The bytes of a file, once the size and the format are set.
  std::string encode(const void* pixels, int stride, const void* palette) {
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(*this);
    std::string bytes(size, '\0');
    require(png_image_write_to_memory(this, bytes.data(), &size, 0, pixels, stride, palette));
    bytes.resize(size);
    return bytes;
  }
};

/// Its Error gives the cause, and not the file.
std::vector<char> read_png_bytes(const std::filesystem::path& file);

}  // namespace keel::io
