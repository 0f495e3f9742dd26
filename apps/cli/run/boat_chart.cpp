#include "run/boat_chart.h"

namespace keel::cli {
namespace {

constexpr std::size_t max_points = 2000;

/// With z across and x up, the chart is not mirrored.
PlotPoint from_above(const DVec3& point) { return {point.z, point.x}; }

}  // namespace

BoatChart::BoatChart(const World& world, std::span<const SceneBody> bodies) {
  for (const SceneBody& body : bodies) {
    if (!world.has_boat(body.id)) continue;
    boats_.push_back(body.id);
    tracks_.push_back({body.name});
    Track& route = routes_.emplace_back("", std::vector{from_above(world.pose(body.id).position)},
                                        Track::Style::guide);
    for (const DVec3& waypoint : world.route(body.id).waypoints)
      route.points.push_back(from_above(waypoint));
  }
}

void BoatChart::record(const World& world) {
  if (steps_++ % stride_ != 0) return;
  const bool full = steps_ > max_points * stride_;
  for (std::size_t i = 0; i < boats_.size(); ++i) {
    std::vector<PlotPoint>& points = tracks_[i].points;
    if (world.contains(boats_[i])) points.push_back(from_above(world.pose(boats_[i]).position));
    if (!full) continue;
    for (std::size_t kept = 0; 2 * kept < points.size(); ++kept) points[kept] = points[2 * kept];
    points.resize((points.size() + 1) / 2);
  }
  if (full) stride_ *= 2;
}

std::vector<Map> BoatChart::maps() const {
  if (boats_.empty()) return {};
  Map map{"Tracks from above", "z (m)", "x (m)", routes_};
  map.tracks.insert(map.tracks.end(), tracks_.begin(), tracks_.end());
  return {map};
}

}  // namespace keel::cli
