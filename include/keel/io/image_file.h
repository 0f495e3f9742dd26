// PNG files, to and from the bitmaps of a pixel world.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>

#include "keel/pixel/world.h"

namespace keel {

/// A pixel with alpha 0 is always air.
struct ImageOptions {
  pixel::MaterialIndex material = pixel::stone;  ///< Of every other pixel, if there is no palette.
  /// For a palette image: the material of each index that it uses.
  std::map<int, pixel::MaterialIndex> palette{};
  /// In place of `palette`: each index is that of its material, as in what save_bitmap writes.
  bool indexed = false;
};

/// Throws Error, naming the file and the cause.
pixel::Bitmap load_bitmap(const std::filesystem::path& file, const ImageOptions& options = {});

/// Red, green, blue and alpha, in the pictures that Keel writes.
std::array<std::uint8_t, 4> color_of(pixel::MaterialIndex material);

/// The bytes of a palette PNG whose indices are the materials. Air is transparent.
std::string encode_png(const pixel::Bitmap& bitmap);
void save_bitmap(const std::filesystem::path& file, const pixel::Bitmap& bitmap);

/// The terrain with the sprites and particles drawn over it.
pixel::Bitmap picture_of(const pixel::World& world);

}  // namespace keel
