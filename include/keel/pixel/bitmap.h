// Pictures in which each pixel is a material.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "keel/material.h"

namespace keel::pixel {

/// A place in a world's list of materials. It starts with air and the stock.
using MaterialIndex = std::uint8_t;

inline constexpr MaterialIndex air = 0, grass = 1, snow = 2, sand = 3, wood = 4, earth = 5,
                               stone = 6, concrete = 7, metal = 8, bedrock = 9;

struct StockMaterial {
  std::string_view name;
  Material material;
};

/// By index. Bedrock is unbreakable.
inline constexpr std::array<StockMaterial, 10> stock_materials{{
    {"air", {0, 0, 0, 0, 0}},
    {"grass", {200, 0.5f, 0.4f, 0, 1}},
    {"snow", {300, 0.3f, 0.2f, 0, 15}},
    {"sand", {1600, 0.7f, 0.6f, 0, 45}},
    {"wood", {600, 0.6f, 0.5f, 0.2f, 60}},
    {"earth", {1500, 0.8f, 0.7f, 0.05f, 70}},
    {"stone", {2600, 0.7f, 0.6f, 0.2f, 140}},
    {"concrete", {2400, 0.8f, 0.7f, 0.2f, 200}},
    {"metal", {7800, 0.5f, 0.4f, 0.3f, 400}},
    {"bedrock", {2900, 0.7f, 0.6f, 0.2f}},
}};

inline constexpr int max_terrain_side = 16'384;  ///< Pixels.
inline constexpr int max_sprite_side = 1'024;

/// Whole pixels, from a lower left corner.
struct Rect {
  int x = 0, y = 0, width = 0, height = 0;

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

struct Bitmap {
  int width = 0, height = 0;
  std::vector<MaterialIndex> pixels{};  ///< By rows, from the bottom.

  Bitmap() = default;
  /// Throws unless each side is from 1 to max_terrain_side.
  Bitmap(int columns, int rows, MaterialIndex material = air);

  MaterialIndex& operator()(int x, int y) { return pixels[std::size_t(y) * width + x]; }
  MaterialIndex operator()(int x, int y) const { return pixels[std::size_t(y) * width + x]; }
  bool contains(int x, int y) const { return x >= 0 && x < width && y >= 0 && y < height; }
  /// Paints the part of a rectangle that lies on the bitmap.
  void fill(const Rect& rect, MaterialIndex material);

  friend bool operator==(const Bitmap&, const Bitmap&) = default;
};

}  // namespace keel::pixel
