#include "output/plot.h"

#include <algorithm>

#include "output/page.h"

namespace keel::cli {
namespace {

constexpr double panel_height = 190, panel_gap = 56;

Axis axis_of(const Panel& panel, double PlotPoint::* part, int intervals) {
  std::vector<double> values;
  for (const Series& series : panel.series) {
    for (const PlotPoint& point : series.points()) values.push_back(point.*part);
  }
  if (values.empty()) return {0, 1, intervals};
  const auto [low, high] = std::ranges::minmax(values);
  return {low, high, intervals};
}

}  // namespace

std::string plot_svg(const std::string& title, const std::vector<Panel>& panels,
                     const std::vector<Map>& maps) {
  Page page(title);
  for (const Panel& panel : panels) {
    for (const Series& series : panel.series) page.add_to_legend(series.name());
  }
  draw_maps(page, maps);
  for (const Panel& panel : panels) {
    const double top = page.top() + 6;
    const Frame frame{page_left,
                      page_right,
                      top,
                      top + panel_height,
                      axis_of(panel, &PlotPoint::x, 12),
                      axis_of(panel, &PlotPoint::y, 6)};
    page.draw_grid(frame, panel.x_label, panel.y_label);
    for (const Series& series : panel.series) {
      page.draw_line(frame, series.points(), page.colour_of(series.name()),
                     R"(stroke-width="1.5")");
    }
    page.use(panel_height + panel_gap);
  }
  return page.svg();
}

}  // namespace keel::cli
