// Contacts, distances and casts between two shapes. Everything is in floats, along the world's
// axes, about an origin that the caller chooses nearby.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/collision/box_hierarchy.h"
#include "keel/shape.h"

namespace keel {

/// A shape as collision sees it: convex pieces, or triangles.
struct Collider;
class Triangles;

/// Made on first use, by any thread, and kept by the shape. A Mesh gives convex pieces for a
/// dynamic body, and its own triangles for any other.
const Collider& collider_of(const Shape& shape, bool dynamic);

/// In the shape's frame.
Aabb bounds_of(const Collider& collider);

struct Transform {
  Vec3 position{};
  Quat rotation{};
};

/// Of a ball about the outer frame's origin that holds the shape.
float reach_of(const Collider& collider, const Transform& place);

struct Placed {
  const Collider* collider;
  Transform transform;
};

/// A shape on a body that moves and turns steadily through a step, from time 0 to 1.
struct Moving {
  const Collider* collider;
  Transform mount;  ///< Of the shape, in the body's frame and from its centre of mass.
  Transform start;  ///< Of the centre of mass.
  Vec3 travel;
  Vec3 turn;  ///< A rotation vector.
};

/// Up to four points that share a normal.
struct Manifold {
  struct Point {
    Vec3 arm_a, arm_b;  ///< From each centre of mass to that body's surface, at `time`.
    float separation;   ///< Along the normal, at `time`; negative where they overlap.
  };

  Vec3 normal;        ///< From a to b.
  float time;         ///< When in the step the bodies are as described.
  std::uint32_t key;  ///< Tells one pair of shapes' manifolds apart, alike from step to step.
  int count;
  Point points[4];  ///< Spare ones repeat the first.
};

/// Appends a manifold for each pair of pieces that is within `margin` at time 0, and one at the
/// time of impact for each other pair that comes to touch. Pieces that miss give none.
void collide(const Moving& a, const Moving& b, float margin, std::vector<Manifold>& out);

struct Proximity {
  float separation;  ///< Negative where they overlap.
  Vec3 normal;       ///< From a to b.
  Vec3 on_a, on_b;
};

/// The nearest or deepest points, if the separation is at most `reach`.
std::optional<Proximity> nearest(const Placed& a, const Placed& b, float reach);

struct CastHit {
  float fraction;  ///< Of the travel; 0 for one that starts inside.
  Vec3 point;      ///< On the target.
  Vec3 normal;     ///< Out of the target.
};

/// The first hit up to `max_fraction` of the travel, which is at most 1.
std::optional<CastHit> cast_ray(const Vec3& origin, const Vec3& travel, const Placed& target,
                                float max_fraction, Simd simd = Simd::best);
std::optional<CastHit> cast_shape(const Placed& shape, const Vec3& travel, const Placed& target,
                                  float max_fraction, Simd simd = Simd::best);

/// What cast_ray starts from, for a caller that tries many shapes and keeps one.
struct RayTrial {
  Vec3 origin, travel;
  float limit;             ///< On the fraction.
  float fraction = 1e30f;  ///< Beyond the limit for a miss.
  Vec3 outward{};          ///< A normal of any length, unless the fraction is 0.
};

void try_ray(RayTrial& ray, const Collider& collider, const Transform& place, Simd simd);

/// Up to `max_sweeps` rays, which get through a surface's triangles sooner together.
void try_rays(std::span<RayTrial> rays, const Triangles& triangles, const Transform& place,
              Simd simd);

}  // namespace keel
