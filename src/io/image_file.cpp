#include "keel/io/image_file.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "io/png.h"

namespace keel {
namespace {

using io::Png;
using pixel::Bitmap;

using Color = std::array<std::uint8_t, 4>;

constexpr std::array<Color, 256> material_colors() {
  std::array<Color, 256> colors{{{0, 0, 0, 0},
                                 {88, 160, 64, 255},
                                 {214, 228, 240, 255},
                                 {219, 192, 122, 255},
                                 {186, 124, 56, 255},
                                 {112, 78, 54, 255},
                                 {128, 128, 134, 255},
                                 {172, 168, 156, 255},
                                 {74, 118, 168, 255},
                                 {52, 48, 60, 255}}};
  for (std::size_t i = pixel::stock_materials.size(); i < colors.size(); ++i) {
    const auto shade = [&](int stride) { return std::uint8_t(48 + i * stride % 176); };
    colors[i] = {shade(67), shade(109), shade(151), 255};
  }
  return colors;
}

// A negative stride has libpng put the top row last, as a Bitmap does.

void read_alpha(Png& png, pixel::MaterialIndex material, Bitmap& bitmap) {
  png.format = PNG_FORMAT_GA;
  std::vector<std::uint8_t> pairs(2 * bitmap.pixels.size());
  png.require(png_image_finish_read(&png, nullptr, pairs.data(), -2 * bitmap.width, nullptr));
  for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
    bitmap.pixels[i] = pairs[2 * i + 1] == 0 ? pixel::air : material;
  }
}

void read_indices(Png& png, const ImageOptions& options, Bitmap& bitmap) {
  if ((png.format & PNG_FORMAT_FLAG_COLORMAP) == 0) throw Error("it has no palette to map");
  png.format = PNG_FORMAT_RGBA_COLORMAP;
  std::array<Color, 256> colors{};
  png.require(
      png_image_finish_read(&png, nullptr, bitmap.pixels.data(), -bitmap.width, colors.data()));
  std::array<int, 256> materials;
  for (int index = 0; index < 256; ++index) {
    const auto listed = options.palette.find(index);
    materials[index] = colors[index][3] == 0             ? pixel::air
                       : listed != options.palette.end() ? listed->second
                       : options.indexed                 ? index
                                                         : -1;
  }
  for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
    const int index = bitmap.pixels[i];
    if (materials[index] < 0) {
      throw Error("palette index " + std::to_string(index) + " has no material; it is at column " +
                  std::to_string(i % bitmap.width) + ", row " +
                  std::to_string(bitmap.height - 1 - i / bitmap.width) + " from the top");
    }
    bitmap.pixels[i] = pixel::MaterialIndex(materials[index]);
  }
}

}  // namespace

std::vector<char> io::read_png_bytes(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw Error(error.message());
  if (size == 0 || size > 4'000'000'000)
    throw Error(size == 0 ? "it is empty" : "it is larger than 4 GB");
  std::vector<char> bytes(size);
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw Error(std::generic_category().message(errno));
  }
  return bytes;
}

Bitmap load_bitmap(const std::filesystem::path& file, const ImageOptions& options) try {
  const std::vector<char> bytes = io::read_png_bytes(file);
  Png png;
  png.require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  Bitmap bitmap(int(png.width), int(png.height));
  if (options.indexed || !options.palette.empty()) {
    read_indices(png, options, bitmap);
  } else {
    read_alpha(png, options.material, bitmap);
  }
  return bitmap;
} catch (const Error& error) {
  throw Error("cannot read " + file.string() + ": " + error.what());
}

std::array<std::uint8_t, 4> color_of(pixel::MaterialIndex material) {
  static constexpr std::array<Color, 256> colors = material_colors();
  return colors[material];
}

std::string encode_png(const Bitmap& bitmap) {
  if (bitmap.width < 1 || bitmap.height < 1 ||
      bitmap.pixels.size() != std::size_t(bitmap.width) * bitmap.height) {
    throw Error("the bitmap is empty, or its pixels do not number its width times its height");
  }
  Png png;
  png.width = bitmap.width;
  png.height = bitmap.height;
  png.format = PNG_FORMAT_RGBA_COLORMAP;
  png.colormap_entries = 256;
  return png.encode(bitmap.pixels.data(), -bitmap.width, material_colors().data());
}

void save_bitmap(const std::filesystem::path& file, const Bitmap& bitmap) {
  const std::string bytes = encode_png(bitmap);
  if (!std::ofstream(file, std::ios::binary).write(bytes.data(), std::ssize(bytes)).flush()) {
    throw Error("cannot write " + file.string() + ": " + std::generic_category().message(errno));
  }
}

}  // namespace keel
