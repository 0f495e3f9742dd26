// From one normal to the points that hold a resting body.
#include <algorithm>

#include "geometry/collision/pair.h"
#include "geometry/collision/support.h"

namespace keel {
namespace {

using Outline = SmallList<Vec3, 2 * max_piece_vertices>;

/// A face that is steeper than this to the normal bears no load, and clips badly.
constexpr float least_facing = 0.2f;

/// A segment is its own outline.
template <class Place>
void trace(const Piece& piece, const Piece::Face* face, Place place, Outline& outline) {
  if (face == nullptr) {
    for (int i = 0; i < piece.vertex_count; ++i) outline.push(place(piece.vertex(i)));
    return;
  }
  for (int i = 0; i < face->count; ++i)
    outline.push(place(piece.vertex(piece.loops[face->first + i])));
}

/// Cuts away what lies more than `slack` beyond a plane. Returns false, and leaves `kept` alone,
/// if nothing does.
bool cut(const Outline& outline, const Vec3& point, const Vec3& outward, float slack,
         Outline& kept) {
  float heights[2 * max_piece_vertices], highest = -huge;
  const int count = outline.size();
  for (int i = 0; i < count; ++i) {
    heights[i] = dot(outline[i] - point, outward);
    highest = math::max(highest, heights[i]);
  }
  if (highest <= 0 || highest * highest <= slack * slack * dot(outward, outward)) return false;
  kept.clear();
  for (int from = count - 1, to = 0; to < count; from = to++) {
    const bool inside = heights[to] <= 0;
    // A segment has one side, where a polygon would have it twice.
    if (inside != (heights[from] <= 0) && (count > 2 || to == 1)) {
      const float share = heights[from] / (heights[from] - heights[to]);
      kept.push(outline[from] + (outline[to] - outline[from]) * share);
    }
    if (inside) kept.push(outline[to]);
  }
  return true;
}

/// Two capsules side by side rest on both ends of the stretch that they share.
void add_shared_ends(const Pair& pair, float keep, Patch& patch) {
  const Vec3 &center = pair.frame.origin, &axis = pair.frame.axes.y;
  if (std::abs(axis.y) < 0.95f) return;
  const float span = std::abs(axis.y) * pair.b.half.y;
  const float low = math::max(center.y - span, -pair.a.half.y);
  const float high = math::min(center.y + span, pair.a.half.y);
  if (high - low <= pair.grain()) return;
  for (const float y : {low, high}) {
    const Vec3 on_a{0, y, 0}, across = center + axis * ((y - center.y) / axis.y) - on_a;
    // Where the capsules have swung apart sideways, the normal no longer fits.
    const float height = dot(across, patch.normal), radii = pair.a.radius + pair.b.radius;
    if (height - radii <= keep && height >= 0.995f * norm(across)) {
      patch.points.push({on_a + patch.normal * pair.a.radius, height - radii});
    }
  }
}

}  // namespace

void clip_faces(const Pair& pair, float keep, Patch& patch) {
  const Vec3 normal = patch.normal, toward_a = pair.frame.direction_in(-normal);
  const Piece::Face* face_a = pair.a.is_round() ? nullptr : &supporting_face(pair.a, normal);
  const Piece::Face* face_b = pair.b.is_round() ? nullptr : &supporting_face(pair.b, toward_a);
  const float facing_a = face_a != nullptr ? dot(face_a->normal, normal) : 0;
  const float facing_b = face_b != nullptr ? dot(face_b->normal, toward_a) : 0;
  if (!(math::max(facing_a, facing_b) >= least_facing)) return;

  // The squarer face is the window, and the other is cut to fit it.
  const bool window_on_a = facing_a >= facing_b - 1e-4f;
  Outline window, first, second;
  trace(pair.a, face_a, [](const Vec3& p) { return p; }, window_on_a ? window : first);
  trace(
      pair.b, face_b, [&](const Vec3& p) { return pair.frame.point_out(p); },
      window_on_a ? first : window);
  const Vec3 out = window_on_a ? normal : -normal;
  const float slack = pair.grain();
  Outline *outline = &first, *spare = &second;
  for (int from = window.size() - 1, to = 0; to < window.size(); from = to++) {
    if (cut(*outline, window[from], cross(window[to] - window[from], out), slack, *spare)) {
      std::swap(outline, spare);
    }
  }

  const Vec3 plane = window_on_a ? face_a->normal * (1 / facing_a)
                                 : pair.frame.axes * face_b->normal * (1 / facing_b);
  const float radii = pair.a.radius + pair.b.radius;
  for (const Vec3& point : *outline) {
    const float height = dot(point - window[0], plane);
    if (height - radii > keep) continue;
    patch.points.push({point + normal * (window_on_a ? -height : pair.a.radius), height - radii});
  }
}

void spread_contact(const Pair& pair, const Proximity& nearest, float keep, Patch& patch) {
  patch.normal = nearest.normal;
  if (pair.a.kind != Piece::Kind::point && pair.b.kind != Piece::Kind::point) {
    if (pair.a.is_round() && pair.b.is_round()) {
      add_shared_ends(pair, keep, patch);
    } else {
      clip_faces(pair, keep, patch);
    }
  }
  if (patch.points.empty() || patch.deepest() > nearest.separation + pair.grain()) {
    patch.points.push({nearest.on_a, nearest.separation});
  }
}

bool touch(const Pair& pair, float reach, float keep, Patch& patch) {
  if (pair.a.kind == Piece::Kind::box && pair.b.kind == Piece::Kind::box) {
    const std::optional<Axis> axis = box_axis(pair, reach);
    if (!axis) return false;
    patch.normal = axis->normal;
    clip_faces(pair, keep, patch);
    if (patch.deepest() <= axis->separation + 4 * pair.grain()) return true;
    patch.points.clear();  // Corners face each other, and no axis of a face or edge joins them.
  }
  const std::optional<Proximity> nearest = proximity(pair, reach);
  if (nearest) spread_contact(pair, *nearest, keep, patch);
  return nearest.has_value();
}

void reduce_to_four(Patch& patch) {
  auto& points = patch.points;
  if (points.size() <= 4) return;
  const auto take_best = [&](int slot, auto score) {
    std::swap(points[slot],
              *std::ranges::max_element(points.begin() + slot, points.end(), {}, score));
  };
  const auto area = [&](int i, int j, const Patch::Point& p) {
    return dot(cross(points[j].on_a - points[i].on_a, p.on_a - points[i].on_a), patch.normal);
  };
  // On a level patch depth is only rounding, so a slight lean picks the same corner every step.
  const Vec3 lean = Vec3{0.8f, 0.5f, 0.33f} * 1e-3f, origin = points[0].on_a;
  take_best(0, [&](const Patch::Point& p) { return dot(p.on_a - origin, lean) - p.separation; });
  take_best(1, [&](const Patch::Point& p) {
    return dot(p.on_a - points[0].on_a, p.on_a - points[0].on_a);
  });
  take_best(2, [&](const Patch::Point& p) { return std::abs(area(0, 1, p)); });
  if (area(0, 1, points[2]) < 0) std::swap(points[1], points[2]);
  take_best(3, [&](const Patch::Point& p) {
    return -math::min(area(0, 1, p), math::min(area(1, 2, p), area(2, 0, p)));
  });
  while (points.size() > 4) points.pop();
}

}  // namespace keel
