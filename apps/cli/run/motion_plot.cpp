#include "run/motion_plot.h"

#include <algorithm>

#include "run/rail_readings.h"
#include "run/readings.h"

namespace keel::cli {

MotionPlot::MotionPlot(const World& world, std::span<const SceneBody> bodies)
    : chart_(world, bodies.first(std::min(bodies.size(), bodies_shown))) {
  const auto add_panels = [&](std::span<const std::string_view> labels) {
    for (const std::string_view label : labels) panels_.push_back({"time (s)", std::string(label)});
  };
  add_panels(reading_labels);
  for (const SceneBody& body : bodies.first(std::min(bodies.size(), bodies_shown))) {
    bodies_.push_back(body.id);
    names_.push_back(body.name);
    std::size_t count = reading_labels.size();
    if (world.has_rail(body.id)) {
      if (riders_.empty()) add_panels(rail_labels);
      riders_.push_back(body.id);
      count = panels_.size();
    }
    for (Panel& panel : std::span(panels_).first(count)) panel.series.emplace_back(body.name);
  }
  panels_.push_back({"time (s)", "flood water (m³)"});
  for (const SceneBody& body : bodies.first(bodies_.size())) {
    if (!world.has_flood(body.id)) continue;
    floodable_.push_back(body.id);
    panels_.back().series.emplace_back(body.name);
  }
  if (floodable_.empty()) panels_.pop_back();
}

void MotionPlot::follow(std::span<const SceneBody> bodies) {
  std::size_t seen = 0;
  for (const SceneBody& body : bodies) {
    if (body.name.empty()) continue;
    if (seen++ == bodies_shown) return;
    const auto known = std::ranges::find(names_, body.name);
    if (known != names_.end()) {
      bodies_[known - names_.begin()] = body.id;
    } else if (bodies_.size() < bodies_shown) {
      bodies_.push_back(body.id);
      names_.push_back(body.name);
      for (Panel& panel : std::span(panels_).first(reading_labels.size()))
        panel.series.emplace_back(body.name);
    }
  }
}

void MotionPlot::record(const World& world) {
  chart_.record(world);
  const double time = to_seconds(world.time());
  const auto add = [&](std::size_t panel, std::size_t line, std::span<const double> values) {
    for (const double value : values) panels_[panel++].series[line].add(time, value);
  };
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    if (world.contains(bodies_[i])) add(0, i, readings(world, bodies_[i]));
  }
  for (std::size_t i = 0; i < riders_.size(); ++i) {
    add(reading_labels.size(), i, rail_readings(world, riders_[i]));
  }
  for (std::size_t i = 0; i < floodable_.size(); ++i) {
    if (world.contains(floodable_[i]))
      panels_.back().series[i].add(time, world.flood(floodable_[i]).volume());
  }
}

std::string MotionPlot::svg(const std::string& title) const {
  const auto is_zero = [](const Series& line) {
    return std::ranges::all_of(line.points(), [](const PlotPoint& point) { return point.y == 0; });
  };
  std::vector<Panel> shown = panels_;
  std::erase_if(shown,
                [&](const Panel& panel) { return std::ranges::all_of(panel.series, is_zero); });
  return plot_svg(title, shown.empty() ? panels_ : shown, chart_.maps());
}

}  // namespace keel::cli
