#include "io/scene/grid.h"

#include "io/toml/table.h"

namespace keel::io {

Grid::Grid(const Value& value) {
  std::uint64_t seed = 1;
  Table table(value);
  const Value* count = table.require("count");
  if (const Value* spacing = table.require("spacing")) spacing_ = spacing->as<DVec3>();
  table.read("scatter", scatter_);
  table.read_angle("heading_scatter", heading_scatter_);
  table.read("seed", seed);
  table.finish();
  convert(*count, count_);
  if (size() == 0) count->refuse("count must be 1 or more along each axis");
  random_.seed(seed);
}

double Grid::size() const {
  return static_cast<double>(count_.x) * static_cast<double>(count_.y) *
         static_cast<double>(count_.z);
}

BodyDef Grid::next(BodyDef first) {
  std::uint64_t rest = index_++;
  for (const int axis : {0, 2, 1}) {
    const auto cell = static_cast<double>(rest % count_[axis]);
    first.position[axis] += cell * spacing_[axis] + draw() * scatter_[axis];
    rest /= count_[axis];
  }
  // The motion turns with the body, so that a ship under way still goes bow first.
  const Quat turn = rotation_about({0, 1, 0}, draw() * heading_scatter_);
  first.rotation = turn * first.rotation;
  first.velocity = rotate(Quaternion<double>{turn.x, turn.y, turn.z, turn.w}, first.velocity);
  first.spin = rotate(turn, first.spin);
  return first;
}

double Grid::draw() { return static_cast<double>(random_() >> 11) * 0x1p-52 - 1; }

}  // namespace keel::io
