// A convex piece against a surface's triangles. Everything is in the surface's frame.
#include <algorithm>

#include "geometry/collision/facets.h"
#include "geometry/collision/meeting.h"
#include "geometry/collision/patches.h"
#include "geometry/collision/support.h"

namespace keel {
namespace {

/// How many triangles ahead are remembered, and at how many times they are reported.
constexpr int max_impacts = 32, max_impact_times = 4;

/// How a piece stands to a triangle's plane.
struct Footing {
  Vec3 normal;  ///< Towards the side that holds most of the piece.
  Vec3 foot;    ///< The core's lowest vertex.
  float gap;
};

Footing footing_of(const Piece& piece, const Frame& frame, const Facet& facet, const Vec3& normal) {
  const auto on_side = [&](const Vec3& up) {
    const Vec3 foot = frame.point_out(piece.vertex(support(piece, frame.direction_in(-up))));
    return Footing{up, foot, dot(foot - facet[0], up) - piece.radius};
  };
  const Footing footing =
      on_side(dot(frame.point_out(piece.center) - facet[0], normal) < 0 ? -normal : normal);
  // Only a hull can be so lopsided that its centre misleads.
  if (footing.gap >= 0 || piece.kind != Piece::Kind::hull) return footing;
  const Footing behind = on_side(-footing.normal);
  return behind.gap > footing.gap ? behind : footing;
}

bool lies_over(const Facet& facet, const Vec3& normal, const Vec3& point) {
  for (int from = 2, to = 0; to < 3; from = to++) {
    if (dot(cross(facet[to] - facet[from], point - facet[from]), normal) < 0) return false;
  }
  return true;
}

/// When a moving point comes to lie over a triangle, and when it leaves.
std::pair<float, float> times_over(const Facet& facet, const Vec3& normal, const Vec3& point,
                                   const Vec3& travel) {
  float entry = 0, exit = 1;
  for (int from = 2, to = 0; to < 3; from = to++) {
    const Vec3 inward = cross(normal, facet[to] - facet[from]);
    const float outside = dot(facet[from] - point, inward), rate = dot(travel, inward);
    if (rate > 0) {
      entry = math::max(entry, outside / rate);
    } else if (outside > exit * rate) {
      exit = outside > 0 ? 0 : outside / rate;
    }
  }
  return {entry, exit};
}

class SurfaceContact {
 public:
  SurfaceContact(const Meeting& meeting, const Triangles& triangles, const Piece& piece,
                 std::uint32_t key)
      : meeting_(meeting),
        triangles_(triangles),
        piece_(piece),
        key_(key),
        first_manifold_(meeting.out.size()),
        approach_(meeting.a, meeting.start_a, meeting.b, meeting.start_b, piece),
        start_(relative(meeting.start_a.shape, meeting.start_b.shape)),
        travel_(rotate(inverse(meeting.start_a.shape.rotation), approach_.velocity())),
        motion_(approach_.motion()),
        shallow_(math::min(meeting.margin, piece.reach()) / 4) {}

  void run() {
    const float margin = meeting_.margin;
    const bool slow = motion_ <= margin;
    Patches patches;
    const auto visit = [&](const Facet& facet) {
      const Vec3 normal = normal_of(facet);
      const Footing footing = footing_of(piece_, start_, facet, normal);
      const float least_gap =
          footing.gap + math::min(dot(travel_, footing.normal), 0.0f) - approach_.straying();
      if (least_gap > margin) return;
      if (add_contact(facet, normal, start_, footing, slow ? margin + motion_ : margin, patches))
        return;
      // A piece that skims the plane needs no warning of the triangles ahead.
      if (!slow && least_gap < (footing.gap > margin ? 0 : -shallow_)) look_ahead(facet, normal);
    };
    const Aabb box = widened(bounds_of(piece_, start_), margin + approach_.straying());
    if (norm(travel_) < piece_.reach()) {
      const Aabb all = swept(box, travel_);
      triangles_.find(all,
                      [&](const Facets& facets) { facets.for_each(facets.meeting(all), visit); });
    } else {
      triangles_.sweep(
          box, travel_, 1,
          [&](const Facets& facets) {
            facets.for_each(facets.meeting(box, travel_, 1), visit);
            return impacts_.full() ? impacts_[max_impacts - 1].time : 1.0f;
          },
          Simd::best);
    }
    report(patches, meeting_.start_a, meeting_.start_b, 0);
    for (int i = 0; i < max_impact_times && !impacts_.empty(); ++i) report_next_impact();
  }

 private:
  struct Impact {
    Facet facet;
    float time;
    float reach;  ///< Enough to find the contact again at that time.
  };

