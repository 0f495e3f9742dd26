// A mesh as a tree over clusters of four triangles.
#include "geometry/collision/facets.h"

namespace keel {
namespace {

template <class Index>
class MeshTriangles final : public Triangles {
 public:
  MeshTriangles(const std::vector<Vec3>& vertices, std::vector<Triangle> triangles)
      : vertices_(vertices) {
    const auto facet = [&](const Triangle& t) {
      return Facet{vertices[t[0]], vertices[t[1]], vertices[t[2]]};
    };
    std::erase_if(triangles, [&](const Triangle& t) { return !has_area(facet(t)); });
    std::vector<Aabb> boxes(triangles.size()), clusters((triangles.size() + 3) / 4, no_bounds);
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = bounds_of(facet(triangles[i]));
    triangles_.reserve(4 * clusters.size());
    for (const std::uint32_t i : BoxHierarchy::clustered(boxes, 4)) {
      Aabb& around = clusters[triangles_.size() / 4];
      around = joined(around, boxes[i]);
      bounds_ = joined(bounds_, boxes[i]);
      const auto [a, b, c] = triangles[i];
      triangles_.push_back({static_cast<Index>(a), static_cast<Index>(b), static_cast<Index>(c)});
    }
    count_ = triangles_.size();
    while (triangles_.size() % 4 != 0) triangles_.push_back(triangles_.back());
    tree_ = BoxHierarchy(clusters);
  }

  void find(const Aabb& box, FunctionRef<void(const Facets&)> visit) const override {
    tree_.find(box, [&](std::uint32_t i) { visit(cluster(i)); });
  }

  void sweep(std::span<BoxSweep> sweeps, SweepVisitor<const Facets&> visit,
             Simd simd) const override {
    tree_.sweep(
        sweeps, [&](std::size_t sweep, std::uint32_t i) { return visit(sweep, cluster(i)); }, simd);
  }

 private:
  KEEL_INLINE Facets cluster(std::size_t i) const {
    const auto* t = &triangles_[4 * i];
    Facets facets;
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3 &a = vertices_[t[0][corner]], &b = vertices_[t[1][corner]],
                 &c = vertices_[t[2][corner]], &d = vertices_[t[3][corner]];
      facets.set_corner(corner, {{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}});
    }
    facets.live = (1u << math::min<std::size_t>(4, count_ - 4 * i)) - 1;
    return facets;
  }

  std::span<const Vec3> vertices_;
  std::vector<std::array<Index, 3>> triangles_;  ///< By cluster. The last is filled up with copies.
  std::size_t count_ = 0;
  BoxHierarchy tree_;
};

}  // namespace

std::unique_ptr<Triangles> mesh_triangles(const std::vector<Vec3>& vertices,
                                          const std::vector<Triangle>& triangles) {
  if (vertices.size() > 1u << 16)
    return std::make_unique<MeshTriangles<std::uint32_t>>(vertices, triangles);
  return std::make_unique<MeshTriangles<std::uint16_t>>(vertices, triangles);
}

}  // namespace keel
