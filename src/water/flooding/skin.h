// Solids as loose triangles. One that is turned inside out counts against the rest, so a fan from
// any point closes any flat outline, and no cut needs to know how its edges join up.
#pragma once

#include <span>
#include <vector>

#include "geometry/surface.h"

namespace keel {

using Skin = std::vector<Corners>;

/// The points whose height is not above zero.
struct HalfSpace {
  DVec3 normal{};
  double offset = 0;

  double height(const DVec3& point) const { return dot(normal, point) - offset; }
};

struct SkinEdge {
  DVec3 from, to;
};

Skin box_skin(const Bounds& box);
Skin skin_of(const Surface& surface);
Surface surface_of(const Skin& skin);
Bounds bounds_of(const Skin& skin);
double volume_of(const Skin& skin);

/// What lies within all of some half-spaces, closed where it was cut. Here and below, points nearer
/// than `tolerance` count as one.
Skin clipped(Skin skin, std::span<const HalfSpace> region, double tolerance);

/// The edges that bound some triangles, with straight runs joined.
std::vector<SkinEdge> outline(const Skin& triangles, double tolerance);

/// The same solid in fewer triangles: those in a plane are joined, and faces that touch cancel.
Skin merged(Skin skin, double tolerance);

/// +1 if a fixed ray from the point leaves through the triangle, −1 if it enters, and else 0. Over
/// a closed skin these sum to zero for a point outside.
int ray_crossing(const Corners& triangle, const DVec3& point);

DVec3 nearest_on(const Corners& triangle, const DVec3& point);

}  // namespace keel
