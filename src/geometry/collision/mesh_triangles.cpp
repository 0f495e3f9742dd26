// A mesh as a tree over clusters of four triangles.
#include "geometry/collision/triangles.h"

namespace keel {
namespace {

class MeshTriangles final : public Triangles {
 public:
  MeshTriangles(const std::vector<Vec3>& vertices, std::vector<Triangle> triangles)
      : vertices_(vertices) {
    std::erase_if(triangles, [&](const Triangle& t) { return !has_area(facet(t)); });
    std::vector<Aabb> boxes(triangles.size()), clusters((triangles.size() + 3) / 4, no_bounds);
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = bounds_of(facet(triangles[i]));
    triangles_.reserve(triangles.size());
    for (const std::uint32_t i : BoxHierarchy::clustered(boxes)) {
      Aabb& around = clusters[triangles_.size() / 4];
      around = joined(around, boxes[i]);
      bounds_ = joined(bounds_, boxes[i]);
      triangles_.push_back(triangles[i]);
    }
    tree_ = BoxHierarchy(clusters);
  }

  Aabb bounds() const override { return bounds_; }

  void find(const Aabb& box, FunctionRef<void(const Facet&)> visit) const override {
    tree_.find(box, [&](std::uint32_t i) {
      for (const Triangle& t : cluster(i)) {
        if (const Facet corners = facet(t); meet(box, bounds_of(corners))) visit(corners);
      }
    });
  }

  void sweep(const Aabb& box, const Vec3& travel, float max_fraction,
             FunctionRef<float(const Facet&)> visit) const override {
    tree_.sweep(box, travel, max_fraction, [&](std::uint32_t i) {
      for (const Triangle& t : cluster(i)) max_fraction = visit(facet(t));
      return max_fraction;
    });
  }

 private:
  Facet facet(const Triangle& t) const {
    return {vertices_[t[0]], vertices_[t[1]], vertices_[t[2]]};
  }

  std::span<const Triangle> cluster(std::size_t i) const {
    return {&triangles_[4 * i], math::min<std::size_t>(4, triangles_.size() - 4 * i)};
  }

  std::span<const Vec3> vertices_;
  std::vector<Triangle> triangles_;
  BoxHierarchy tree_;
  Aabb bounds_ = no_bounds;
};

}  // namespace

std::unique_ptr<Triangles> mesh_triangles(const std::vector<Vec3>& vertices,
                                          const std::vector<Triangle>& triangles) {
  return std::make_unique<MeshTriangles>(vertices, triangles);
}

}  // namespace keel
