// Measures a path once, so that flying it needs no iteration.
#include <string>

#include "core/checks.h"
#include "core/hash.h"
#include "core/scalar_math.h"
#include "rail/path_data.h"

namespace keel {
namespace {

constexpr std::size_t max_points = 100'000, max_legs = 4'000'000;

void check(const RailPathDef& def) {
  const std::size_t count = def.points.size(), fewest = def.closed ? 3 : 2;
  if (count < fewest || count > max_points) {
    throw Error("path must have from " + std::to_string(fewest) + " to " +
                std::to_string(max_points) + " points, not " + std::to_string(count));
  }
  for (const DVec3& point : def.points) require_within(point, 1e15, "path points");
  for (std::size_t i = def.closed ? 0 : 1; i < count; ++i) {
    if (length(def.points[i] - def.points[(i + count - 1) % count]) >= 1e-6) continue;
    throw Error(i == 0 ? "path is closed, so it must not repeat its first point at the end"
                       : "path has points " + std::to_string(i) + " and " + std::to_string(i + 1) +
                             " in one place");
  }
  require_direction(to_float(def.up), "up");
}

/// Halves a stretch until its slope changes by under 2% from either end to the middle, and evenly.
void add_legs(RailPathData& path, std::size_t index, double from, double to) {
  const Cubic& cubic = path.cubics[index];
  const double middle = (from + to) / 2, half = (to - from) / 2;
  const auto speed = [&](double u) { return length(cubic.slope(u)); };
  const double change = length(cubic.bend(middle)) * half;
  const double unevenness = 3 * length(cubic.cube) * half * half;
  if (change + 20 * unevenness >= 0.02 * speed(middle)) {
    if (half < 1e-7) {
      throw Error("path doubles back on itself near point " +
                  std::to_string((index + (middle < 0.5 ? 0 : 1)) % path.def.points.size() + 1));
    }
    add_legs(path, index, from, middle);
    add_legs(path, index, middle, to);
    return;
  }
  if (path.legs.size() == max_legs)
    throw Error("path bends too much: the limit is about 10,000 full turns");
  const double side = half * square_root(0.6);  // Gauss's three-point rule.
  const double metres =
      half * (8 * speed(middle) + 5 * (speed(middle - side) + speed(middle + side))) / 9;
  path.legs.push_back({index, metres, from, to, 1 / speed(from), 1 / speed(to)});
  path.distances.push_back(path.distances.back() + metres);
}

DVec3 heading_at(const RailPathData& path, std::size_t station) {
  const PathLeg& leg = path.legs[station == 0 ? 0 : station - 1];
  return normalized(path.cubics[leg.cubic].slope(station == 0 ? leg.from : leg.to));
}

/// A path that starts straight up or down has come to that from along +Z.
DVec3 first_up(const DVec3& forward, const DVec3& sky) {
  for (const DVec3& guess : {sky, DVec3{0, 0, -dot(forward, sky)}}) {
    if (length(square_to(forward, guess)) > 1e-6) return guess;
  }
  return {0, 1, 0};
}

/// A level frame spins where a path passes the vertical, and one that never twists tilts the
/// horizon after a climbing turn. So this is level up to 45° of climb and untwisted beyond 70°. It
/// comes out of that upright or inverted, whichever is nearer, which is what a loop needs.
void find_ups(RailPathData& path) {
  const DVec3 sky = normalized(path.def.up);
  DVec3 up = first_up(heading_at(path, 0), sky);
  for (std::size_t i = 0; i < path.distances.size(); ++i) {
    const DVec3 forward = heading_at(path, i), level = square_to(forward, sky);
    up = normalized(square_to(forward, up));
    const double cosine = length(level), weight = math::clamp((cosine - 0.34) / 0.36, 0.0, 1.0);
    const double scale = weight > 0 ? (dot(level, up) < 0 ? -1 : 1) / cosine : 0;
    up += (sky * scale - up) * (weight * weight);
    path.ups.push_back(up);
  }
}

/// Spreads along a closed path whatever roll its end needs to meet its start.
void close_ups(RailPathData& path) {
  const DVec3 heading = heading_at(path, 0);
  const DVec3 first = square_to(heading, path.ups.front()), last = path.ups.back();
  const double twist = math::atan2(dot(cross(last, first), heading), dot(last, first));
  for (std::size_t i = 0; i < path.ups.size(); ++i) {
    const double angle = twist * path.distances[i] / path.distances.back();
    DVec3& up = path.ups[i];
    const DVec3 forward = heading_at(path, i);
    up += square_to(forward, up) * (math::cos(angle) - 1) + cross(forward, up) * math::sin(angle);
  }
}

}  // namespace

RailPathData survey_path(const RailPathDef& def) {
  check(def);
  RailPathData path{.def = def,
                    .hash = Hasher().add(def.points).add(def.closed).add(def.up).value(),
                    .cubics = fit_spline(def.points, def.closed),
                    .distances = {0}};
  for (std::size_t i = 0; i < path.cubics.size(); ++i) add_legs(path, i, 0, 1);
  find_ups(path);
  if (def.closed) close_ups(path);
  return path;
}

}  // namespace keel
