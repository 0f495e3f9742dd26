#include "geometry/convex.h"

#include <algorithm>
#include <memory>
#include <string>

#include "geometry/extent.h"
#include "keel/error.h"

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

namespace keel {
namespace {

struct FreeQhull {
  void operator()(qhT* qh) const {
    int blocks = 0, bytes = 0;
    qh_freeqhull(qh, False);
    qh_memfreeshort(qh, &blocks, &bytes);
    delete qh;
  }
};

Loop face_loop(qhT* qh, facetT* face) {
  setT* corners = qh_facet3vertex(qh, face);
  Loop loop(qh_setsize(qh, corners));
  for (std::size_t i = 0; i < loop.size(); ++i) {
    loop[i] = qh_pointid(qh, SETelemt_(corners, i, vertexT)->point);
  }
  qh_settempfree(qh, &corners);
  std::ranges::reverse(loop);
  std::ranges::rotate(loop, std::ranges::min_element(loop));
  return loop;
}

}  // namespace

DVec3 area_vector(const std::vector<DVec3>& points, const Loop& face) {
  DVec3 area;
  for (std::size_t i = 2; i < face.size(); ++i) {
    area += area_vector({points[face[0]], points[face[i - 1]], points[face[i]]});
  }
  return area;
}

std::vector<Loop> convex_faces(const std::vector<DVec3>& points, double flatness) {
  Bounds bounds;
  for (const DVec3& point : points) bounds.include(point);
  std::vector<coordT> coordinates;
  const DVec3 center = bounds.center();
  for (const DVec3& vertex : points) {
    for (int axis = 0; axis < 3; ++axis) coordinates.push_back(vertex[axis] - center[axis]);
  }
  const std::unique_ptr<qhT, FreeQhull> qh(new qhT);
  qh_zero(qh.get(), nullptr);
  std::string command = "qhull Pp";  // Pp: no warnings about thin shapes.
  // In whole picometres, since a decimal point would depend on the locale.
  if (flatness > 0) command += " C" + std::to_string(std::int64_t(flatness * 1e12)) + "e-12";
  if (qh_new_qhull(qh.get(), 3, static_cast<int>(points.size()), coordinates.data(), False,
                   command.data(), nullptr, nullptr) != 0) {
    return {};
  }

  // Sorted, so that the result does not depend on the order in which qhull found the faces.
  std::vector<Loop> faces;
  for (facetT* face = qh->facet_list; face->next != nullptr; face = face->next) {
    faces.push_back(face_loop(qh.get(), face));
  }
  std::ranges::sort(faces);
  return faces;
}

std::vector<DVec3> outstanding_points(const std::vector<DVec3>& points, std::size_t count) {
  if (points.size() <= count) return points;
  std::vector<bool> is_corner(points.size());
  for (const Loop& face : convex_faces(points)) {
    for (const std::uint32_t i : face) is_corner[i] = true;
  }
  std::vector<DVec3> corners;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (is_corner[i]) corners.push_back(points[i]);
  }
  if (corners.size() <= count) return corners;

  // Starting from a tetrahedron, each round adds the corners that lie furthest outside a face.
  std::vector<DVec3> kept;
  for (const std::size_t i : widest_tetrahedron(corners).corners) kept.push_back(corners[i]);
  for (std::size_t before = 0; before < kept.size() && kept.size() < count;) {
    before = kept.size();
    std::vector<std::pair<double, std::size_t>> outside;  // Minus the height, and the corner.
    for (const Loop& face : convex_faces(kept)) {
      const DVec3 normal = normalized(area_vector(kept, face));
      const auto top =
          std::ranges::max_element(corners, {}, [&](auto& p) { return dot(p, normal); });
      outside.emplace_back(dot(kept[face[0]] - *top, normal), top - corners.begin());
    }
    std::ranges::sort(outside);
    for (const auto& [depth, corner] : outside) {
      if (kept.size() == math::min(count, before + before / 4)) break;
      if (depth < 0 && std::ranges::find(kept, corners[corner]) == kept.end()) {
        kept.push_back(corners[corner]);
      }
    }
  }
  return kept;
}

Surface convex_hull(const std::vector<Vec3>& points) {
  Surface hull = to_surface({.vertices = points});
  require_solid_extent(hull.vertices, "convex");
  const std::vector<Loop> faces = convex_faces(hull.vertices);
  if (faces.empty()) throw Error("convex is too nearly flat to have a hull");
  for (const auto& face : faces) {
    if (face.size() == 3) {
      hull.triangles.push_back({face[0], face[1], face[2]});
    } else {
      add_fan(hull, face);
    }
  }
  drop_unused_vertices(hull);
  return hull;
}

}  // namespace keel
