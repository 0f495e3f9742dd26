// Two convex pieces at one instant. Everything here is in the first one's frame.
#pragma once

#include "geometry/collision/piece.h"
#include "geometry/collision/small_list.h"

namespace keel {

struct Pair {
  const Piece& a;
  const Piece& b;
  Frame frame;    ///< Of b.
  Vec3 travel{};  ///< Of b. A reach counts from the nearest that this brings it along the normal.

  /// Metres: how far rounding may have moved a point near the contact.
  float noise() const {
    const Vec3 far = absolute(a.center) + absolute(b.center);
    return rounding * (far.x + far.y + far.z + a.reach() + b.reach());
  }
  /// Metres: points of a contact that are closer than this are one.
  float grain() const { return 1e-4f * math::min(a.reach(), b.reach()) + noise(); }
};

/// The nearest or deepest points, if the separation is at most `reach`.
std::optional<Proximity> proximity(const Pair& pair, float reach);

/// The same for the pieces' cores, of which one must have faces.
std::optional<Proximity> core_proximity(const Pair& pair, float reach);

/// Where two pieces touch, or nearly do.
struct Patch {
  struct Point {
    Vec3 on_a;
    float separation;
  };

  Vec3 normal;  ///< From a to b.
  SmallList<Point, 2 * max_piece_vertices> points;

  float deepest() const {
    float least = huge;
    for (const Point& point : points) least = math::min(least, point.separation);
    return least;
  }
};

/// Adds the corners of the overlap between the faces that the pieces turn to each other, as seen
/// along the patch's normal, where they are no further apart than `keep`.
void clip_faces(const Pair& pair, float keep, Patch& patch);

/// Fills an empty patch around the nearest points.
void spread_contact(const Pair& pair, const Proximity& nearest, float keep, Patch& patch);

/// Fills an empty patch if the pieces are within `reach`, and says whether they are.
bool touch(const Pair& pair, float reach, float keep, Patch& patch);

/// Keeps the deepest point, and the three others that span the most area with it.
void reduce_to_four(Patch& patch);

struct Axis {
  Vec3 normal;  ///< From a to b.
  float separation;
};

/// The axis of least overlap between two boxes, unless one parts them by more than `reach`.
std::optional<Axis> box_axis(const Pair& pair, float reach);

}  // namespace keel
