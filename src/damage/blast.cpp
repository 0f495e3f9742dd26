// A blast's pressure, and its sum over a surface.
#include <algorithm>
#include <array>

#include "core/checks.h"
#include "core/float_mode.h"
#include "geometry/collision/vectors.h"
#include "keel/damage.h"

namespace keel {
namespace {

/// A triangle is halved until its sides are below this share of the radius.
constexpr float finest = 0.2f;

bool covers(const Seam& seam, const Vec3& point, const Vec3& normal) {
  const float size = norm(seam.u) + norm(seam.v);
  return math::abs(dot(normal, seam.u)) + math::abs(dot(normal, seam.v)) < 0.1f * size &&
         distance_to(seam, point) < 0.05f * size;
}

struct Pusher {
  const Blast& blast;
  Vec3 center;
  std::span<const Seam> covered;
  Vec6 sum{};

  void add(const std::array<Vec3, 3>& corners, const Vec3& normal, float area) {
    const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3;
    const Vec3 sides{norm(corners[1] - corners[0]), norm(corners[2] - corners[1]),
                     norm(corners[0] - corners[2])};
    const int first = largest_axis(sides);
    const float distance = norm(center - middle);
    if (distance - sides[first] > blast.radius) return;
    // Floats could not halve it further, far from the origin.
    if (sides[first] > math::max(finest * blast.radius, 1e-5f * norm(middle))) {
      const Vec3 &a = corners[first], &b = corners[(first + 1) % 3], &c = corners[(first + 2) % 3];
      add({a, (a + b) / 2, c}, normal, area / 2);
      add({(a + b) / 2, b, c}, normal, area / 2);
      return;
    }
    const float pressure = blast.pressure_at(distance);
    const auto hides = [&](const Seam& seam) { return covers(seam, middle, normal); };
    if (pressure == 0 || std::ranges::any_of(covered, hides)) return;
    const float facing = math::max(dot(normal, unit_or(center - middle, normal)), 0.0f);
    sum = sum + acting_at(Vec6{normal * (-pressure * blast.duration * facing * area)}, middle);
  }
};

}  // namespace

float Blast::pressure_at(float distance) const {
  return distance < radius ? pressure * math::square(1 - distance / radius) : 0;
}

float Blast::energy() const {
  return static_cast<float>(pressure * (4 * pi / 30) * radius * radius * radius);
}

float distance_to(const Seam& seam, const Vec3& point) {
  const FloatMode mode;
  Vec3 offset = point - seam.center;
  for (const Vec3& side : {seam.u, seam.v})
    offset -= side * math::clamp(dot(offset, side) / (dot(side, side) + 1e-30f), -1.0f, 1.0f);
  return norm(offset);
}

Vec6 blast_impulse(const Blast& blast, const Mesh& hull, std::span<const Seam> covered) {
  const FloatMode mode;
  check(blast);
  Pusher pusher{blast, to_float(blast.position), covered};
  for (const Triangle& t : hull.triangles) {
    const std::array corners{hull.vertices.at(t[0]), hull.vertices.at(t[1]),
                             hull.vertices.at(t[2])};
    const Vec3 area = cross(corners[1] - corners[0], corners[2] - corners[0]) / 2;
    if (dot(area, pusher.center - corners[0]) > 0)
      pusher.add(corners, unit_or(area, {}), norm(area));
  }
  return pusher.sum;
}

void check(const Blast& blast) {
  require_within(blast.position, 1e15, "position");
  require_between(blast.radius, 1e-3, 1e6, "radius");
  require_between(blast.pressure, 0, 1e15, "pressure");
  require_between(blast.duration, 0, 10, "duration");
}

}  // namespace keel
