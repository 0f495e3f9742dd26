// The depth of an overlap, by van den Bergen's expanding polytope: a hull inside the difference of
// two cores grows at its face nearest the origin, until that face is on the boundary.
#include <algorithm>

#include "geometry/collision/simplex.h"

namespace keel {
namespace {

constexpr int max_corners = 96;

class InnerHull {
 public:
  struct Face {
    DVec3 normal;
    double offset;
    std::uint8_t corners[3];
  };

  /// Starts flat, as both sides of a triangle.
  InnerHull(std::span<const MinkowskiPoint> triangle, double flat) : flat_(flat) {
    for (const MinkowskiPoint& corner : triangle) corners_.push(corner);
    add_face(0, 1, 2);
    faces_.push({-faces_[0].normal, -faces_[0].offset, {0, 2, 1}});
  }

  const MinkowskiPoint* corners() const { return corners_.begin(); }
  std::span<const Face> faces() const { return faces_; }
  bool full() const { return corners_.full(); }

  const Face& nearest_face() const { return *std::ranges::min_element(faces_, {}, &Face::offset); }

  /// Replaces the faces that a new corner sees with a fan from their rim.
  void grow(const MinkowskiPoint& corner) {
    SmallList<std::array<std::uint8_t, 2>, 3 * max_corners> rim;
    for (int i = faces_.size() - 1; i >= 0; --i) {
      const Face& face = faces_[i];
      if (dot(face.normal, corner.point) - face.offset <= flat_) continue;
      for (int from = 2, to = 0; to < 3; from = to++) {
        const std::uint8_t p = face.corners[from], q = face.corners[to];
        int twin = 0;
        while (twin < rim.size() && (rim[twin][0] != q || rim[twin][1] != p)) ++twin;
        if (twin < rim.size()) {
          rim.remove(twin);
        } else {
          rim.push({p, q});
        }
      }
      if (faces_.size() > 1) faces_.remove(i);
    }
    const auto apex = static_cast<std::uint8_t>(corners_.size());
    corners_.push(corner);
    for (const auto& [from, to] : rim) add_face(from, to, apex);
  }

 private:
  void add_face(std::uint8_t i, std::uint8_t j, std::uint8_t k) {
    const DVec3 &p = corners_[i].point, edge = corners_[j].point - p;
    const DVec3 normal = unit_or(cross(edge, corners_[k].point - p), {0, 1, 0});
    faces_.push({normal, dot(normal, p), {i, j, k}});
  }

  double flat_;  ///< Metres: a point this near a face's plane lies in it.
  SmallList<MinkowskiPoint, max_corners> corners_;
  SmallList<Face, 2 * max_corners> faces_;
};

/// The difference furthest from a point or a line, of those along a few directions across it.
MinkowskiPoint widen(const Pair& pair, const DVec3& point, const DVec3& along) {
  const DVec3 u = perpendicular(along), v = cross(unit_or(along, {1, 0, 0}), u);
  MinkowskiPoint best{};
  double furthest = -1;
  for (const DVec3& direction : {u, -u, v, -v}) {
    const MinkowskiPoint next = furthest_difference(pair, to_float(direction));
    const double distance = math::abs(dot(next.point - point, direction));
    if (distance > furthest) best = next;
    furthest = math::max(furthest, distance);
  }
  return best;
}

}  // namespace

Proximity core_penetration(const Pair& pair, std::span<const MinkowskiPoint> simplex) {
  SmallList<MinkowskiPoint, 4> start;
  for (const MinkowskiPoint& corner : simplex) start.push(corner);
  while (start.size() < 3) {
    start.push(widen(pair, start[0].point, start[start.size() - 1].point - start[0].point));
  }
  const double tolerance = 0.25 * pair.noise();
  InnerHull hull({start.begin(), 3}, 1e-4 * tolerance);
  if (start.size() == 4) hull.grow(start[3]);

  DVec3 normal;
  double depth = huge;
  while (true) {
    const InnerHull::Face& face = hull.nearest_face();
    const MinkowskiPoint next = furthest_difference(pair, to_float(face.normal));
    const double height = dot(face.normal, next.point);
    if (height < depth) {
      depth = height;
      normal = face.normal;
    }
    if (!(depth - face.offset > tolerance) || hull.full()) break;
    hull.grow(next);
  }

  // Several faces may share the nearest plane, and only one lies over the origin.
  const double limit = hull.nearest_face().offset + tolerance;
  Closest closest{{huge, 0, 0}, 1, {0}, {1}};
  double error = huge;
  for (const InnerHull::Face& face : hull.faces()) {
    if (face.offset > limit) continue;
    const Closest candidate =
        closest_on_triangle(hull.corners(), face.corners[0], face.corners[1], face.corners[2]);
    const DVec3 miss = candidate.point - normal * depth;
    if (dot(miss, miss) < error) closest = candidate;
    error = math::min(error, dot(miss, miss));
  }
  return witnesses(pair, hull.corners(), closest, -normal, -depth);
}

}  // namespace keel
