#include "dynamics/walking/figure.h"

#include "core/scalar_math.h"
#include "dynamics/walking/walls.h"

namespace keel {
namespace {

/// Lays the y axis along `axis`, one way or the other.
Quat along(const Vec3& axis) {
  const Vec3 upper = axis.y < 0 ? -axis : axis;
  return normalized(Quat{upper.z, 0, -upper.x, 1 + upper.y});
}

}  // namespace

Capsule core_of(const Build& build) {
  return {.radius = build.radius - skin, .length = build.height - 2 * build.radius};
}

Figure::Figure(const Collider& core, const Build& build, const Vec3& up,
               std::span<const Obstacle> obstacles)
    : core_(core), build_(build), up_(up), rotation_(along(up)), obstacles_(obstacles) {}

Placed Figure::core_at(const Vec3& feet) const {
  return {&core_, {feet + up_ * (build_.height / 2), rotation_}};
}

std::optional<Bump> Figure::cast(const Vec3& feet, const Vec3& travel, float time_left) const {
  // The core looks this far beyond its travel, for what the skin would touch.
  constexpr float lookahead = 4 * skin;
  std::optional<Bump> first;
  for (const Obstacle& obstacle : obstacles_) {
    // Each cast is in the obstacle's own frame, so neither can pass through the other.
    const Vec3 shift = obstacle.travel * time_left, relative = travel - shift;
    const float distance = length(relative);
    if (distance < 1e-6f) continue;
    const float stretch = 1 + lookahead / distance;
    const auto hit = cast_shape(core_at(feet + shift), relative * stretch, obstacle.shape, 1);
    if (!hit) continue;
    const float approach = -dot(relative, hit->normal);
    if (approach <= 0) continue;
    const float fraction = math::max(0.0f, hit->fraction * stretch - skin / approach);
    if (fraction < (first ? first->fraction : 1)) {
      first = Bump{&obstacle, fraction, hit->point, hit->normal};
    }
  }
  return first;
}

Vec3 Figure::pushed_clear(Vec3 feet, bool standing, float time_left) const {
  // Rounding alone must move nothing, or a character that stands still would creep.
  constexpr float least_gap = 0.9f * skin;
  // If level pushes have not freed it, it is wedged, and must give way up or down as well.
  constexpr int level_rounds = 2, rounds = 24;
  bool moved = true;
  for (int round = 0; moved && round < rounds; ++round) {
    moved = false;
    for (const Obstacle& obstacle : obstacles_) {
      const auto gap =
          nearest(obstacle.shape, core_at(feet + obstacle.travel * time_left), least_gap);
      if (!gap) continue;
      feet += push_of(gap->normal, standing && round < level_rounds) * (skin - gap->separation);
      moved = true;
    }
  }
  return feet;
}

Vec3 Figure::push_of(const Vec3& normal, bool standing) const {
  constexpr float least_lean =
      0.05f;  // A ceiling that is flatter has no direction to push back in.
  if (!standing) return normal;
  if (is_walkable(normal)) return up_ / dot(normal, up_);
  const Vec3 back = level(normal);
  return length(back) < least_lean ? normal : back / dot(back, back);
}

Vec3 Figure::support(const Bump& first, const Vec3& feet) const {
  const Vec3 fall = up_ * (-2 * skin);
  Walls walls;
  Vec3 slip = fall;
  for (std::optional<Bump> bump = first; bump && !walls.full(); bump = cast(feet, slip)) {
    walls.add(*bump, bump->normal);
    slip = walls.slid(fall, nullptr);
  }
  return normalized(slip - fall);
}

std::optional<Vec3> Figure::tread_at(const Bump& bump, const Vec3& feet) const {
  constexpr float inset = 2 * skin, rise = 8 * skin;
  if (dot(bump.normal, up_) < 1e-3f) return std::nullopt;
  const Vec3 outwards = level(bump.normal);
  if (length(outwards) > 1e-3f) {
    const Vec3 above = bump.point - normalized(outwards) * inset + up_ * rise;
    const auto hit = cast_ray(above, up_ * (-2 * rise), bump.obstacle->shape, 1);
    if (hit && hit->fraction > 0 && is_walkable(hit->normal)) return hit->normal;
  }
  if (is_walkable(bump.normal)) return bump.normal;
  // A gully between slopes that are each too steep can be stood in, and so jumped out of.
  const Vec3 held = support(bump, feet);
  return is_walkable(held) ? std::optional(held) : std::nullopt;
}

}  // namespace keel
