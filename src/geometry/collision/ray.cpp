// Rays, in closed form. Whether one will hit a piece cannot be predicted, so that takes no branch,
// and the processor can start on the next piece meanwhile.
#include "geometry/collision/collider.h"
#include "geometry/collision/piercing_ray.h"
#include "geometry/collision/small_list.h"
#include "geometry/collision/support.h"

namespace keel {
namespace {

/// The lanes take the two balls at the ends of the core, and the barrel between them.
KEEL_INLINE float enter_round(const Piece& piece, const Vec3& origin, const Vec3& travel,
                              Vec3& outward) {
  const float half = piece.half.y;
  const Four ends(1, -1, 0, 0), is_ball(1, 1, 0, 0);
  const Four3 from{origin.x, is_ball * origin.y - ends * half, origin.z};
  const Four3 along{travel.x, is_ball * travel.y, travel.z};
  // Measuring from the line's nearest point stays exact for a small ball far away.
  const Four slowness = 1 / (dot(along, along) + 1e-24f), nearest = -dot(from, along) * slowness;
  const Four3 miss = from + along * nearest;
  const Four room = math::square(piece.radius) - dot(miss, miss);
  const Four within = square_root(abs(room) * slowness), enter = nearest - within;
  const Four time = where(enter > 0, enter);
  const four::Mask hit = (room >= 0) & (nearest + within >= 0) &
                         ((is_ball > 0) | (abs(origin.y + time * travel.y) < half));
  const Four times = select(hit, time, huge);
  outward = lane_of(from + along * time, greatest_lane(-times));
  return -greatest(-times)[0];
}

KEEL_INLINE float enter_faces(const Piece& piece, const Vec3& origin, const Vec3& travel,
                              Vec3& outward) {
  const Four3 from = splat(origin), along = splat(travel);
  Four enter = 0, leave = huge, blocks = 0, block = 0;
  for (const Piece::Planes& planes : piece.planes) {
    const Four3 normal = load(planes.normals);
    // A ray along a plane sinks towards it very slowly.
    const Four height = dot(normal, from) - Four::load(planes.offsets);
    const Four sink = 1e-30f - dot(normal, along), time = height / sink;
    const four::Mask rises = sink < 0;
    const Four entry = where(sink >= 0, time);
    blocks = select(entry > enter, block, blocks);
    enter = max(enter, entry);
    leave = min(leave, select(rises, time, huge));
    block = block + 1;
  }
  const int lane = greatest_lane(enter);
  const Piece::Block& normals = piece.planes[static_cast<int>(blocks[lane])].normals;
  outward = {normals.x[lane], normals.y[lane], normals.z[lane]};
  return select(greatest(enter) <= -greatest(-leave), greatest(enter), huge)[0] +
         0.0f;  // Any zero is made positive.
}

KEEL_INLINE float enter_piece(const Piece& piece, const Vec3& origin, const Vec3& travel,
                              Vec3& outward) {
  return piece.is_round() ? enter_round(piece, origin, travel, outward)
                          : enter_faces(piece, origin, travel, outward);
}

KEEL_INLINE bool is_turned(const Transform& place) {
  const Quat& q = place.rotation;
  return std::abs(q.x) + std::abs(q.y) + std::abs(q.z) > 0;
}

KEEL_INLINE std::pair<Vec3, Vec3> seen_from(const Transform& place, const RayTrial& ray) {
  const Vec3 origin = ray.origin - place.position;
  if (!is_turned(place)) return {origin, ray.travel};
  return {rotate(inverse(place.rotation), origin), rotate(inverse(place.rotation), ray.travel)};
}

}  // namespace

void try_ray(RayTrial& ray, const Collider& collider, const Transform& place, Simd simd) {
  if (collider.triangles) return try_rays({&ray, 1}, *collider.triangles, place, simd);
  const auto [origin, travel] = seen_from(place, ray);
  ray.fraction = enter_piece(collider.pieces[0].piece(), origin, travel, ray.outward);
  for (const Polytope& polytope : std::span(collider.pieces).subspan(1)) {
    Vec3 outward;
    const float fraction = enter_piece(polytope.piece(), origin, travel, outward);
    if (fraction < ray.fraction) ray.outward = outward;
    ray.fraction = math::min(ray.fraction, fraction);
  }
  if (is_turned(place)) ray.outward = rotate(place.rotation, ray.outward);
}

void try_rays(std::span<RayTrial> rays, const Triangles& triangles, const Transform& place,
              Simd simd) {
  SmallList<PiercingRay, max_sweeps> piercers;
  SmallList<BoxSweep, max_sweeps> sweeps;
  for (const RayTrial& ray : rays) {
    const std::pair<Vec3, Vec3> line = seen_from(place, ray);
    sweeps.emplace([&] { return BoxSweep{{line.first, line.first}, line.second, ray.limit}; });
  }
  for (const BoxSweep& sweep : sweeps)
    piercers.emplace([&] { return PiercingRay(sweep.box.low, sweep.travel); });
  const auto visit = [&](std::size_t i, const Facets& facets) {
    BoxSweep& sweep = sweeps.begin()[i];
    const Four fractions = piercers.begin()[i].pierce(facets);
    if (bits(fractions <= sweep.limit) == 0) return sweep.limit;
    const int lane = greatest_lane(-fractions);
    const Vec3 area = area_of(facets[lane]);
    rays[i].outward = area * std::copysign(1.0f, -dot(area, sweep.travel));
    return rays[i].fraction = sweep.limit = fractions[lane];
  };
  triangles.sweep(sweeps, visit, simd);
  if (!is_turned(place)) return;
  for (RayTrial& ray : rays) ray.outward = rotate(place.rotation, ray.outward);
}

std::optional<CastHit> cast_ray(const Vec3& origin, const Vec3& travel, const Placed& target,
                                float max_fraction, Simd simd) {
  RayTrial ray{origin, travel, max_fraction};
  try_ray(ray, *target.collider, target.transform, simd);
  if (!(ray.fraction <= max_fraction)) return std::nullopt;
  return CastHit{ray.fraction, origin + travel * ray.fraction,
                 unit_or(ray.fraction > 0 ? ray.outward : -travel, {0, 1, 0})};
}

}  // namespace keel
