#include "geometry/immersion.h"

namespace keel {
namespace {

DVec3 level_product(const DVec3& a, const DVec3& b) { return {a.x * b.x, 0, a.z * b.z}; }

/// The cone's apex is in the plane, so the section, which is never built, adds no volume. And the
/// section is the wetted surface's shadow, which gives its moments.
void add_submerged(Immersion& sum, const DVec3& a, const DVec3& b, const DVec3& c) {
  const DVec3 area = area_vector({a, b, c}), total = a + b + c;
  const double cone = dot(area, a) / 3, shadow = -area.y;
  sum.volume += cone;
  sum.moment += total * (cone / 4);
  sum.wetted_area += length(area);
  sum.area += shadow;
  sum.area_moment += DVec3{total.x, 0, total.z} * (shadow / 3);
  sum.area_squares += (level_product(a, a) + level_product(b, b) + level_product(c, c) +
                       level_product(total, total)) *
                      (shadow / 12);
}

DVec3 at_surface(const DVec3& wet, const DVec3& dry) {
  return wet + (dry - wet) * (wet.y / (wet.y - dry.y));
}

}  // namespace

Waterplane inclined_plane(const DVec3& origin, int beam_axis, double heel, double trim) {
  const DVec3 mast{0, 1, 0}, bow = beam_axis == 0 ? DVec3{0, 0, 1} : DVec3{1, 0, 0};
  const DVec3 heeled = mast * math::cos(heel) + cross(mast, bow) * math::sin(heel);
  const DVec3 across = cross(heeled, bow);
  const DVec3 up = heeled * math::cos(trim) - bow * math::sin(trim);
  return {origin, across, up, cross(across, up)};
}

void Immersion::add(const Corners& triangle) {
  int wet = 0;
  for (const DVec3& corner : triangle) wet += corner.y < 0 ? 1 : 0;
  if (wet == 0) return;
  if (wet == 3) {
    add_submerged(*this, triangle[0], triangle[1], triangle[2]);
    return;
  }
  int lone = 0;  // The corner on its own side of the plane.
  while ((triangle[lone].y < 0) != (wet == 1)) ++lone;
  const DVec3 &a = triangle[lone], &b = triangle[(lone + 1) % 3], &c = triangle[(lone + 2) % 3];
  if (wet == 1) {
    add_submerged(*this, a, at_surface(a, b), at_surface(a, c));
  } else {
    add_submerged(*this, at_surface(b, a), b, c);
    add_submerged(*this, at_surface(b, a), c, at_surface(c, a));
  }
}

DVec3 Immersion::area_squares_about(const DVec3& point) const {
  return area_squares + level_product(point, point * area - area_moment * 2.0);
}

Immersion immerse(const Surface& surface, const Waterplane& plane) {
  std::vector<DVec3> local = surface.vertices;
  for (DVec3& vertex : local) vertex = plane.to_local(vertex);
  Immersion sum;
  for (const Triangle& t : surface.triangles) sum.add({local[t[0]], local[t[1]], local[t[2]]});
  return sum;
}

}  // namespace keel
