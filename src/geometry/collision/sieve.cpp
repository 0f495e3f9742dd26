// Each test looks for a direction along which the two stay apart. It measures both along that
// direction, so a poor one, as from a sliver, only keeps a triangle that it need not have.
#include "geometry/collision/sieve.h"

#include <algorithm>

#include "geometry/collision/small_list.h"

namespace keel {
namespace {

using four::Mask;

KEEL_INLINE Four3 unit(const Four3& v) { return v * (1 / square_root(dot(v, v) + 1e-36f)); }

/// Four triangles, in the piece's frame.
class Seen {
 public:
  KEEL_INLINE Seen(const Facets& facets, const Piece& piece, const Sieve::Path& path)
      : travel_(splat(path.start.direction_in(path.travel))) {
    const Matrix3<Four> into = splat(transposed(path.start.axes));
    for (int i = 0; i < 3; ++i) corners[i] = into * (facets.corner(i) - splat(path.start.origin));
    for (int i = 0; i < 3; ++i) edges[i] = corners[(i + 1) % 3] - corners[i];
    normal = unit(cross(edges[0], edges[1]));

    const Vec3 far = absolute(path.start.origin) + absolute(piece.center) + absolute(path.travel);
    const Four size = square_root(dot(edges[0], edges[0]) + dot(edges[1], edges[1]));
    const Four swelling = size * (4 * rounding) +
                          (piece.radius + 2 * rounding * (far.x + far.y + far.z + piece.reach()));
    reach_ = swelling + path.reach;
    straying_ = swelling + path.straying;
  }

  /// How far along a unit direction the piece's core must start, to stay clear.
  KEEL_INLINE Four clearance(const Four3& way) const {
    return max(max(dot(corners[0], way), dot(corners[1], way)), dot(corners[2], way)) +
           max(reach_, straying_ - min(dot(travel_, way), 0));
  }

  /// Whether it stays beyond the core's bounds along one of their axes.
  KEEL_INLINE Mask outside(const Piece& piece, int axis) const {
    const Four a = corners[0][axis], b = corners[1][axis], c = corners[2][axis];
    const float center = piece.center[axis], half = piece.half[axis];
    return (min(min(a, b), c) - (center + half) > max(reach_, straying_ + max(travel_[axis], 0))) |
           ((center - half) - max(max(a, b), c) > max(reach_, straying_ - min(travel_[axis], 0)));
  }

  /// The normal, turned towards a point.
  KEEL_INLINE Four3 normal_towards(const Vec3& point) const {
    return normal * select(dot(splat(point) - corners[0], normal) < 0, -1, 1);
  }

  Four3 corners[3], edges[3], normal;

