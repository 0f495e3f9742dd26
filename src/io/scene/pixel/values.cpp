// The values that many of a pixel scene's tables take.
#include <cmath>

#include "io/scene/pixel/scene_data.h"

namespace keel {

void pixel::convert(const io::Value& value, Vec2& into) {
  into = {value.items(2)[0].as<double>(), value.items(2)[1].as<double>()};
}

namespace io {

bool read_layers(Table& table, std::string_view key, pixel::Layers& into) {
  const Value* value = table.find(key);
  if (value == nullptr) return false;
  const auto bits = value->as<std::uint32_t>();
  if (bits > pixel::all_layers) value->must_be("sixteen bits at most");
  into = pixel::Layers(bits);
  return true;
}

double read_unbounded(Table& table, std::string_view key, double otherwise) {
  auto number = float(otherwise);
  table.read_unbounded(key, number);
  return number;
}

PixelGrid::PixelGrid(const Value* value, double most) {
  if (value == nullptr) return;
  std::uint64_t seed = 1;
  Table table(*value);
  const Value* count = table.require("count");
  table.read("spacing", spacing_);
  table.read("scatter", scatter_);
  table.read("velocity_scatter", velocity_scatter_);
  table.read("seed", seed);
  table.finish();
  convert(count->items(2)[0], columns_);
  convert(count->items(2)[1], rows_);
  const double copies = double(columns_) * double(rows_);
  if (copies < 1 || copies > most) {
    count->refuse("count must make from 1 to " + std::to_string(std::llround(most)) + " copies");
  }
  random_.seed(seed);
}

void PixelGrid::next(pixel::Vec2& position, pixel::Vec2& velocity) {
  const std::uint64_t column = index_ % columns_, row = index_ / columns_;
  ++index_;
  position += {double(column) * spacing_.x, double(row) * spacing_.y};
  const auto shake = [&](double& number, double by) {
    number += by * (double(random_() >> 11) * 0x1p-52 - 1);
  };
  shake(position.x, scatter_.x);
  shake(position.y, scatter_.y);
  shake(velocity.x, velocity_scatter_.x);
  shake(velocity.y, velocity_scatter_.y);
}

}  // namespace io
}  // namespace keel
