#include "geometry/collision/collider.h"
#include "geometry/collision/meeting.h"

namespace keel {
namespace {

void collide_pieces(const Meeting& meeting, const Piece& a, const Piece& b, std::uint32_t key) {
  const Approach approach(meeting.a, meeting.start_a, meeting.b, meeting.start_b, b);
  const float margin = meeting.margin, motion = approach.motion(), keep = 3 * margin + motion;
  const Pair pair{a, b, relative(meeting.start_a.shape, meeting.start_b.shape)};
  const Vec3 between = pair.frame.point_out(b.center) - a.center;
  if (dot(between, between) > math::square(a.reach() + b.reach() + margin + motion)) return;

  Patch patch;
  if (motion <= margin) {
    if (touch(pair, margin + motion, keep, patch)) {
      meeting.report(patch, meeting.start_a, meeting.start_b, 0, key);
    }
    return;
  }
  const Vec3 travel = rotate(inverse(meeting.start_a.shape.rotation), approach.velocity());
  const auto nearest =
      proximity({a, b, pair.frame, travel}, margin + approach.straying() + rounding * motion);
  if (!nearest) return;
  std::optional impact = Approach::Impact{0, meeting.start_a, meeting.start_b, *nearest};
  if (nearest->separation > margin) {
    impact = approach.first_impact(a, *impact, landing_gap(pair, margin, motion));
    if (!impact) return;
  }
  spread_contact({a, b, relative(impact->a.shape, impact->b.shape)}, impact->nearest, keep, patch);
  meeting.report(patch, impact->a, impact->b, impact->time, key);
}

}  // namespace

void collide(const Moving& a, const Moving& b, float margin, std::vector<Manifold>& out) {
  const Moment start_a = start_of(a), start_b = start_of(b);
  const Meeting meeting{a, b, start_a, start_b, false, margin, out};
  std::uint32_t key = 0;
  if (a.collider->triangles || b.collider->triangles) {
    const Meeting ordered = a.collider->triangles ? meeting : meeting.reversed();
    for (const Polytope& polytope : ordered.b.collider->pieces) {
      collide_with_triangles(ordered, *ordered.a.collider->triangles, polytope.piece(),
                             key++ << 24);
    }
    return;
  }
  for (const Polytope& of_a : a.collider->pieces) {
    for (const Polytope& of_b : b.collider->pieces) {
      // In the larger piece's frame its faces are exact, and its turning counts least.
      if (of_a.piece().core_reach >= of_b.piece().core_reach) {
        collide_pieces(meeting, of_a.piece(), of_b.piece(), key++);
      } else {
        collide_pieces(meeting.reversed(), of_b.piece(), of_a.piece(), key++);
      }
    }
  }
}

}  // namespace keel
