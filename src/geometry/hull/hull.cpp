#include "geometry/hull/hull.h"

#include <cmath>
#include <limits>

#include "geometry/hull/fit.h"
#include "geometry/hull/simplify.h"
#include "geometry/limits.h"
#include "geometry/refine.h"
#include "keel/error.h"

namespace keel {
namespace {

bool fits(const Surface& sector, const Mirrors& mirrors, std::size_t budget) {
  return sector.triangles.size() <= budget &&
         whole_of(sector, mirrors).vertices.size() <= max_hull_vertices;
}

void stretch(Surface& surface, const DVec3& by) {
  for (DVec3& v : surface.vertices) v = {v.x * by.x, v.y * by.y, v.z * by.z};
}

/// Gives a sector `budget` fairly even triangles.
void remesh(Surface& sector, const Mirrors& mirrors, std::size_t budget) {
  // Even triangles could not reach both round a rod and along it, so it is fattened meanwhile.
  const DVec3 size = bounds_of(sector).size();
  DVec3 fat;
  for (int k = 0; k < 3; ++k) fat[k] = math::max(1.0, size[longest_axis(size)] / (16 * size[k]));
  stretch(sector, fat);

  // Collapses cannot shorten a hull-long sliver, so on the way down those are cut and merged by
  // turns. Each round halves them.
  const double even_edge = 0.6 * fair_edge(sector, budget);
  for (int round = 0; round < 5; ++round) {
    simplify(sector, mirrors, 6 * budget);
    refine(sector, even_edge, 30 * budget);
    if (longest_edge(sector) <= even_edge) break;
  }
  for (;; budget -= budget / 16) {
    simplify(sector, mirrors, budget);
    if (fits(sector, mirrors, budget)) break;
  }
  stretch(sector, {1 / fat.x, 1 / fat.y, 1 / fat.z});
}

/// The sector with its shape unchanged, if that takes neither too many triangles nor slivers.
std::optional<Surface> exact_sector(const Surface& coarse, const Mirrors& mirrors,
                                    std::size_t budget, double size) {
  if (coarse.triangles.size() > budget) return std::nullopt;
  Surface sector = coarse;
  refine(sector, longest_hull_edge, budget);
  if (!fits(sector, mirrors, budget)) return std::nullopt;
  if (longest_edge(sector) > math::max(longest_hull_edge, size / 4)) return std::nullopt;
  return sector;
}

/// Moves a hull from the origin to `center`. Offsets from a mirror are first rounded to the spacing
/// of floats out there, so that both sides round alike.
void place(Surface& hull, DVec3& center, const Mirrors& mirrors) {
  const DVec3 reach = bounds_of(hull).high;
  for (const int axis : mirrors) {
    if (center[axis] == 0) continue;
    const int exponent = std::ilogb(math::abs(center[axis]) + reach[axis]);
    const double spacing = std::ldexp(double{std::numeric_limits<float>::epsilon()}, exponent);
    const auto snap = [&](double& x) { x = std::round(x / spacing) * spacing; };
    snap(center[axis]);
    for (DVec3& vertex : hull.vertices) snap(vertex[axis]);
  }
  translate(hull, center);
}

}  // namespace

DerivedHull derive_hull(Surface surface, std::size_t triangles) {
  SolidProperties solid = solid_of(surface);
  Mirrors mirrors;
  for (const int axis : {0, 2}) {
    const std::optional<double> mirror = find_mirror(surface, solid.centroid, axis);
    if (!mirror) continue;
    mirrors.push_back(axis);
    solid.centroid[axis] = *mirror;
    solid.inertia.xz = 0;
    (axis == 0 ? solid.inertia.xy : solid.inertia.yz) = 0;
  }
  translate(surface, -solid.centroid);

  Surface sector = surface;
  for (const int axis : mirrors) sector = positive_half(sector, axis);
  const std::size_t budget = triangles >> mirrors.size();
  if (const auto exact = exact_sector(sector, mirrors, budget, length(bounds_of(surface).size()))) {
    sector = *exact;
  } else {
    remesh(sector, mirrors, budget);
    if (volume_of(whole_of(sector, mirrors)) < solid.volume / 2) {
      throw Error("mesh is too scattered or too intricate for a hull of " +
                  std::to_string(triangles) + " triangles");
    }
    fit_hydrostatics(sector, mirrors, surface);
  }

  Surface hull = whole_of(sector, mirrors);
  scale_to_volume(hull, solid.volume, {});
  place(hull, solid.centroid, mirrors);
  return {solid, to_mesh(hull)};
}

}  // namespace keel
