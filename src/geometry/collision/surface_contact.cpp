// A convex piece against a surface's triangles. Everything is in the surface's frame.
#include <algorithm>

#include "geometry/collision/footing.h"
#include "geometry/collision/meeting.h"
#include "geometry/collision/patches.h"
#include "geometry/collision/sieve.h"

namespace keel {
namespace {

/// How many triangles ahead are remembered, and at how many times they are reported.
constexpr int max_impacts = 32, max_impact_times = 4;

class SurfaceContact {
 public:
  SurfaceContact(const Meeting& meeting, const Triangles& triangles, const Piece& piece,
                 std::uint32_t key)
      : meeting_(meeting),
        piece_(piece),
        key_(key),
        first_manifold_(meeting.out.size()),
        approach_(meeting.a, meeting.start_a, meeting.b, meeting.start_b, piece),
        start_(relative(meeting.start_a.shape, meeting.start_b.shape)),
        travel_(rotate(inverse(meeting.start_a.shape.rotation), approach_.velocity())),
        motion_(approach_.motion()),
        shallow_(math::min(meeting.margin, piece.reach()) / 4),
        sieve_(triangles, piece,
               {start_, is_slow() ? Vec3{} : travel_, meeting.margin, is_slow() ? 0 : straying()}) {
  }

  void run() {
    Patches patches;
    sieve_.sift([&](std::span<const Facet> facets) {
      // Each of these waits long for its arithmetic, and side by side they wait together.
      SmallList<Vec3, Sieve::capacity> normals;
      SmallList<Footing, Sieve::capacity> footings;
      for (const Facet& facet : facets) normals.emplace([&] { return normal_of(facet); });
      for (int i = 0; i < normals.size(); ++i) {
        footings.emplace([&] { return footing_of(piece_, start_, facets[i], normals[i]); });
      }
      for (int i = 0; i < normals.size(); ++i) visit(facets[i], normals[i], footings[i], patches);
      return impacts_.full() ? impacts_[max_impacts - 1].time : 1.0f;
    });
    report(patches, meeting_.start_a, meeting_.start_b, 0);
    for (int i = 0; i < max_impact_times && !impacts_.empty(); ++i) report_next_impact();
  }

 private:
  struct Impact {
    Facet facet;
    float time;
    float reach;  ///< Enough to find the contact again at that time.
  };

  /// Then it cannot come to any triangle but those within the margin.
  bool is_slow() const { return motion_ <= meeting_.margin; }

  /// An impact is reported from up to a tenth of the margin away, and rounding further.
  float straying() const {
    return approach_.straying() + meeting_.margin / 10 + 2 * rounding * motion_;
  }

  void visit(const Facet& facet, const Vec3& normal, const Footing& footing, Patches& patches) {
    const float margin = meeting_.margin;
    const float least_gap =
        footing.gap + math::min(dot(travel_, footing.normal), 0.0f) - approach_.straying();
    if (least_gap > margin) return;
    // A piece that skims the plane needs no warning of the triangles ahead.
    const bool warn = !is_slow() && least_gap < (footing.gap > margin ? 0 : -shallow_);
    const LoneTriangle triangle(facet, normal);
    const Pair pair{triangle.piece(), piece_, start_, warn ? travel_ : Vec3{}};
    const float sight = warn ? math::max(margin, straying()) : margin;
    const auto apart = add_contact(pair, facet, footing, margin, sight, patches);
    if (warn && apart.nearest) look_ahead(pair, facet, *apart.nearest);
  }

  struct Outcome {
    bool touches = false;
    std::optional<Proximity> nearest{};  ///< If it does not, but is within sight.
  };

  /// Adds the contact with a triangle that is within `reach`. `sight` is no less than that.
  Outcome add_contact(const Pair& pair, const Facet& facet, const Footing& footing, float reach,
                      float sight, Patches& patches) const {
    if (footing.gap + math::min(dot(pair.travel, footing.normal), 0.0f) > sight) return {};
    const Vec3& normal = pair.a.faces[0].normal;
    const float keep = 3 * meeting_.margin + motion_;
    Patch face, edge;
    const auto press_on_face = [&] {
      face.normal = footing.normal;
      if (piece_.kind != Piece::Kind::point) {
        clip_faces(pair, keep, face);
      } else if (lies_over(facet, normal, footing.foot)) {
        face.points.push(
            {footing.foot - footing.normal * (footing.gap + piece_.radius), footing.gap});
      }
    };
    const auto accept = [&](const Patch& patch) {
      patches.add(patch, pair.grain());
      return Outcome{true};
    };

    // Most contacts are the piece's lowest part on the face, which needs no search.
    const bool pressed = footing.gap > -shallow_ && footing.gap <= reach &&
                         (footing.gap < 0 || lies_over(facet, normal, footing.foot));
    if (pressed) {
      press_on_face();
      if (face.deepest() <= footing.gap + shallow_ / 8) return accept(face);
    }
    const std::optional<Proximity> nearest = proximity(pair, sight);
    if (!nearest || nearest->separation > reach) return {false, nearest};
    if (is_square_on(nearest->normal, normal)) {
      spread_contact(pair, {nearest->separation, footing.normal, nearest->on_a, nearest->on_b},
                     keep, edge);
      return accept(edge);
    }
    if (!sieve_.hides(nearest->on_a, nearest->normal, pair.noise())) {
      spread_contact(pair, *nearest, keep, edge);
      return accept(edge);
    }
    // Past an inner edge only the face pushes. It must not lift a piece that reaches far below
    // its plane but barely overlaps it, as one does that stands against a step.
    if (!pressed) press_on_face();
    const float depth = face.deepest();
    const bool pushes = depth <= reach && depth >= math::min(4 * nearest->separation, -shallow_);
    return pushes ? accept(face) : Outcome{false, nearest};
  }

  void look_ahead(const Pair& pair, const Facet& facet, const Proximity& nearest) {
    const Vec3& normal = pair.a.faces[0].normal;
    const auto impact =
        approach_.first_impact(pair.a, {0, meeting_.start_a, meeting_.start_b, nearest},
                               landing_gap(pair, meeting_.margin, motion_));
    if (!impact) return;
    float time = impact->time;
    const Proximity& touch = impact->nearest;
    if (!is_square_on(touch.normal, normal) &&
        sieve_.hides(touch.on_a, touch.normal, pair.noise())) {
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
      const LoneTriangle triangle(impact.facet, normal);
      const Pair pair{triangle.piece(), piece_, frame};
      if (!add_contact(pair, impact.facet, footing, impact.reach, impact.reach, patches).touches &&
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
  const Piece& piece_;
  std::uint32_t key_;
  std::size_t first_manifold_;
  Approach approach_;
  Frame start_;  ///< Of the piece.
  Vec3 travel_;
  float motion_;
  float shallow_;  ///< Metres: an overlap of less than this is a resting one.
  Sieve sieve_;
  SmallList<Impact, max_impacts> impacts_;  ///< Earliest first.
};

}  // namespace

void collide_with_triangles(const Meeting& meeting, const Triangles& triangles, const Piece& piece,
                            std::uint32_t key) {
  SurfaceContact(meeting, triangles, piece, key).run();
}

}  // namespace keel
