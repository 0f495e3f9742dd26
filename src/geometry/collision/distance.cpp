// The distance between convex cores, by the method of Gilbert, Johnson and Keerthi: a simplex in
// their difference walks towards the origin.
#include "geometry/collision/simplex.h"

namespace keel {
namespace {

constexpr int max_steps = 48;

/// Of the faces round the newest corner, the last. Returns none if the origin is inside.
std::optional<Closest> closest_on_tetrahedron(const MinkowskiPoint* corners) {
  const DVec3& apex = corners[3].point;
  const DVec3 edges[3] = {corners[0].point - apex, corners[1].point - apex,
                          corners[2].point - apex};
  const DVec3 normals[3] = {cross(edges[1], edges[2]), cross(edges[2], edges[0]),
                            cross(edges[0], edges[1])};
  const double volume = dot(edges[0], normals[0]);
  Closest best{apex, 1, {3}, {1}};
  bool outside = false;
  for (int i = 0; i < 3; ++i) {
    if (dot(apex, normals[i]) * volume < 0) continue;
    outside = true;
    keep_closer(best, closest_on_triangle(corners, 3, (i + 1) % 3, (i + 2) % 3));
  }
  return outside ? std::optional(best) : std::nullopt;
}

/// A likely normal. From a floor or a wall, the way to b has little to do with where its centre is.
Vec3 first_guess(const Pair& pair) {
  const Piece& a = pair.a;
  const Vec3 center = pair.frame.point_out(pair.b.center);
  Vec3 guess;
  if (a.kind == Piece::Kind::triangle) {
    guess = a.faces[0].normal * dot(center - a.vertex(0), a.faces[0].normal);
  } else if (a.kind != Piece::Kind::hull) {
    guess = center - math::min(math::max(center, -a.half), a.half);
  }
  return guess == Vec3{} ? center - a.center : guess;
}

}  // namespace

std::optional<Proximity> core_proximity(const Pair& pair, float reach) {
  const double touching = math::square(1e-3 * pair.noise());
  const double reach_squared = math::square<double>(math::max(reach, 0.0f));
  const auto beyond_reach = [&](const DVec3& direction, const DVec3& lowest) {
    const double height =
        dot(direction, lowest) + math::min(dot(direction, to_double(pair.travel)), 0.0);
    return height > 0 && height * height > reach_squared * dot(direction, direction);
  };

  const Vec3 between = first_guess(pair);
  MinkowskiPoint corners[4] = {furthest_difference(pair, -between)};
  if (beyond_reach(to_double(between), corners[0].point)) return std::nullopt;
  Closest closest{corners[0].point, 1, {0}, {1}};
  const auto keep = [&](const Closest& closer) {
    const MinkowskiPoint kept[3] = {corners[closer.corners[0]], corners[closer.corners[1]],
                                    corners[closer.corners[2]]};
    closest = closer;
    for (int i = 0; i < 3; ++i) {
      corners[i] = kept[i];
      closest.corners[i] = i;
    }
  };
  // The whole of a triangle against b's lowest vertex saves the first two steps.
  if (pair.a.kind == Piece::Kind::triangle) {
    const int lowest = corners[0].b;
    for (int i = 0; i < 3; ++i) corners[i] = difference(pair, i, lowest);
    keep(closest_on_triangle(corners, 0, 1, 2));
  }
  double squared = dot(closest.point, closest.point);
  for (int step = 0; step < max_steps; ++step) {
    const int count = closest.count;
    if (squared <= touching) return core_penetration(pair, std::span(corners, count));
    const MinkowskiPoint next = furthest_difference(pair, -to_float(closest.point));
    if (beyond_reach(closest.point, next.point)) return std::nullopt;
    if (dot(closest.point, next.point) >= squared * (1 - 1e-7)) break;

    corners[count] = next;
    const std::optional<Closest> closer = count == 1   ? closest_on_edge(corners, 1, 0)
                                          : count == 2 ? closest_on_triangle(corners, 2, 0, 1)
                                                       : closest_on_tetrahedron(corners);
    if (!closer) return core_penetration(pair, corners);
    const double closer_squared = dot(closer->point, closer->point);
    if (!(closer_squared < squared)) break;
    squared = closer_squared;
    keep(*closer);
  }
  const double distance = std::sqrt(squared);
  return witnesses(pair, corners, closest, closest.point * (1 / distance), distance);
}

}  // namespace keel
