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

/// The indices of a face's points, anticlockwise seen from outside.
std::vector<std::uint32_t> face_loop(qhT* qh, facetT* face) {
  setT* corners = qh_facet3vertex(qh, face);
  std::vector<std::uint32_t> loop(qh_setsize(qh, corners));
  for (std::size_t i = 0; i < loop.size(); ++i) {
    loop[i] = qh_pointid(qh, SETelemt_(corners, i, vertexT)->point);
  }
  qh_settempfree(qh, &corners);
  std::ranges::reverse(loop);
  std::ranges::rotate(loop, std::ranges::min_element(loop));
  return loop;
}

}  // namespace

Surface convex_hull(const std::vector<Vec3>& points) {
  Surface hull = to_surface({.vertices = points});
  require_solid_extent(hull.vertices, "convex");

  std::vector<coordT> coordinates;
  const DVec3 center = bounds_of(hull).center();
  for (const DVec3& vertex : hull.vertices) {
    for (int axis = 0; axis < 3; ++axis) coordinates.push_back(vertex[axis] - center[axis]);
  }
  const std::unique_ptr<qhT, FreeQhull> qh(new qhT);
  qh_zero(qh.get(), nullptr);
  std::string command = "qhull Pp";  // Pp: no warnings about thin shapes.
  if (qh_new_qhull(qh.get(), 3, static_cast<int>(points.size()), coordinates.data(), False,
                   command.data(), nullptr, nullptr) != 0) {
    throw Error("convex is too nearly flat to have a hull");
  }

  // Sorted, so that the result does not depend on the order in which qhull found the faces.
  std::vector<std::vector<std::uint32_t>> faces;
  for (facetT* face = qh->facet_list; face->next != nullptr; face = face->next) {
    faces.push_back(face_loop(qh.get(), face));
  }
  std::ranges::sort(faces);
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
