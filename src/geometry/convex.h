#pragma once

#include "geometry/surface.h"

namespace keel {

/// The indices of a face's points, anticlockwise seen from outside.
using Loop = std::vector<std::uint32_t>;

/// The outward normal, as long as the face's area.
DVec3 area_vector(const std::vector<DVec3>& points, const Loop& face);

/// The faces of the convex hull, or none if the points are too nearly flat. Faces that lie within
/// `flatness` metres of one plane are joined.
std::vector<Loop> convex_faces(const std::vector<DVec3>& points, double flatness = 0);

/// Up to `count` of the points, whose hull is close to that of them all.
std::vector<DVec3> outstanding_points(const std::vector<DVec3>& points, std::size_t count);

/// The closed convex hull of finite points. A face of more than three corners is a fan about its
/// middle, which favours no diagonal. Throws Error if the points span no volume.
Surface convex_hull(const std::vector<Vec3>& points);

}  // namespace keel