  /// Returns whether the triangle gave a contact.
  bool add_contact(const Facet& facet, const Vec3& normal, const Frame& frame,
                   const Footing& footing, float reach, Patches& patches) const {
    if (footing.gap > reach) return false;
    const LoneTriangle triangle(facet, normal);
    const Pair pair{triangle.piece(), piece_, frame};
    const float keep = 3 * meeting_.margin + motion_, grain = pair.grain();
    Patch patch;
    const auto press_on_face = [&] {
      patch.normal = footing.normal;
      if (piece_.kind != Piece::Kind::point) {
        clip_faces(pair, keep, patch);
      } else if (lies_over(facet, normal, footing.foot)) {
        patch.points.push(
            {footing.foot - footing.normal * (footing.gap + piece_.radius), footing.gap});
      }
    };
    const auto accept = [&] {
      patches.add(patch, grain);
      return true;
    };

    // Most contacts are the piece's lowest part on the face, which needs no search.
    if (footing.gap > -shallow_ && (footing.gap < 0 || lies_over(facet, normal, footing.foot))) {
      press_on_face();
      if (patch.deepest() <= footing.gap + shallow_ / 8) return accept();
      patch.points.clear();
    }
    const std::optional<Proximity> nearest = proximity(pair, reach);
    if (!nearest) return false;
    if (is_square_on(nearest->normal, normal)) {
      spread_contact(pair, {nearest->separation, footing.normal, nearest->on_a, nearest->on_b},
                     keep, patch);
      return accept();
    }
    if (!triangles_.hides(nearest->on_a, nearest->normal, pair.noise())) {
      spread_contact(pair, *nearest, keep, patch);
      return accept();
    }
    // Past an inner edge only the face pushes. It must not lift a piece that reaches far below
    // its plane but barely overlaps it, as one does that stands against a step.
    press_on_face();
    const float depth = patch.deepest();
    return depth <= reach && depth >= math::min(4 * nearest->separation, -shallow_) && accept();
  }

  void look_ahead(const Facet& facet, const Vec3& normal) {
    const LoneTriangle triangle(facet, normal);
    const Pair pair{triangle.piece(), piece_, start_};
    const std::optional<Proximity> nearest = proximity(pair, motion_);
    if (!nearest) return;
    const auto impact =
        approach_.first_impact(triangle.piece(), {0, meeting_.start_a, meeting_.start_b, *nearest},
                               landing_gap(pair, meeting_.margin, motion_));
    if (!impact) return;
    float time = impact->time;
    const Proximity& touch = impact->nearest;
    if (!is_square_on(touch.normal, normal) &&
        triangles_.hides(touch.on_a, touch.normal, pair.noise())) {
      // The piece passes over an inner edge, as at the foot of a ramp, and may meet the face later.
      const Footing footing =
          footing_of(piece_, relative(impact->a.shape, impact->b.shape), facet, normal);
      const float closing = -dot(travel_, footing.normal);
      if (closing <= 0) return;
      float wait = math::max(footing.gap + shallow_ / 2, 0.0f) / closing;
      const auto [entry, exit] = times_over(facet, normal, footing.foot, travel_);
      if (entry < exit)
        wait = math::max(wait, math::min(entry + shallow_ / motion_, (entry + exit) / 2));
      time += wait;
      if (time > 1) return;
    }
    if (impacts_.full()) {
      if (time >= impacts_[max_impacts - 1].time) return;
      impacts_.pop();
    }
    impacts_.push_sorted(
        0, {facet, time, math::max(touch.separation, 0.0f) + meeting_.margin + pair.noise()},
        [](const Impact& a, const Impact& b) { return a.time < b.time; });
  }

  /// Reports the earliest impact, with every other triangle ahead that is close by then.
  void report_next_impact() {
    const float time = impacts_[0].time;
    const Moment a = moment_of(meeting_.a, time), b = moment_of(meeting_.b, time);
    const Frame frame = relative(a.shape, b.shape);
    Patches patches;
    int waiting = 0;
    for (const Impact& impact : impacts_) {
      const Vec3 normal = normal_of(impact.facet);
      const Footing footing = footing_of(piece_, frame, impact.facet, normal);
      if (!add_contact(impact.facet, normal, frame, footing, impact.reach, patches) &&
          impact.time > time) {
        impacts_[waiting++] = impact;
      }
    }
    while (impacts_.size() > waiting) impacts_.pop();
    report(patches, a, b, time);
  }

  /// A key comes from the normal, so that it lasts while a body slides from triangle to triangle.
  void report(Patches& patches, const Moment& a, const Moment& b, float time) const {
    for (Patch& patch : patches.all()) {
      std::uint32_t key = 0;
      for (int axis = 0; axis < 3; ++axis)
        key = (key | static_cast<std::uint32_t>(patch.normal[axis] * 15 + 15.5f)) << 5;
      key |= key_;
      const auto earlier = std::span(meeting_.out).subspan(first_manifold_);
      while (std::ranges::find(earlier, key, &Manifold::key) != earlier.end()) ++key;
      meeting_.report(patch, a, b, time, key);
    }
  }

  const Meeting& meeting_;
  const Triangles& triangles_;
  const Piece& piece_;
  std::uint32_t key_;
  std::size_t first_manifold_;
  Approach approach_;
  Frame start_;  ///< Of the piece.
  Vec3 travel_;
  float motion_;
  float shallow_;  ///< Metres: an overlap of less than this is a resting one.
  SmallList<Impact, max_impacts> impacts_;  ///< Earliest first.
};

}  // namespace

void collide_with_triangles(const Meeting& meeting, const Triangles& triangles, const Piece& piece,
                            std::uint32_t key) {
  SurfaceContact(meeting, triangles, piece, key).run();
}

}  // namespace keel
