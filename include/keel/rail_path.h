// A smooth curve through points, addressed by the distance along it. It needs no world.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "keel/math.h"

namespace keel {

struct RailPathDef {
  std::vector<DVec3> points{{0, 0, 0}, {0, 0, 1}};  ///< At least two, or three if it is closed.
  bool closed = false;                              ///< The last point leads back to the first.
  DVec3 up{0, 1, 0};  ///< The path's frame keeps level with this wherever it is not steep.
};

/// A place on a path, in the world's frame.
struct RailFrame {
  DVec3 position{};
  DVec3 left{1, 0, 0}, up{0, 1, 0}, forward{0, 0, 1};  ///< Its own x, y and z.
  DVec3 turn{};  ///< How those axes rotate: radians for each metre.

  Pose pose() const;
};

/// A cubic spline, whose direction and curvature never jump. Immutable, and cheap to copy.
class RailPath {
 public:
  /// The default runs along +Z from the origin.
  explicit RailPath(const RailPathDef& def = {});

  /// The same curve somewhere else, sharing its memory.
  RailPath shifted(const DVec3& shift) const;

  const RailPathDef& def() const;
  /// What is added to the points of the definition.
  DVec3 shift() const { return shift_; }
  /// From the first point to the last, or once round.
  double length() const;
  /// Any distance will do. A closed path goes round again, and an open one straight on.
  RailFrame at(double distance) const;

  std::uint64_t hash() const;

 private:
  std::shared_ptr<const struct RailPathData> data_;
  DVec3 shift_{};
};

}  // namespace keel
