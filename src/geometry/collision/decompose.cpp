// Cuts a solid with planes, always the part with the deepest hollow, by whichever of a few planes
// leaves the least hollow behind.
#include "geometry/collision/decompose.h"

#include <algorithm>

#include "geometry/collision/piercing_ray.h"
#include "geometry/convex.h"
#include "geometry/extent.h"

namespace keel {
namespace {

constexpr double deepest_filled_hollow = 0.02;  ///< Of the diagonal.
constexpr std::size_t face_cuts = 8;
constexpr int axis_cuts = 3;

struct Plane {
  DVec3 normal;
  double offset;

  double height(const DVec3& point) const { return dot(normal, point) - offset; }
  Plane operator-() const { return {-normal, -offset}; }
};

/// What is left of one triangle.
struct Shard {
  std::vector<DVec3> corners;
  Plane plane;
  double depth = 0;  ///< From its middle, along its normal, to its part's hull.
};

/// The solid behind some planes.
struct Part {
  std::vector<Plane> cuts{};
  std::vector<Shard> shards{};
  std::vector<DVec3> inner_corners{};  ///< Where three cuts meet inside the solid.
  std::vector<DVec3> points{};
  double depth = 0;   ///< The greatest of its shards'.
  double hollow = 0;  ///< m³: their depths times their areas.
};

double area_of(const std::vector<DVec3>& corners) {
  return norm(area_vector(corners, indices_below(corners.size())));
}

class Cutter {
 public:
  explicit Cutter(const Surface& surface)
      : surface_(surface), size_(norm(bounds_of(surface).size())) {}

  double size() const { return size_; }

  Part whole() const {
    Part part;
    for (const Triangle& t : surface_.triangles) {
      const Corners c = surface_.corners(t);
      const DVec3 normal = unit_or(area_vector(c), {0, 1, 0});
      part.shards.push_back({{c.begin(), c.end()}, {normal, dot(normal, c[0])}});
    }
    measure(part);
    return part;
  }

  /// None if every cut leaves one side flat or empty.
  std::optional<std::pair<Part, Part>> best_halves(const Part& part) const {
    std::optional<std::pair<Part, Part>> best;
    for (const Plane& plane : cuts_to_try(part)) {
      Part back = behind(part, plane), front = behind(part, -plane);
      if (!measure(back) || !measure(front)) continue;
      if (!best || back.hollow + front.hollow < best->first.hollow + best->second.hollow) {
        best = {std::move(back), std::move(front)};
      }
    }
    return best;
  }

 private:
  /// Metres: a point this near a plane lies in it.
  double flat() const { return 1e-5 * size_; }

  bool lies_along(const Shard& shard, const Plane& plane) const {
    const auto is_close = [&](const DVec3& p) {
      return math::abs(plane.height(p)) < deepest_filled_hollow / 2 * size_;
    };
    return dot(plane.normal, shard.plane.normal) > 0.9 &&
           std::ranges::all_of(shard.corners, is_close);
  }

  /// The plane just clear of the wall that a shard belongs to. A cut through an uneven wall would
  /// leave flakes of it on the other side, whose hull would fill the hollow again.
  Plane wall_of(const Part& part, const Shard& seed) const {
    DVec3 area;
    for (const Shard& shard : part.shards) {
      if (lies_along(shard, seed.plane)) area += shard.plane.normal * area_of(shard.corners);
    }
    Plane wall{unit_or(area, seed.plane.normal), -huge};
    for (const Shard& shard : part.shards) {
      if (!lies_along(shard, seed.plane)) continue;
      for (const DVec3& p : shard.corners)
        wall.offset = math::max(wall.offset, dot(wall.normal, p));
    }
    return wall;
  }

  /// The planes of the deepest shards, which open square hollows, and even slices for round ones.
  std::vector<Plane> cuts_to_try(const Part& part) const {
    std::vector<std::uint32_t> order = indices_below(part.shards.size());
    std::ranges::sort(order, {},
                      [&](std::uint32_t i) { return std::pair(-part.shards[i].depth, i); });
    std::vector<Plane> planes;
    for (const std::uint32_t i : order) {
      const Shard& shard = part.shards[i];
      if (planes.size() == face_cuts || shard.depth < 100 * flat()) break;
      const auto holds_shard = [&](const Plane& plane) { return lies_along(shard, plane); };
      if (std::ranges::none_of(planes, holds_shard)) planes.push_back(wall_of(part, shard));
    }
    const Bounds bounds = bounds_of(Surface{.vertices = part.points});
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = 1; i <= axis_cuts; ++i) {
        Plane plane{{}, bounds.low[axis] + bounds.size()[axis] * i / (axis_cuts + 1)};
        plane.normal[axis] = 1;
        planes.push_back(plane);
      }
    }
    return planes;
  }

