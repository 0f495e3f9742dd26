// Rays, in closed form. Whether one will hit a piece cannot be predicted, so that takes no branch,
// and the processor can start on the next piece meanwhile.
#include "geometry/collision/collider.h"
#include "geometry/collision/piercing_ray.h"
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
  const Four time = select(enter > 0, enter, 0);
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
    const four::Mask later = (sink >= 0) & (time > enter);
    enter = select(later, time, enter);
    blocks = select(later, block, blocks);
    leave = min(leave, select(sink < 0, time, huge));
    block = block + 1;
  }
  const int lane = greatest_lane(enter);
  const Piece::Block& normals = piece.planes[static_cast<int>(blocks[lane])].normals;
  outward = {normals.x[lane], normals.y[lane], normals.z[lane]};
  return select(greatest(enter) <= -greatest(-leave), greatest(enter), huge)[0];
}

float enter_triangles(const Triangles& triangles, Vec3 origin, Vec3 travel, float max_fraction,
                      Simd simd, Vec3& outward) {
  const PiercingRay ray(origin, travel);
  float first = huge;
  const auto visit = [&](const Facets& facets) {
    const Four fractions = ray.pierce(facets);
    if (bits(fractions <= max_fraction) == 0) return max_fraction;
    const int lane = greatest_lane(-fractions);
    const Vec3 area = area_of(facets[lane]);
    outward = area * std::copysign(1.0f, -dot(area, travel));
    return first = max_fraction = fractions[lane];
  };
  triangles.sweep({origin, origin}, travel, max_fraction, visit, simd);
  return first;
}

KEEL_INLINE float enter_piece(const Piece& piece, const Vec3& origin, const Vec3& travel,
                              Vec3& outward) {
  return piece.is_round() ? enter_round(piece, origin, travel, outward)
                          : enter_faces(piece, origin, travel, outward);
}

float enter_pieces(const Collider& collider, Vec3 origin, Vec3 travel, Vec3& outward) {
  float first = huge;
  for (const Polytope& polytope : collider.pieces) {
    Vec3 own;
    const float fraction = enter_piece(polytope.piece(), origin, travel, own);
    if (fraction < first) outward = own;
    first = math::min(first, fraction);
  }
  return first;
}

KEEL_INLINE float enter_collider(const Collider& collider, const Vec3& origin, const Vec3& travel,
                                 float max_fraction, Simd simd, Vec3& outward) {
  if (collider.pieces.size() == 1) {
    return enter_piece(collider.pieces[0].piece(), origin, travel, outward);
  }
  if (!collider.triangles) return enter_pieces(collider, origin, travel, outward);
  return enter_triangles(*collider.triangles, origin, travel, max_fraction, simd, outward);
}

}  // namespace

float enter(Vec3 origin, Vec3 travel, const Collider& collider, const Transform& place,
            float max_fraction, Simd simd, Vec3& outward) {
  const Vec3 from = origin - place.position;
  const Quat& q = place.rotation;
  if (std::abs(q.x) + std::abs(q.y) + std::abs(q.z) == 0) {
    return enter_collider(collider, from, travel, max_fraction, simd, outward);
  }
  const Frame frame{to_matrix(q), {}};
  const float fraction = enter_collider(collider, frame.direction_in(from),
                                        frame.direction_in(travel), max_fraction, simd, outward);
  outward = frame.axes * outward;
  return fraction;
}

std::optional<CastHit> cast_ray(const Vec3& origin, const Vec3& travel, const Placed& target,
                                float max_fraction, Simd simd) {
  Vec3 outward;
  const float fraction =
      enter(origin, travel, *target.collider, target.transform, max_fraction, simd, outward);
  if (!(fraction <= max_fraction)) return std::nullopt;
  return CastHit{fraction, origin + travel * fraction,
                 unit_or(fraction > 0 ? outward : -travel, {0, 1, 0})};
}

}  // namespace keel
