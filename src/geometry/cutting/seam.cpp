// The face that two solids share: the overlap of their outlines in the plane between them.
#include <algorithm>
#include <utility>

#include "core/checks.h"
#include "core/float_mode.h"
#include "geometry/collision/vectors.h"
#include "geometry/cutting/cutting.h"

namespace keel {
namespace {

// As shares of the thinner solid's thickness.
constexpr float widest_gap = 0.01f;
constexpr double flat_depth = 1e-3, narrowest_seam = 0.02;
/// A ball touches at a point. It holds by the disc at this share of its own thickness.
constexpr double round_depth = 0.05;

/// In the plane.
struct Point {
  double x, y;

  friend auto operator<=>(const Point&, const Point&) = default;
};
using Polygon = std::vector<Point>;

/// Positive if `c` is left of the line from `a` to `b`.
double turn(const Point& a, const Point& b, const Point& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Anticlockwise, by Andrew's monotone chain.
Polygon wrapped(Polygon points) {
  std::ranges::sort(points);
  Polygon hull;
  for (int chain = 0; chain < 2 && !points.empty(); ++chain) {
    const std::size_t start = hull.size();
    for (const Point& point : points) {
      while (hull.size() >= start + 2 && turn(hull[hull.size() - 2], hull.back(), point) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

struct Moments {
  double area = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;

  explicit Moments(const Polygon& polygon) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Point &p = polygon[i], &q = polygon[(i + 1) % polygon.size()];
      const double piece = turn({}, p, q) / 2;
      area += piece;
      x += piece * (p.x + q.x) / 3;
      y += piece * (p.y + q.y) / 3;
      xx += piece * (p.x * p.x + p.x * q.x + q.x * q.x) / 6;
      yy += piece * (p.y * p.y + p.y * q.y + q.y * q.y) / 6;
      xy += piece * (2 * p.x * p.y + p.x * q.y + q.x * p.y + 2 * q.x * q.y) / 12;
    }
  }
};

struct Outline {
  Polygon hull;
  double filled = 0;  ///< The share of the hull that is solid.
};

Outline slice(const Surface& surface, const DVec3& origin, const Matrix3<double>& axes) {
  Polygon points;
  double area = 0;
  for (const Triangle& triangle : surface.triangles) {
    const Corners corners = surface.corners(triangle);
    Point ends[2] = {};
    bool crossed = false;
    for (int i = 0; i < 3; ++i) {
      const DVec3 from = corners[i] - origin, to = corners[(i + 1) % 3] - origin;
      const double start = dot(from, axes.z), end = dot(to, axes.z);
      if ((start < 0) == (end < 0)) continue;
      const DVec3 point = from + (to - from) * (start / (start - end));
      ends[start < 0 ? 1 : 0] = {dot(point, axes.x), dot(point, axes.y)};
      crossed = true;
    }
    if (!crossed) continue;
    points.push_back(ends[0]);
    area += turn({}, ends[0], ends[1]) / 2;
  }
  Outline outline{wrapped(std::move(points))};
  const double whole = Moments(outline.hull).area;
  if (whole > 0) outline.filled = math::min(math::abs(area) / whole, 1.0);
  return outline;
}

Polygon overlap_of(Polygon polygon, const Polygon& window) {
  Polygon kept;
  for (std::size_t edge = 0; edge < window.size(); ++edge) {
    const Point &a = window[edge], &b = window[(edge + 1) % window.size()];
    // Rounding decides which way a very short edge points.
    const double size = math::abs(a.x) + math::abs(a.y) + math::abs(b.x) + math::abs(b.y);
    if (math::abs(b.x - a.x) + math::abs(b.y - a.y) < 1e-5 * size) continue;
    kept.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Point &p = polygon[i], &q = polygon[(i + 1) % polygon.size()];
      const double start = turn(a, b, p), end = turn(a, b, q);
      if (start >= 0) kept.push_back(p);
      if ((start >= 0) == (end >= 0)) continue;
      const double t = start / (start - end);
      kept.push_back({p.x + (q.x - p.x) * t, p.y + (q.y - p.y) * t});
    }
    polygon.swap(kept);
  }
  return polygon;
}

/// The direction of a polygon's longest side.
Point grain_of(const Polygon& polygon) {
  Point longest{};
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point &p = polygon[i], &q = polygon[(i + 1) % polygon.size()];
    const Point side{q.x - p.x, q.y - p.y};
    if (side.x * side.x + side.y * side.y > longest.x * longest.x + longest.y * longest.y)
      longest = side;
  }
  const double size = square_root(longest.x * longest.x + longest.y * longest.y);
  return {longest.x / size, longest.y / size};
}

float thickness_of(const Collider& collider) {
  const Vec3 size = bounds_of(collider).high - bounds_of(collider).low;
  return math::min(size.x, math::min(size.y, size.z));
}

}  // namespace

bool is_round(const Shape& shape) {
  return std::holds_alternative<Sphere>(shape.source()) ||
         std::holds_alternative<Capsule>(shape.source());
}

Seam seam_at(const Vec3& center, const Vec3& normal, float area) {
  const FloatMode mode;
  require_direction(normal, "normal");
  require_positive(area, "area");
  const Vec3 u = perpendicular(normal) * (square_root(area) / 2);
  return {center, u, cross(normalized(normal), u), area};
}

std::optional<Seam> seam_across(const Surface& first, const Surface& second, const Slicing& plane) {
  const DVec3 across = perpendicular(plane.normal);
  const Matrix3<double> axes{across, cross(plane.normal, across), plane.normal};
  const Outline a = slice(first, plane.point - plane.normal * plane.depths[0], axes);
  const Outline b = slice(second, plane.point + plane.normal * plane.depths[1], axes);
  if (a.filled == 0 || b.filled == 0) return {};
  const Polygon shared = overlap_of(a.hull, b.hull);
  const Moments m(shared);
  if (m.area <= 0) return {};

  const double x = m.x / m.area, y = m.y / m.area;
  const double xx = m.xx / m.area - x * x, yy = m.yy / m.area - y * y, xy = m.xy / m.area - x * y;
  // Cholesky's factor of the spread, along the longest side. That gives a square its own corners.
  const Point g = grain_of(shared);
  const Point pull{xx * g.x + xy * g.y, xy * g.x + yy * g.y};
  const double along = pull.x * g.x + pull.y * g.y, determinant = xx * yy - xy * xy;
  if (along <= 0 || 12 * determinant <= along * math::square(plane.narrowest)) return {};
  const DVec3 u = (axes.x * pull.x + axes.y * pull.y) * square_root(3 / along);
  const DVec3 v = (axes.y * g.x - axes.x * g.y) * square_root(3 * determinant / along);
  return Seam{to_float(plane.point + axes.x * x + axes.y * y), to_float(u), to_float(v),
              static_cast<float>(m.area * math::min(a.filled, b.filled))};
}

std::optional<Seam> find_seam(const Shape& first, const Shape& second, const Vec3& position,
                              const Quat& rotation) {
  const FloatMode mode;
  require_finite(position, "position");
  const Transform place{position, checked_rotation(rotation, "rotation")};
  if (!first.is_solid() || !second.is_solid()) return {};
  const Collider &a = collider_of(first, true), &b = collider_of(second, true);
  const float thickness = math::min(thickness_of(a), thickness_of(b));
  const std::optional<Proximity> near = nearest({&a, {}}, {&b, place}, widest_gap * thickness);
  if (!near) return {};

  Surface moved = to_surface(second.hull());
  for (DVec3& vertex : moved.vertices) vertex = to_double(point_out(place, to_float(vertex)));
  const double gap = math::max(near->separation, 0.0f) / 2;
  const auto depth = [&](const Shape& shape, const Collider& collider) {
    return gap + (is_round(shape) ? round_depth * thickness_of(collider) : flat_depth * thickness);
  };
  return seam_across(to_surface(first.hull()), moved,
                     {to_double((near->on_a + near->on_b) / 2),
                      normalized(to_double(near->normal)),
                      {depth(first, a), depth(second, b)},
                      narrowest_seam * thickness});
}

}  // namespace keel
