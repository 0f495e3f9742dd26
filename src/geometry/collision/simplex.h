// Points of the Minkowski difference b − a, which holds the origin when the two cores overlap.
// They are doubles, so that a millimetre's gap still has a direction beside a kilometre's edge.
#pragma once

#include "geometry/collision/pair.h"
#include "geometry/collision/support.h"

namespace keel {

struct MinkowskiPoint {
  DVec3 point;
  int a, b;  ///< The vertices that it comes from.
};

KEEL_INLINE MinkowskiPoint difference(const Pair& pair, int a, int b) {
  return {to_double(pair.frame.axes * pair.b.vertex(b)) +
              (to_double(pair.frame.origin) - to_double(pair.a.vertex(a))),
          a, b};
}

KEEL_INLINE MinkowskiPoint furthest_difference(const Pair& pair, const Vec3& direction) {
  return difference(pair, support(pair.a, -direction),
                    support(pair.b, pair.frame.direction_in(direction)));
}

/// The point of a vertex, edge or triangle that is nearest the origin.
struct Closest {
  DVec3 point;
  int count;
  int corners[3];     ///< Of the smallest part that holds the point.
  double weights[3];  ///< In proportion; their sum need not be one.
};

KEEL_INLINE Closest closest_on_edge(const MinkowskiPoint* corners, int i, int j) {
  const DVec3 &p = corners[i].point, &q = corners[j].point, edge = q - p;
  const double to_q = -dot(p, edge), to_p = dot(q, edge);
  if (to_q <= 0) return {p, 1, {i}, {1}};
  if (to_p <= 0) return {q, 1, {j}, {1}};
  return {p + edge * (to_q / (to_p + to_q)), 2, {i, j}, {to_p, to_q}};
}

KEEL_INLINE void keep_closer(Closest& best, const Closest& other) {
  if (dot(other.point, other.point) < dot(best.point, best.point)) best = other;
}

inline Closest closest_on_triangle(const MinkowskiPoint* corners, int i, int j, int k) {
  const DVec3 &p = corners[i].point, &q = corners[j].point, &r = corners[k].point;
  const DVec3 pq = q - p, pr = r - p, normal = cross(pq, pr), turned = cross(normal, p);
  const double area = dot(normal, normal), v = -dot(turned, pr), w = dot(turned, pq);
  const double u = area - v - w;
  if (u > 0 && v > 0 && w > 0) return {normal * (dot(normal, p) / area), 3, {i, j, k}, {u, v, w}};
  // Beyond one edge only, its nearest point is the triangle's.
  if (int{u <= 0} + int{v <= 0} + int{w <= 0} == 1) {
    return closest_on_edge(corners, u <= 0 ? j : i, w <= 0 ? j : k);
  }
  Closest best{p, 1, {i}, {1}};
  if (u <= 0) keep_closer(best, closest_on_edge(corners, j, k));
  if (v <= 0) keep_closer(best, closest_on_edge(corners, i, k));
  if (w <= 0) keep_closer(best, closest_on_edge(corners, i, j));
  return best;
}

/// The points of the two cores that `closest` stands for.
inline Proximity witnesses(const Pair& pair, const MinkowskiPoint* corners, const Closest& closest,
                           const DVec3& normal, double separation) {
  DVec3 sum;
  double total = 0;
  for (int i = 0; i < closest.count; ++i) {
    sum += to_double(pair.a.vertex(corners[closest.corners[i]].a)) * closest.weights[i];
    total += closest.weights[i];
  }
  const DVec3 on_a = sum * (1 / total);
  return {static_cast<float>(separation), to_float(normal), to_float(on_a),
          to_float(on_a + normal * separation)};
}

/// The least move that parts two cores, from a simplex of their difference that holds the origin.
Proximity core_penetration(const Pair& pair, std::span<const MinkowskiPoint> simplex);

}  // namespace keel
