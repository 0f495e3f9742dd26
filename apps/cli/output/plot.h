// Line plots, as SVG.
#pragma once

#include <string>
#include <vector>

#include "output/series.h"

namespace keel::cli {

/// Labels give the unit too, as in "height (m)".
struct Panel {
  std::string x_label{};
  std::string y_label{};
  std::vector<Series> series{};
};

/// Stacks the panels under a title and one legend. Series of one name share a colour.
std::string plot_svg(const std::string& title, const std::vector<Panel>& panels);

}  // namespace keel::cli
