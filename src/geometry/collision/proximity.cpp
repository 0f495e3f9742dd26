// The nearest points of two pieces, in closed form where there is one.
#include "geometry/collision/facets.h"
#include "geometry/collision/pair.h"
#include "geometry/collision/support.h"

namespace keel {
namespace {

/// Of two points or segments. The first lies along y.
Proximity between_segments(const Pair& pair) {
  const Vec3 &center = pair.frame.origin, &axis = pair.frame.axes.y;
  const float half_a = pair.a.half.y, half_b = pair.b.half.y;
  const float sine_squared = axis.x * axis.x + axis.z * axis.z;
  float t = sine_squared > 1e-12f ? -(center.x * axis.x + center.z * axis.z) / sine_squared : 0;
  t = math::clamp(t, -half_b, half_b);
  const Vec3 on_a{0, math::clamp(center.y + axis.y * t, -half_a, half_a), 0};
  const Vec3 on_b = center + axis * math::clamp(dot(on_a - center, axis), -half_b, half_b);
  const float distance = norm(on_b - on_a);
  if (distance > pair.noise()) return {distance, (on_b - on_a) * (1 / distance), on_a, on_b};
  // The cores meet, and part soonest at right angles to both.
  return {0, unit_or(Vec3{axis.z, 0, -axis.x}, {1, 0, 0}), on_a, on_a};
}

Proximity from_box_to_point(const Vec3& half, const Vec3& point) {
  const Vec3 on_box = math::min(math::max(point, -half), half);
  const float distance = norm(point - on_box);
  if (distance > 1e-18f) return {distance, (point - on_box) * (1 / distance), on_box, point};
  const Vec3 heights = absolute(point) - half;
  const int axis = largest_axis(heights);
  Vec3 normal;
  normal[axis] = point[axis] < 0 ? -1 : 1;
  return {heights[axis], normal, point - normal * heights[axis], point};
}

/// The nearest point is under the core's lower end, or else on an edge. The lanes take the edges.
std::optional<Proximity> from_triangle_to_round(const Pair& pair, float reach) {
  const Frame& frame = pair.frame;
  const Piece::Block& block = pair.a.blocks[0];
  const Vec3& face = pair.a.faces[0].normal;
  const float half = pair.b.half.y, middle = dot(frame.origin - pair.a.vertex(0), face);
  const Vec3 up = face * std::copysign(1.0f, middle);
  const float tilt = dot(frame.axes.y, up), height = std::abs(middle) - std::abs(tilt) * half;
  if (!(height > pair.noise())) return core_proximity(pair, reach);

  const Four3 from = load(block) - splat(frame.origin);
  const auto next = [](const float* c) { return Four(c[1], c[2], c[0], c[1]); };
  const Four3 edge = Four3{next(block.x), next(block.y), next(block.z)} - load(block);
  const Vec3 end = frame.axes.y * std::copysign(half, -tilt);
  if (bits(dot(cross(edge, splat(end) - from), splat(face)) < 0) == 0) {
    return Proximity{height, up, frame.origin + end - up * height, frame.origin + end};
  }
  const Matrix3<Four> into = splat(transposed(frame.axes));
  const EdgeGaps gaps(into * from, into * edge, half);
  const int lane = greatest_lane(-dot(gaps.gap, gaps.gap));
  const Vec3 gap = frame.axes * lane_of(gaps.gap, lane);
  const Vec3 on_b = frame.origin + frame.axes.y * gaps.y[lane];
  return Proximity{norm(gap), unit_or(-gap, up), on_b + gap, on_b};
}

std::optional<Proximity> between_cores(const Pair& pair, float reach) {
  using enum Piece::Kind;
  if (pair.a.is_round() && pair.b.is_round()) return between_segments(pair);
  if (pair.a.kind == box && pair.b.kind == point) {
    return from_box_to_point(pair.a.half, pair.frame.origin);
  }
  if (pair.a.kind == point && pair.b.kind == box) {
    const Proximity back = from_box_to_point(pair.b.half, pair.frame.point_in({}));
    const Vec3 normal = -(pair.frame.axes * back.normal);
    return Proximity{back.separation, normal, {}, normal * back.separation};
  }
  if (pair.a.kind == triangle && pair.b.is_round()) return from_triangle_to_round(pair, reach);
  return core_proximity(pair, reach);
}

}  // namespace

std::optional<Proximity> proximity(const Pair& pair, float reach) {
  const float radii = pair.a.radius + pair.b.radius;
  const std::optional<Proximity> cores = between_cores(pair, reach + radii);
  if (!cores) return std::nullopt;
  const float sinking = math::min(dot(pair.travel, cores->normal), 0.0f);
  if (!(cores->separation - radii + sinking <= reach)) return std::nullopt;
  return Proximity{cores->separation - radii, cores->normal,
                   cores->on_a + cores->normal * pair.a.radius,
                   cores->on_b - cores->normal * pair.b.radius};
}

std::optional<Axis> box_axis(const Pair& pair, float reach) {
  const Vec3 &a = pair.a.half, &b = pair.b.half, &between = pair.frame.origin;
  const Mat3& r = pair.frame.axes;
  const Mat3 spans{absolute(r.x), absolute(r.y), absolute(r.z)};
  const Vec3 gaps_a = absolute(between) - a - spans * b;
  const Vec3 gaps_b = absolute(pair.frame.direction_in(between)) - b - transposed(spans) * a;
  const int face_a = largest_axis(gaps_a), face_b = largest_axis(gaps_b);
  if (math::max(gaps_a[face_a], gaps_b[face_b]) > reach) return std::nullopt;

  // A later axis must win clearly, so that the normal of a resting pair does not flicker.
  const float clearly = 2 * pair.grain();
  const Vec3 columns[3] = {r.x, r.y, r.z};
  Axis best{{}, gaps_a[face_a]};
  best.normal[face_a] = 1;
  if (gaps_b[face_b] > best.separation + clearly) best = {columns[face_b], gaps_b[face_b]};

  float to_beat = best.separation + clearly;
  const Mat3 rows = transposed(r);
  const auto try_edges = [&](int i, int j, const Vec3& row_i, const Vec3& row_j,
                             const Vec3& row_k) {
    // The axes are a's edge k crossed with each of b's three.
    const Vec3 across = absolute(row_k);
    const Vec3 gaps = absolute(row_i * between[j] - row_j * between[i]) -
                      (absolute(row_j) * a[i] + absolute(row_i) * a[j]) -
                      Vec3{b.y * across.z + b.z * across.y, b.z * across.x + b.x * across.z,
                           b.x * across.y + b.y * across.x};
    for (int edge = 0; edge < 3; ++edge) {
      const float sine = std::sqrt(row_i[edge] * row_i[edge] + row_j[edge] * row_j[edge]);
      // Between parallel edges the axis is all rounding, and a face's serves.
      if (gaps[edge] - clearly <= to_beat * sine || sine < 1e-3f) continue;
      best = {{}, gaps[edge] / sine};
      best.normal[i] = -row_j[edge] / sine;
      best.normal[j] = row_i[edge] / sine;
      to_beat = best.separation;
    }
  };
  try_edges(1, 2, rows.y, rows.z, rows.x);
  try_edges(2, 0, rows.z, rows.x, rows.y);
  try_edges(0, 1, rows.x, rows.y, rows.z);
  if (best.separation > reach) return std::nullopt;
  if (dot(best.normal, between) < 0) best.normal = -best.normal;
  return best;
}

}  // namespace keel
