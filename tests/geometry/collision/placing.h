// Puts shapes where a test wants them, and measures them without the code under test.
#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/collision/collision.h"
#include "support/testing.h"

namespace keel {

inline constexpr Vec3 up{0, 1, 0};

inline constexpr float margin = 0.02f;

/// Of a sphere, capsule, box or hull about a metre across, by turns.
inline Shape random_shape(Random& random, int kind) {
  if (kind % 4 == 0) return Sphere{random.uniform(0.3f, 0.6f)};
  if (kind % 4 == 1) return Capsule{random.uniform(0.2f, 0.4f), random.uniform(0.3f, 1)};
  if (kind % 4 == 2) return Box{Vec3{1, 1, 1} + random.vector(0.4f)};
  Convex convex;
  for (int i = 0; i < 16; ++i) convex.points.push_back(normalized(random.vector(1)) * 0.6f);
  return convex;
}

struct Thing {
  Shape shape;
  Vec3 position{};
  Quat rotation{};
  Vec3 travel{}, turn{};
  bool dynamic = true;

  operator Placed() const { return {&collider_of(shape, dynamic), {position, rotation}}; }
  operator Moving() const {
    return {&collider_of(shape, dynamic), {}, {position, rotation}, travel, turn};
  }

  Thing at(float time) const {
    Thing later = *this;
    later.position += travel * time;
    if (turn != Vec3{}) later.rotation = rotation_about(turn, length(turn) * time) * rotation;
    return later;
  }

  /// The greatest dot(point, direction) over a convex shape.
  float extent(const Vec3& direction) const {
    const Vec3 d = rotate(inverse(rotation), direction);
    float most = -1e30f;
    if (const auto* sphere = std::get_if<Sphere>(&shape.source())) {
      most = sphere->radius;
    } else if (const auto* capsule = std::get_if<Capsule>(&shape.source())) {
      most = capsule->radius + std::abs(d.y) * capsule->length / 2;
    } else if (const auto* box = std::get_if<Box>(&shape.source())) {
      most = dot(box->size, {std::abs(d.x), std::abs(d.y), std::abs(d.z)}) / 2;
    } else {
      for (const Vec3& p : std::get<Convex>(shape.source()).points)
        most = std::max(most, dot(p, d));
    }
    return most + dot(position, direction);
  }
};

inline float gap_along(const Thing& a, const Thing& b, const Vec3& normal) {
  return -b.extent(-normal) - a.extent(normal);
}

/// From a convex shape's surface; negative inside.
inline float distance_to(const Thing& thing, const Vec3& point) {
  static const Shape speck = Sphere{1e-6f};
  return nearest(thing, Thing{speck, point}, 1e9f)->separation;
}

inline std::vector<Manifold> manifolds_of(const Thing& a, const Thing& b) {
  std::vector<Manifold> manifolds;
  collide(a, b, margin, manifolds);
  return manifolds;
}

inline float least_separation(const Manifold& manifold) {
  float least = 1e30f;
  for (int i = 0; i < manifold.count; ++i) least = std::min(least, manifold.points[i].separation);
  return least;
}

}  // namespace keel
