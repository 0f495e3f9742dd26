// Finds the place at a distance along a path.
#include <algorithm>
#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/hash.h"
#include "core/scalar_math.h"
#include "rail/path_data.h"

namespace keel {
namespace {

/// For a distance from zero to the length.
RailFrame frame_within(const RailPathData& path, double distance) {
  const auto starts = path.distances.begin() + 1;
  const std::size_t i = std::upper_bound(starts, path.distances.end() - 1, distance) - starts;
  const PathLeg& leg = path.legs[i];
  const Cubic& cubic = path.cubics[leg.cubic];
  const double t = math::min((distance - path.distances[i]) / leg.length, 1.0),
               span = leg.to - leg.from;
  const double leaving = leg.from_pace * leg.length - span,
               arriving = leg.to_pace * leg.length - span;
  const double u = leg.from + t * (span + (1 - t) * (leaving * (1 - t) - arriving * t));

  const DVec3 slope = cubic.slope(u);
  const double pace = 1 / length(slope);
  const DVec3 forward = slope * pace, curvature = square_to(forward, cubic.bend(u)) * (pace * pace);
  const DVec3 guide_change = path.ups[i + 1] - path.ups[i], guide = path.ups[i] + guide_change * t;
  const DVec3 across = cross(guide, forward);
  const double scale = 1 / length(across);
  const DVec3 left = across * scale;
  const double twist =
      dot(curvature * dot(guide, forward) - guide_change / leg.length, left) * scale;
  return {cubic.at(u), left, cross(forward, left), forward,
          cross(forward, curvature) + forward * twist};
}

}  // namespace

// Works from the largest of the four components, which is never small (Shepperd's method).
Pose RailFrame::pose() const {
  const FloatMode mode;
  const DVec3 &x = left, &y = up, &z = forward;
  Quaternion<double> q;
  if (z.z < 0) {
    q = x.x > y.y ? Quaternion<double>{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}
                  : Quaternion<double>{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
  } else {
    q = x.x < -y.y ? Quaternion<double>{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}
                   : Quaternion<double>{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
  }
  q = normalized(q);
  const Vec3 axis = to_float(DVec3{q.x, q.y, q.z});
  return {position, {axis.x, axis.y, axis.z, static_cast<float>(q.w)}};
}

RailPath::RailPath(const RailPathDef& def) {
  const FloatMode mode;
  data_ = std::make_shared<const RailPathData>(survey_path(def));
}

RailPath RailPath::shifted(const DVec3& shift) const {
  const FloatMode mode;
  RailPath copy = *this;
  copy.shift_ += shift;
  require_within(copy.shift_, 1e15, "shift");
  return copy;
}

const RailPathDef& RailPath::def() const { return data_->def; }
double RailPath::length() const { return data_->distances.back(); }
std::uint64_t RailPath::hash() const { return Hasher().add(data_->hash).add(shift_).value(); }

RailFrame RailPath::at(double distance) const {
  const FloatMode mode;
  require_finite(distance, "distance");
  RailFrame frame;
  if (data_->def.closed) {
    const double rest = std::fmod(distance, length());  // Exact, and so alike everywhere.
    frame = frame_within(*data_, rest < 0 ? rest + length() : rest);
  } else {
    const double within = math::clamp(distance, 0.0, length());
    frame = frame_within(*data_, within);
    frame.position += frame.forward * (distance - within);
    if (distance != within) frame.turn = {};
  }
  frame.position += shift_;
  return frame;
}

}  // namespace keel
