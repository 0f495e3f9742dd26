// The pixels of a terrain or a sprite: an image or a blank, and what is painted over it.
#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/scene/pixel/scene_data.h"

namespace keel::io {
namespace {

using namespace pixel;

/// Paints the pixels of a row whose centres lie between two places.
void paint_run(Bitmap& bitmap, int row, double from, double to, MaterialIndex material) {
  const auto column = [&](double x) { return int(std::clamp(x + 0.5, 0.0, double(bitmap.width))); };
  bitmap.fill({column(from), row, column(to) - column(from), 1}, material);
}

void paint_disc(Bitmap& bitmap, const Value& disc, MaterialIndex material) {
  const auto number = [&](int i) { return double(disc.items(3)[i].as<float>()); };
  const double x = number(0), y = number(1), radius = number(2);
  if (radius <= 0) disc.refuse("a disc's radius must be positive");
  for (int row = 0; row < bitmap.height; ++row) {
    const double squared = radius * radius - (row + 0.5 - y) * (row + 0.5 - y);
    if (squared > 0)
      paint_run(bitmap, row, x - std::sqrt(squared), x + std::sqrt(squared), material);
  }
}

void paint_polygon(Bitmap& bitmap, const Value& polygon, MaterialIndex material) {
  const auto corners = polygon.as<std::vector<Vec2>>();
  if (corners.size() < 3) polygon.refuse("a polygon needs three corners or more");
  for (const Vec2 corner : corners) {
    if (length(corner) > 1e9) polygon.refuse("a polygon's corners must be within 1e9 pixels");
  }
  std::vector<double> crossings;
  for (int row = 0; row < bitmap.height; ++row) {
    const double y = row + 0.5;
    crossings.clear();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 a = corners[i], b = corners[(i + 1) % corners.size()];
      if ((a.y < y) != (b.y < y)) crossings.push_back(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i < crossings.size(); i += 2) {
      paint_run(bitmap, row, crossings[i], crossings[i + 1], material);
    }
  }
}

void paint(const Value& value, const PixelSceneData& scene, MaterialIndex usual, Bitmap& bitmap) {
  Table table(value);
  const Value *box = table.find("box"), *disc = table.find("disc"),
              *polygon = table.find("polygon");
  const Value* name = table.find("material");
  table.finish();
  if ((box != nullptr) + (disc != nullptr) + (polygon != nullptr) != 1) {
    value.refuse("each paint needs one box, disc or polygon");
  }
  const MaterialIndex material = scene.material(name, usual);
  if (disc != nullptr) paint_disc(bitmap, *disc, material);
  if (polygon != nullptr) paint_polygon(bitmap, *polygon, material);
  if (box != nullptr) {
    const auto number = [&](int i) { return box->items(4)[i].as<int>(); };
    bitmap.fill({number(0), number(1), number(2), number(3)}, material);
  }
}

}  // namespace

Picture::Picture(const Value& value, Table& table)
    : value_(value),
      image_(table.find("image")),
      size_(table.find("size")),
      material_(table.find("material")),
      palette_(table.find("palette")),
      paint_(table.list("paint")) {
  table.read("indexed", options_.indexed);
}

Bitmap Picture::read(const PixelSceneData& scene, MaterialIndex usual, MaterialIndex blank) {
  if ((image_ == nullptr) == (size_ == nullptr)) value_.refuse("give either an image or a size");
  options_.material = scene.material(material_, usual);
  Bitmap bitmap;
  if (size_ != nullptr) {
    const int width = size_->items(2)[0].as<int>(), height = size_->items(2)[1].as<int>();
    const MaterialIndex material = scene.material(material_, paint_.empty() ? blank : air);
    bitmap = size_->blame([&] { return Bitmap(width, height, material); });
  } else {
    if (palette_ != nullptr) read_palette(scene);
    const auto file = image_->as<std::filesystem::path>();
    bitmap = image_->blame([&] { return load_bitmap(file, options_); });
  }
  for (const Value& entry : paint_) paint(entry, scene, usual, bitmap);
  return bitmap;
}

/// A table by index, or a list from index 0.
void Picture::read_palette(const PixelSceneData& scene) {
  const bool is_list = std::holds_alternative<Value::List>(palette_->data);
  for (const Value& entry : is_list ? palette_->items() : palette_->entries()) {
    int index = int(options_.palette.size());
    const char* end = entry.key.data() + entry.key.size();
    if (!is_list &&
        std::from_chars(entry.key.data(), end, index) != std::from_chars_result{end, {}}) {
      index = -1;
    }
    if (index < 0 || index > 255) entry.refuse("a palette's indices are from 0 to 255");
    options_.palette[index] = scene.materials.at(entry);
  }
  if (options_.palette.empty()) palette_->refuse("palette must not be empty");
}

}  // namespace keel::io
