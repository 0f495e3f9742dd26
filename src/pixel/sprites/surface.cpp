#include "pixel/sprites/surface.h"

#include <optional>
#include <span>

#include "pixel/edge.h"

namespace keel::pixel {
namespace {

constexpr int max_tread = 32;   ///< Pixels. A slope with longer stairs, under 2°, is flat.
constexpr int max_stairs = 31;  ///< That a slope is measured over, to either side.
constexpr int max_span = 28;    ///< Likewise, in pixels.

/// Follows the edge of a solid one way, run by run. Its points are from the corner of a seed pixel.
class Tracer {
 public:
  Tracer(const Bits& bits, Pixel seed, Pixel face, Pixel way)
      : bits_(bits), seed_(seed), edge_{seed, face, way} {
    run();
  }

  /// Of the straight run that it is on.
  Pixel end() const { return edge_.end() - seed_; }
  /// There, as in Edge. Zero if the run is too long to follow.
  int turn() const { return turn_; }

  /// The next outer corner, unless more than one inner one comes first.
  std::optional<Pixel> next_corner() {
    if (has_begun_ && turn_ > 0) go_round();
    has_begun_ = true;
    if (turn_ < 0) go_round();
    return turn_ > 0 ? std::optional(end()) : std::nullopt;
  }

 private:
  void run() {
    for (int length = 0; length < max_tread; ++length) {
      turn_ = edge_.turn([&](Pixel p) { return bits_.is_solid(p); });
      if (turn_ != 0) return;
      edge_ = edge_.after(0);
    }
  }

  void go_round() {
    edge_ = edge_.after(turn_);
    run();
  }

  const Bits& bits_;
  Pixel seed_;
  Edge edge_;
  int turn_ = 0;
  bool has_begun_ = false;
};

/// Whether two outer corners are one stair apart, going the same way as another stair.
bool is_stair(Pixel step, Pixel like) {
  return std::min(std::abs(step.x), std::abs(step.y)) == 1 && step.x * like.x > 0 &&
         step.y * like.y > 0;
}

/// On a straight line, rounding moves each corner by less than a pixel along its tread.
bool is_straight(std::span<const Pixel> corners) {
  const Pixel chord = corners.back() - corners.front();
  return std::ranges::all_of(corners, [&](Pixel corner) {
    const Pixel offset = corner - corners.front();
    return std::abs(chord.x * offset.y - chord.y * offset.x) <
           std::min(std::abs(chord.x), std::abs(chord.y));
  });
}

}  // namespace

Surface surface_at(const Bits& bits, Pixel pixel, Pixel face) {
  const Pixel way{face.y, -face.x};
  std::array tracers{Tracer(bits, pixel, face, Pixel{} - way), Tracer(bits, pixel, face, way)};
  const Surface flat{pixel, to_vec(tracers[0].end()), to_vec(tracers[1].end()), to_vec(face),
                     false};
  if (tracers[0].turn() * tracers[1].turn() >= 0) return flat;
  const std::optional<Pixel> behind = tracers[0].next_corner(), ahead = tracers[1].next_corner();
  if (!behind || !ahead || !is_stair(*ahead - *behind, *ahead - *behind)) return flat;

  // The flight grows by turns at each end, faster and faster, for as long as it stays straight.
  std::array<Pixel, 2 * max_stairs + 2> corners;
  std::array<int, 2> ends{max_stairs, max_stairs + 1};
  corners[ends[0]] = *behind;
  corners[ends[1]] = *ahead;
  const auto flight = [&] { return std::span(corners).first(ends[1] + 1).subspan(ends[0]); };
  bool has_neighbour = false;
  const auto grow = [&](int side, int stairs) {
    const int before = ends[side];
    for (; stairs > 0; --stairs) {
      if (has_neighbour && extent(to_vec(corners[ends[side]])) >= max_span) break;
      const Pixel last = corners[ends[side]], next = tracers[side].next_corner().value_or(last);
      if (!is_stair(side == 0 ? last - next : next - last, *ahead - *behind)) break;
      corners[ends[side] += 2 * side - 1] = next;
      has_neighbour = true;
    }
    if (is_straight(flight())) return stairs == 0;
    ends[side] = before;
    return false;
  };
  std::array<bool, 2> grows{true, true};
  for (int stairs = 1; stairs <= max_stairs; stairs *= 2) {
    for (int side = 0; side < 2; ++side) grows[side] = grows[side] && grow(side, stairs);
  }
  if (!has_neighbour) return flat;  // One stair alone is a step.

  const Vec2 from = to_vec(flight().front()), to = to_vec(flight().back());
  const Vec2 normal = perpendicular(to - from) / norm(to - from);
  double lift = 0;
  for (const Pixel corner : flight()) lift = math::max(lift, dot(to_vec(corner) - from, normal));
  return {pixel, from + normal * lift, to + normal * lift, normal, true};
}

}  // namespace keel::pixel
