#include "geometry/collision/piece.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "geometry/collision/support.h"
#include "geometry/convex.h"
#include "keel/error.h"

namespace keel {
namespace {

void put(const Vec3& v, std::size_t lane, Piece::Block& block) {
  block.x[lane] = v.x;
  block.y[lane] = v.y;
  block.z[lane] = v.z;
}

std::vector<std::uint32_t> corners_of(const std::vector<Loop>& faces) {
  std::vector<std::uint32_t> corners;
  for (const Loop& face : faces) corners.insert(corners.end(), face.begin(), face.end());
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

/// Joins the faces that only rounding has bent, unless that would flatten the hull.
std::vector<Loop> flat_faces(const std::vector<DVec3>& points) {
  double size = 0;
  for (const DVec3& point : points) size = math::max(size, norm(point));
  std::vector<Loop> faces = convex_faces(points, size * rounding / 2);
  if (faces.size() < 4) faces = convex_faces(points);
  if (faces.empty()) throw Error("shape is too nearly flat to collide");
  return faces;
}

}  // namespace

Polytope::Polytope(const Capsule& capsule) {
  const Vec3 end{0, capsule.length / 2, 0};
  piece_.kind = capsule.length > 0 ? Piece::Kind::segment : Piece::Kind::point;
  piece_.radius = capsule.radius;
  set_vertices(capsule.length > 0 ? std::vector{-end, end} : std::vector{end});
}

Polytope::Polytope(const Box& box) {
  piece_.kind = Piece::Kind::box;
  std::vector<Vec3> corners(8, box.size * 0.5f);
  for (int i = 0; i < 8; ++i) {
    for (int axis = 0; axis < 3; ++axis) corners[i][axis] *= (i >> axis & 1) != 0 ? 1 : -1;
  }
  set_vertices(corners);
  // In the order -x, +x, -y, +y, -z, +z, on which supporting_face relies.
  set_faces({{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}});
}

Polytope::Polytope(const std::vector<DVec3>& points, int max_vertices) {
  piece_.kind = Piece::Kind::hull;
  const std::vector<DVec3> kept = outstanding_points(points, max_vertices);
  std::vector<Loop> faces = flat_faces(kept);
  const std::vector<std::uint32_t> corners = corners_of(faces);
  std::vector<Vec3> vertices(corners.size());
  std::ranges::transform(corners, vertices.begin(), [&](auto i) { return to_float(kept[i]); });
  for (Loop& face : faces) {
    for (std::uint32_t& corner : face) {
      corner =
          static_cast<std::uint32_t>(std::ranges::lower_bound(corners, corner) - corners.begin());
    }
  }
  set_vertices(vertices);
  set_faces(faces);
}

Polytope::Polytope(const std::vector<Vec3>& vertices, const std::vector<Loop>& faces) {
  piece_.kind = Piece::Kind::hull;
  set_vertices(vertices);
  set_faces(faces);
}

void Polytope::set_vertices(const std::vector<Vec3>& vertices) {
  Aabb bounds = no_bounds;
  blocks_.resize((vertices.size() + 3) / 4);
  for (std::size_t i = 0; i < 4 * blocks_.size(); ++i) {
    const Vec3& vertex = vertices[i < vertices.size() ? i : 0];
    put(vertex, i % 4, blocks_[i / 4]);
    include(bounds, vertex);
  }
  piece_.blocks = blocks_.data();
  piece_.vertex_count = static_cast<int>(vertices.size());
  piece_.center = (bounds.low + bounds.high) * 0.5f;
  piece_.half = (bounds.high - bounds.low) * 0.5f;
  for (const Vec3& vertex : vertices) {
    piece_.core_reach = math::max(piece_.core_reach, norm(vertex - piece_.center));
  }
}

void Polytope::set_faces(const std::vector<Loop>& loops) {
  std::vector<DVec3> points(piece_.vertex_count);
  for (int i = 0; i < piece_.vertex_count; ++i) points[i] = to_double(piece_.vertex(i));
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint16_t> face_left_of;
  for (const Loop& loop : loops) {
    DVec3 sum;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const std::uint32_t from = loop[i], to = loop[(i + 1) % loop.size()];
      sum += points[from];
      face_left_of[{from, to}] = static_cast<std::uint16_t>(faces_.size());
    }
    const DVec3 normal = unit_or(area_vector(points, loop), {0, 1, 0});
    faces_.push_back({to_float(normal), static_cast<float>(dot(normal, sum) / loop.size()),
                      static_cast<std::uint16_t>(loops_.size()),
                      static_cast<std::uint16_t>(loop.size())});
    for (const std::uint32_t corner : loop) loops_.push_back(static_cast<std::uint8_t>(corner));
  }
  planes_.resize((faces_.size() + 3) / 4);
  for (std::size_t i = 0; i < 4 * planes_.size(); ++i) {
    const Piece::Face& face = faces_[i < faces_.size() ? i : 0];
    put(face.normal, i % 4, planes_[i / 4].normals);
    planes_[i / 4].offsets[i % 4] = face.offset;
  }
  first_spoke_.resize(piece_.vertex_count + 1);
  for (const auto& [edge, left] : face_left_of) {
    const auto right = face_left_of.find({edge.second, edge.first});
    spokes_.push_back({to_float(unit_or(points[edge.second] - points[edge.first], {})),
                       {left, right == face_left_of.end() ? left : right->second}});
    first_spoke_[edge.first + 1] = static_cast<std::uint16_t>(spokes_.size());
  }
  piece_.faces = faces_;
  piece_.planes = planes_;
  piece_.loops = loops_.data();
  piece_.spokes = spokes_.data();
  piece_.first_spoke = first_spoke_.data();
}

Aabb bounds_of(const Piece& piece, const Frame& frame) {
  const Mat3 rows = transposed(frame.axes);
  Vec3 low, high;
  std::tie(low.x, high.x) = extent_along(piece, rows.x);
  std::tie(low.y, high.y) = extent_along(piece, rows.y);
  std::tie(low.z, high.z) = extent_along(piece, rows.z);
  return widened({frame.origin + low, frame.origin + high}, piece.radius);
}

}  // namespace keel
