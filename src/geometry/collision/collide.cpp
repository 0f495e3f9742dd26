#include "geometry/collision/collider.h"
#include "geometry/collision/impact.h"

namespace keel {
namespace {

/// Two bodies in the order that suits the test, which may not be the caller's.
struct Meeting {
  const Moving &a, &b;
  const Moment &start_a, &start_b;
  bool swapped;
  float margin;
  std::vector<Manifold>& out;

  Meeting reversed() const { return {b, a, start_b, start_a, !swapped, margin, out}; }

  void report(Patch& patch, const Moment& at_a, const Moment& at_b, float time,
              std::uint32_t key) const {
    reduce_to_four(patch);
    const Frame to_arm{to_matrix(at_a.shape.rotation), at_a.shape.position - at_a.center};
    const Vec3 normal = to_arm.axes * patch.normal, between = at_b.center - at_a.center;
    Manifold& manifold = out.emplace_back();
    manifold.normal = swapped ? -normal : normal;
    manifold.time = time;
    manifold.key = key;
    manifold.count = patch.points.size();
    for (int i = 0; i < manifold.count; ++i) {
      const auto& [on_a, separation] = patch.points[i];
      const Vec3 arm_a = to_arm.point_out(on_a), arm_b = arm_a - between + normal * separation;
      manifold.points[i] = {swapped ? arm_b : arm_a, swapped ? arm_a : arm_b, separation};
    }
  }
};

/// How far apart an advancing pair stops: near enough to tell a hit from a miss by a hundredth of
/// the smaller piece, and clear of rounding.
float landing_gap(const Pair& pair, float margin, float motion) {
  return math::min(margin / 10, math::min(pair.a.reach(), pair.b.reach()) / 100) + pair.noise() +
         2 * rounding * motion;
}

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
  const std::optional<Proximity> nearest = proximity(pair, margin + motion);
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
