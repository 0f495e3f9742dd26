// From one normal to the points that hold a resting body.
#include <algorithm>

#include "geometry/collision/pair.h"

namespace keel {
namespace {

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
