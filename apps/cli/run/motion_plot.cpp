#include "run/motion_plot.h"

#include <algorithm>

#include "run/readings.h"

namespace keel::cli {

MotionPlot::MotionPlot(std::span<const SceneBody> bodies) {
  for (const std::string_view label : reading_labels) {
    panels_.push_back({"time (s)", std::string(label)});
  }
  for (const SceneBody& body : bodies.first(std::min(bodies.size(), bodies_shown))) {
    bodies_.push_back(body.id);
    for (Panel& panel : panels_) panel.series.emplace_back(body.name);
  }
}

void MotionPlot::record(const World& world) {
  const double time = to_seconds(world.time());
  for (std::size_t body = 0; body < bodies_.size(); ++body) {
    const auto values = readings(world, bodies_[body]);
    for (std::size_t i = 0; i < values.size(); ++i) panels_[i].series[body].add(time, values[i]);
  }
}

}  // namespace keel::cli
