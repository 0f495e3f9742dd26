// The overlap of two faces. Its corners are the ends of what lies inside one face of each of the
// other's edges, and the corners of the first that lie inside the other. The lanes take the edges.
#include "geometry/collision/pair.h"
#include "geometry/collision/support.h"

namespace keel {
namespace {

/// A face that is steeper than this to the normal bears no load, and clips badly.
constexpr float least_facing = 0.2f;

/// A face's corners in a's frame, or the ends of a segment.
class Outline {
 public:
  KEEL_INLINE Outline(const Piece& piece, const Piece::Face* face, const Frame* frame)
      : piece_(piece),
        loop_(face != nullptr ? piece.loops + face->first : ends),
        count_(face != nullptr ? face->count : 2),
        frame_(frame) {}

  int count() const { return count_; }

  KEEL_INLINE Vec3 corner(int i) const {
    const Vec3 vertex = piece_.vertex(loop_[i]);
    return frame_ != nullptr ? frame_->point_out(vertex) : vertex;
  }

  /// Four in turn, going on round the outline.
  KEEL_INLINE Four3 corners(int first) const {
    const auto at = [&](int i) {
      i -= count_ * int{i >= count_};
      return piece_.vertex(loop_[i - count_ * int{i >= count_}]);
    };
    const Vec3 a = at(first), b = at(first + 1), c = at(first + 2), d = at(first + 3);
    const Four3 own{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
    return frame_ != nullptr ? splat(frame_->axes) * own + splat(frame_->origin) : own;
  }

 private:
  static constexpr std::uint8_t ends[2] = {0, 1};

  const Piece& piece_;
  const std::uint8_t* loop_;
  int count_;
  const Frame* frame_;
};

/// The shares of four edges that a window cuts off each end. An end that is outside by less
/// than a slack counts as inside.
struct Spans {
  Four enter = 0, leave = 0;
  Four loose_enter = 0, loose_leave = 0;  ///< For a window that is wider by the slack.
  unsigned beyond = 0;                    ///< Those wholly beyond one side.

  /// Takes how far the ends are beyond a side.
  KEEL_INLINE void cut(Four first, Four last, Four slack) {
    const four::Mask starts_out = first > slack, ends_out = last > slack;
    const Four rate = 1 / (first - last + 1e-30f), time = first * rate,
               loose = (first - slack) * rate;
    enter = max(enter, where(starts_out, time));
    leave = max(leave, where(ends_out, 1 - time));
    loose_enter = max(loose_enter, where(starts_out, loose));
    loose_leave = max(loose_leave, where(ends_out, 1 - loose));
    beyond |= bits(starts_out & ends_out);
  }
};

}  // namespace

void clip_faces(const Pair& pair, float keep, Patch& patch) {
  const Vec3 normal = patch.normal, toward_a = pair.frame.direction_in(-normal);
  const Piece::Face* face_a = pair.a.is_round() ? nullptr : &supporting_face(pair.a, normal);
  const Piece::Face* face_b = pair.b.is_round() ? nullptr : &supporting_face(pair.b, toward_a);
  const float facing_a = face_a != nullptr ? dot(face_a->normal, normal) : 0;
  const float facing_b = face_b != nullptr ? dot(face_b->normal, toward_a) : 0;
  if (!(math::max(facing_a, facing_b) >= least_facing)) return;

  // The squarer face is the window, and the other is cut to fit it.
  const bool window_on_a = facing_a >= facing_b - 1e-4f;
  const Outline of_a(pair.a, face_a, nullptr), of_b(pair.b, face_b, &pair.frame);
  const Outline &window = window_on_a ? of_a : of_b, &other = window_on_a ? of_b : of_a;
  const Vec3 out = window_on_a ? normal : -normal;
  // Along this, a point's height is how far it must go along the normal to reach a's face, or b's.
  const auto height_over = [&](bool a) {
    return (a ? face_a->normal : pair.frame.axes * face_b->normal) *
           (1 / math::max(a ? facing_a : facing_b, 1e-6f));
  };
  const Vec3 plane = height_over(window_on_a);
  const float radii = pair.a.radius + pair.b.radius, slack = pair.grain();

  SmallList<Vec3, max_piece_vertices + 1> rim;
  for (int i = 0; i < window.count(); ++i) rim.push(window.corner(i));
  rim.push(rim[0]);
  bool outside[max_piece_vertices];  // Of the other face, for each of the window's corners.

  const auto add = [&](const Four3& points, unsigned lanes) {
    if (lanes == 0) return;
    const Four heights = dot(points - splat(rim[0]), splat(plane));
    const Four3 on_a = points + splat(normal) * (window_on_a ? -heights : Four(pair.a.radius));
    const Four separations = heights - radii;
    for (lanes &= bits(separations <= keep); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      patch.points.push({lane_of(on_a, lane), separations[lane]});
    }
  };
  const bool is_segment = other.count() == 2;
  for (int first = 0; first < other.count(); first += 4) {
    const Four3 from = other.corners(first), to = other.corners(first + 1), edge = to - from;
    Spans spans;
    for (int i = 0; i < window.count(); ++i) {
      const Vec3 side = cross(rim[i + 1] - rim[i], out);
      const auto beyond = [&](const Four3& end) { return dot(end - splat(rim[i]), splat(side)); };
      spans.cut(beyond(from), beyond(to), norm(side) * slack);
    }
    const unsigned inside = bits(spans.loose_enter + spans.loose_leave <= 1) & ~spans.beyond &
                            ((1u << math::min(other.count() - first, 4)) - 1);
    add(from + edge * clamp(spans.enter, 0, 1), inside);
    // A segment is two edges, there and back, and so both its ends are entries.
    if (is_segment) return;
    add(to - edge * clamp(spans.leave, 0, 1), inside & bits(spans.leave > 0));
    const Four3 outward = cross(splat(out), edge);  // This face is seen from behind.
    const Four clearly = length(outward) * slack;
    for (int i = 0; i < window.count(); ++i) {
      const bool beyond = bits(dot(from - splat(rim[i]), outward) <= clearly) != 0;
      outside[i] = beyond | (first > 0 && outside[i]);
    }
  }
  for (int i = 0; i < window.count(); ++i) {
    if (outside[i]) continue;
    const float height = dot(rim[i] - other.corner(0), height_over(!window_on_a));
    if (height <= keep)
      patch.points.push({window_on_a ? rim[i] : rim[i] - normal * height, height});
  }
}

}  // namespace keel