  Part behind(const Part& part, const Plane& plane) const {
    const auto height = [&](const DVec3& point) {
      const double h = plane.height(point);
      return math::abs(h) < flat() ? 0 : h;
    };
    Part kept{.cuts = part.cuts};
    kept.cuts.push_back(plane);
    for (const Shard& shard : part.shards) {
      std::vector<DVec3> corners;
      bool sunk = false;
      for (std::size_t i = 0; i < shard.corners.size(); ++i) {
        const DVec3 &from = shard.corners[i], &to = shard.corners[(i + 1) % shard.corners.size()];
        const double start = height(from), end = height(to);
        sunk = sunk || start < 0;
        if (start <= 0) corners.push_back(from);
        if (start * end < 0) corners.push_back(from + (to - from) * (start / (start - end)));
      }
      // A shard that lies in the plane belongs with the solid behind it.
      if (corners.size() >= 3 && (sunk || dot(shard.plane.normal, plane.normal) > 0)) {
        kept.shards.push_back({std::move(corners), shard.plane});
      }
    }
    for (const DVec3& corner : part.inner_corners) {
      if (height(corner) <= 0) kept.inner_corners.push_back(corner);
    }
    add_inner_corners(kept);
    return kept;
  }

  /// Of the last cut with each two others.
  void add_inner_corners(Part& part) const {
    const Plane& c = part.cuts.back();
    for (std::size_t i = 0; i + 1 < part.cuts.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Plane &a = part.cuts[i], &b = part.cuts[j];
        const double volume = dot(a.normal, cross(b.normal, c.normal));
        if (math::abs(volume) < 1e-6) continue;
        const DVec3 corner =
            (cross(b.normal, c.normal) * a.offset + cross(c.normal, a.normal) * b.offset +
             cross(a.normal, b.normal) * c.offset) /
            volume;
        const auto keeps = [&](const Plane& cut) { return cut.height(corner) < flat(); };
        if (std::ranges::all_of(part.cuts, keeps) && is_inside(corner))
          part.inner_corners.push_back(corner);
      }
    }
  }

  /// By how often a ray crosses the surface. It is aimed askew, to miss the edges of boxy models.
  bool is_inside(const DVec3& point) const {
    const PiercingRay ray(to_float(point), {0.5377f, 0.7213f, 0.4366f});
    bool inside = false;
    for (const Triangle& t : surface_.triangles) {
      const Corners c = surface_.corners(t);
      Facets facets;
      for (int i = 0; i < 3; ++i) facets.set_corner(i, splat(to_float(c[i])));
      const float distance = ray.pierce(facets)[0];
      if (distance > 0 && distance < huge) inside = !inside;
    }
    return inside;
  }

  /// Finds the part's points and hollows. Returns false if it is flat.
  bool measure(Part& part) const {
    part.points = part.inner_corners;
    for (const Shard& shard : part.shards) {
      for (const DVec3& corner : shard.corners) part.points.push_back(to_double(to_float(corner)));
    }
    std::ranges::sort(part.points, {}, [](const DVec3& p) { return std::tuple(p.x, p.y, p.z); });
    part.points.erase(std::unique(part.points.begin(), part.points.end()), part.points.end());
    if (part.points.size() < 4 || widest_tetrahedron(part.points).reaches[2] < 10 * flat())
      return false;

    std::vector<Plane> hull;
    for (const Loop& face : convex_faces(part.points)) {
      const DVec3 area = area_vector(part.points, face), normal = unit_or(area, {});
      if (norm(area) > flat() * size_) hull.push_back({normal, dot(normal, part.points[face[0]])});
    }
    for (Shard& shard : part.shards) {
      DVec3 middle;
      for (const DVec3& corner : shard.corners)
        middle += corner / static_cast<double>(shard.corners.size());
      shard.depth = size_;
      for (const Plane& face : hull) {
        const double facing = dot(face.normal, shard.plane.normal);
        if (facing > 0.01) shard.depth = math::min(shard.depth, -face.height(middle) / facing);
      }
      const double area = area_of(shard.corners);
      if (area > flat() * size_) part.depth = math::max(part.depth, shard.depth);
      part.hollow += area * shard.depth;
    }
    return !hull.empty();
  }

  const Surface& surface_;
  double size_;
};

}  // namespace

std::vector<std::vector<DVec3>> decompose(const Surface& surface) {
  const Cutter cutter(surface);
  std::vector<Part> parts{cutter.whole()};
  while (parts.size() < max_mesh_pieces) {
    Part& worst = *std::ranges::max_element(parts, {}, &Part::depth);
    if (worst.depth <= deepest_filled_hollow * cutter.size()) break;
    if (auto halves = cutter.best_halves(worst)) {
      worst = std::move(halves->first);
      parts.push_back(std::move(halves->second));
    } else {
      worst.depth = 0;
    }
  }
  std::vector<std::vector<DVec3>> pieces(parts.size());
  std::ranges::transform(parts, pieces.begin(), &Part::points);
  return pieces;
}

}  // namespace keel
