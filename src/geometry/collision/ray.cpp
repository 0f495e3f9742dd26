// Rays, in closed form.
#include "geometry/collision/collider.h"

namespace keel {
namespace {

struct Entry {
  float fraction;
  Vec3 normal;
};

/// Where a line from outside enters a ball about the origin. It is measured back from the nearest
/// point of the line, which stays exact for a small ball far away.
std::optional<double> enter_ball(const DVec3& origin, const DVec3& travel, double radius) {
  const double speed_squared = dot(travel, travel), toward = -dot(origin, travel);
  if (!(toward > 0)) return std::nullopt;
  const double nearest = toward / speed_squared;
  const DVec3 miss = origin + travel * nearest;
  const double room = radius * radius - dot(miss, miss);
  if (room < 0) return std::nullopt;
  return math::max(nearest - std::sqrt(room / speed_squared), 0.0);
}

std::optional<Entry> enter_round(const Piece& piece, const DVec3& origin, const DVec3& travel) {
  const double half = piece.half.y, radius = piece.radius;
  const auto on_core = [&](const DVec3& p) { return DVec3{0, math::clamp(p.y, -half, half), 0}; };
  if (norm(origin - on_core(origin)) <= radius) return Entry{};

  // Where the ray enters the endless cylinder tells which cap it may meet.
  const DVec3 across{origin.x, 0, origin.z};
  const bool within = dot(across, across) <= radius * radius;
  std::optional<double> fraction = within ? 0 : enter_ball(across, {travel.x, 0, travel.z}, radius);
  if (!fraction) return std::nullopt;
  const DVec3 entry = origin + travel * *fraction;
  if (math::abs(entry.y) >= half) fraction = enter_ball(origin - on_core(entry), travel, radius);
  if (!fraction) return std::nullopt;
  const DVec3 point = origin + travel * *fraction;
  return Entry{static_cast<float>(*fraction), to_float(unit_or(point - on_core(point), {0, 1, 0}))};
}

std::optional<Entry> enter_faces(const Piece& piece, const Vec3& origin, const Vec3& travel,
                                 float exit) {
  Entry entry{};
  for (const Piece::Face& face : piece.faces) {
    const float height = dot(face.normal, origin) - face.offset, sink = -dot(face.normal, travel);
    if (sink > 0) {
      if (height >= entry.fraction * sink) entry = {height / sink, face.normal};
    } else if (height > 0) {
      return std::nullopt;
    } else if (height > exit * sink) {
      exit = height / sink;
    }
  }
  return entry.fraction <= exit ? std::optional(entry) : std::nullopt;
}

std::optional<Entry> enter_triangles(const Triangles& triangles, const Vec3& origin,
                                     const Vec3& travel, float max_fraction) {
  const PiercingRay ray(origin, travel);
  std::optional<Facet> first;
  triangles.sweep({origin, origin}, travel, max_fraction, [&](const Facet& facet) {
    const float fraction = ray.pierce(facet);
    if (fraction >= 0 && fraction <= max_fraction && fraction < huge) {
      first = facet;
      max_fraction = fraction;
    }
    return max_fraction;
  });
  if (!first) return std::nullopt;
  const Vec3 normal = normal_of(*first);
  return Entry{max_fraction, dot(normal, travel) > 0 ? -normal : normal};
}

}  // namespace

std::optional<CastHit> cast_ray(const Vec3& origin, const Vec3& travel, const Placed& target,
                                float max_fraction) {
  const Frame frame{to_matrix(target.transform.rotation), target.transform.position};
  const Vec3 from = frame.point_in(origin), along = frame.direction_in(travel);
  std::optional<Entry> first;
  if (target.collider->triangles) {
    first = enter_triangles(*target.collider->triangles, from, along, max_fraction);
  }
  for (const Polytope& polytope : target.collider->pieces) {
    const Piece& piece = polytope.piece();
    const auto entry = piece.is_round() ? enter_round(piece, to_double(from), to_double(along))
                                        : enter_faces(piece, from, along, max_fraction);
    if (!entry || entry->fraction > max_fraction) continue;
    first = entry;
    max_fraction = entry->fraction;
  }
  if (!first) return std::nullopt;
  // A ray that starts inside crosses no surface, and faces itself.
  const Vec3 normal =
      first->normal == Vec3{} ? unit_or(-travel, {0, 1, 0}) : frame.axes * first->normal;
  return CastHit{first->fraction, origin + travel * first->fraction, normal};
}

}  // namespace keel
