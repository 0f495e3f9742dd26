// Line plots, as SVG.
#pragma once

#include <string>
#include <vector>

#include "output/map.h"
#include "output/series.h"

namespace keel::cli {

/// Labels give the unit too, as in "height (m)".
struct Panel {
  std::string x_label{};
  std::string y_label{};
  std::vector<Series> series{};
};

/// Stacks the panels under a title, one legend and any maps. Series of one name share a colour.
std::string plot_svg(const std::string& title, const std::vector<Panel>& panels,
                     const std::vector<Map>& maps = {});

}  // namespace keel::cli
