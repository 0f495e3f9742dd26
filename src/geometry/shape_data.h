#pragma once

#include <memory>
#include <utility>

#include "geometry/collision/collider.h"
#include "geometry/cutting/cutting.h"

namespace keel {

struct Shape::Data {
  Data(Source from, const SolidProperties& properties, Mesh surface,
       std::vector<std::string> mended = {})
      : source(std::move(from)),
        solid(properties),
        hull(std::move(surface)),
        repairs(std::move(mended)) {}

  Source source;
  SolidProperties solid;
  Mesh hull;
  std::vector<std::string> repairs;
  LazyCollider pieces, triangles;
  std::optional<Cutting> cutting;
};

struct ShapeAccess {
  using Data = Shape::Data;

  static const Data& data(const Shape& shape) { return *shape.data_; }
  static Shape shape(std::shared_ptr<const Data> data) { return Shape(std::move(data)); }
};

}  // namespace keel
