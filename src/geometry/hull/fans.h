#pragma once

#include <numeric>
#include <span>

#include "geometry/surface.h"

namespace keel {

/// The triangles round each vertex.
class Fans {
 public:
  explicit Fans(const Surface& surface)
      : starts_(surface.vertices.size() + 1), triangles_(3 * surface.triangles.size()) {
    for (const Triangle& t : surface.triangles) {
      for (const std::uint32_t vertex : t) ++starts_[vertex];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t i = 0; i < surface.triangles.size(); ++i) {
      for (const std::uint32_t vertex : surface.triangles[i]) triangles_[--starts_[vertex]] = i;
    }
  }

  std::span<const std::uint32_t> operator[](std::uint32_t vertex) const {
    return {triangles_.data() + starts_[vertex], triangles_.data() + starts_[vertex + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> triangles_;
};

}  // namespace keel
