// Plots of paths in a plane, at one scale across and up, as SVG.
#pragma once

#include <string>
#include <vector>

#include "output/series.h"

namespace keel::cli {

struct Track {
  enum class Style {
    path,     ///< Ends in a dot. Each is thinner than the last, so that none hides another.
    outline,  ///< The same, with no dot.
    arrow,    ///< From its first point to its last, with its name at the tip.
    guide     ///< Dashed and grey.
  };

  std::string name{};
  std::vector<PlotPoint> points{};
  Style style = Style::path;
};

struct Map {
  std::string title{};
  std::string x_label{}, y_label{};
  std::vector<Track> tracks{};
};

/// Sets the maps side by side.
void draw_maps(class Page& page, const std::vector<Map>& maps);
/// The same, under a title and one legend.
std::string map_svg(const std::string& title, const std::vector<Map>& maps);

}  // namespace keel::cli