 private:
  Four3 travel_;
  Four reach_, straying_;
};

/// The way to a point or a segment is along the normal, or else from the nearest edge.
KEEL_INLINE Mask clear_of_round(const Seen& seen, const Piece& piece) {
  const float half = piece.half.y;
  Four3 way{0, 0, 0};
  Four least = huge;
  for (int i = 0; i < 3; ++i) {
    const Four3 gap = EdgeGaps(seen.corners[i], seen.edges[i], half).gap;
    const Four squared = dot(gap, gap);
    const Mask nearer = squared < least;
    way = {select(nearer, gap.x, way.x), select(nearer, gap.y, way.y),
           select(nearer, gap.z, way.z)};
    least = min(least, squared);
  }
  const auto clear_along = [&](const Four3& d) { return -abs(d.y) * half > seen.clearance(d); };
  return clear_along(seen.normal_towards({})) | clear_along(unit(-way));
}

/// Seen along one of its edges, a triangle lies within a quadrant: below its face and inside that
/// edge. The piece misses the quadrant if all its vertices lie beyond one line through the corner.
KEEL_INLINE Mask clear_of_polytope(const Seen& seen, const Piece& piece) {
  const Four3 up = seen.normal_towards(piece.center);
  const Four top = seen.clearance(up);
  Four3 outward[3];
  // That line leans out for each metre of depth by less than any low vertex, and more than any
  // high.
  Four rim[3], low[3], high[3];
  for (int i = 0; i < 3; ++i) {
    outward[i] = unit(cross(seen.edges[i], seen.normal));
    rim[i] = seen.clearance(outward[i]);
    low[i] = huge;
    high[i] = 0;
  }
  for (int v = 0; v < piece.vertex_count; ++v) {
    const Four3 vertex = splat(piece.vertex(v));
    const Four depth = top - dot(vertex, up) + 1e-20f, per_depth = 1 / depth;
    const Four unless_low = select(depth > 0, 0, huge), unless_high = unless_low - huge;
    for (int i = 0; i < 3; ++i) {
      const Four lean = (dot(vertex, outward[i]) - rim[i]) * per_depth;
      low[i] = min(low[i], lean + unless_low);
      high[i] = max(high[i], lean + unless_high);
    }
  }
  return (high[0] < low[0]) | (high[1] < low[1]) | (high[2] < low[2]) | seen.outside(piece, 0) |
         seen.outside(piece, 1) | seen.outside(piece, 2);
}

}  // namespace

void Sieve::gather(const Facets& facets, unsigned lanes) {
  if (lanes == 0) return;
  // Each lane is copied, and then kept or written over, since a branch could not be predicted.
  int slots[4], count = count_;
  for (int lane = 0; lane < 4; ++lane) {
    slots[lane] = count;
    count += static_cast<int>(lanes >> lane & 1);
  }
  for (int corner = 0; corner < 3; ++corner) {
    for (int axis = 0; axis < 3; ++axis) {
      for (int lane = 0; lane < 4; ++lane) {
        gathered_[corner][axis][slots[lane]] = facets.coordinates[corner][axis][lane];
      }
    }
  }
  count_ = count;
}

void Sieve::empty(Keep keep) {
  sifted_count_ = (count_ + 3) / 4;
  if (count_ == 0) return;
  for (auto& corner : gathered_) {
    for (float* values : corner) std::fill_n(values + count_, 3, values[0]);
  }
  std::uint32_t kept = 0;
  for (int i = 0; i < sifted_count_; ++i) {
    Facets& facets = sifted_[i];
    for (int corner = 0; corner < 3; ++corner) {
      for (int axis = 0; axis < 3; ++axis) {
        facets.coordinates[corner][axis] = Four::load(gathered_[corner][axis] + 4 * i);
      }
    }
    facets.live = (1u << math::min(count_ - 4 * i, 4)) - 1;
    const Seen seen(facets, piece_, path_);
    const Mask clear =
        piece_.is_round() ? clear_of_round(seen, piece_) : clear_of_polytope(seen, piece_);
    kept |= (facets.live & ~bits(clear)) << 4 * i;
  }
  count_ = 0;
  SmallList<Facet, capacity> facets;
  for (; kept != 0; kept &= kept - 1) {
    const int i = std::countr_zero(kept);
    facets.emplace([&] { return sifted_[i / 4][i % 4]; });
  }
  limit_ = keep(facets);
}

void Sieve::sift(Keep keep) {
  const auto add = [&](const Facets& facets, unsigned lanes) {
    gather(facets, lanes);
    if (count_ <= capacity - 8) return;
    covered_ = no_bounds;
    empty(keep);
  };
  const Aabb box = bounds_of(piece_, path_.start), strayed = widened(box, path_.straying);
  if (norm(path_.travel) < piece_.reach()) {
    const Aabb all = joined(widened(box, path_.reach), swept(strayed, path_.travel));
    covered_ = all;
    triangles_.find(all, [&](const Facets& facets) { add(facets, facets.meeting(all)); });
  } else {
    BoxSweep sweep{widened(strayed, path_.reach), path_.travel};
    const auto visit = [&](std::size_t, const Facets& facets) {
      add(facets, facets.meeting(sweep.box, path_.travel, limit_));
      return limit_;
    };
    triangles_.sweep({&sweep, 1}, visit, Simd::best);
  }
  empty(keep);
}

bool Sieve::hides(const Vec3& point, const Vec3& normal, float tolerance) const {
  // A box that is inside out meets only one that holds all of it.
  if (!meet(covered_, widened({point, point}, -tolerance)))
    return triangles_.hides(point, normal, tolerance);
  return std::ranges::any_of(std::span(sifted_).first(sifted_count_), [&](const Facets& facets) {
    return facets.hide(point, normal, tolerance);
  });
}

}  // namespace keel
