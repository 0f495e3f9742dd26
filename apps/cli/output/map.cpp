#include "output/map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/page.h"

namespace keel::cli {
namespace {

constexpr double gutter = 100, side = (page_right - page_left - gutter) / 2;
constexpr double heading_height = 30, footing_height = 50;

bool is_coloured(const Track& track) {
  return track.style == Track::Style::path || track.style == Track::Style::outline;
}

/// A square about the origin and every track but the guides.
Frame frame_of(const Map& map, double left, double top) {
  PlotPoint low, high;
  for (const Track& track : map.tracks) {
    if (track.style == Track::Style::guide) continue;
    for (const auto [x, y] : track.points) {
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), std::max(high.y, y)};
    }
  }
  const double span = std::max(high.x - low.x, high.y - low.y), half = span > 0 ? 0.58 * span : 1;
  const auto axis = [&](double middle) {
    return Axis::exactly(middle - half, middle + half, half < 1e4 ? 8 : 5);
  };
  return {
      left, left + side, top, top + side, axis((low.x + high.x) / 2), axis((low.y + high.y) / 2)};
}

void draw_arrow(Page& page, const Frame& frame, const Track& track) {
  const PlotPoint tail = frame.place(track.points.front()), tip = frame.place(track.points.back());
  const double angle = tip == tail ? 1 : std::atan2(tip.y - tail.y, tip.x - tail.x);
  const auto from_tip = [&](double distance, double turn) {
    return PlotPoint{tip.x + distance * std::cos(angle + turn),
                     tip.y + distance * std::sin(angle + turn)};
  };
  page.line(tail, tip, "black", 1);
  for (const double turn : {-0.4, 0.4}) {
    if (tip != tail) page.line(from_tip(-10, turn), tip, "black", 1);
  }
  page.text(tip.x, tip.y + (std::sin(angle) < -0.1 ? -10 : 20), track.name,
            R"(text-anchor="middle")");
}

/// Those stretches of it that are inside the frame.
void draw_guide(Page& page, const Frame& frame, const Track& track) {
  const auto is_inside = [&](const PlotPoint& point) {
    const auto [x, y] = frame.place(point);
    return x >= frame.left && x <= frame.right && y >= frame.top && y <= frame.bottom;
  };
  for (auto first = track.points.begin(); first != track.points.end();) {
    first = std::find_if(first, track.points.end(), is_inside);
    const auto last = std::find_if_not(first, track.points.end(), is_inside);
    page.draw_line(frame, {first, last}, "#777", R"(stroke-dasharray="4 4")");
    first = last;
  }
}

void draw(Page& page, const Frame& frame, const Map& map) {
  page.text((frame.left + frame.right) / 2, frame.top - 10, map.title,
            R"(text-anchor="middle" font-weight="bold")");
  page.draw_grid(frame, map.x_label, map.y_label);
  double width = 3.0 * static_cast<double>(std::ranges::count_if(map.tracks, is_coloured)) - 1.5;
  for (const Track& track : map.tracks) {
    if (track.style == Track::Style::arrow) {
      draw_arrow(page, frame, track);
    } else if (track.style == Track::Style::guide) {
      draw_guide(page, frame, track);
    } else {
      const std::string_view colour = page.colour_of(track.name);
      page.draw_line(frame, track.points, colour, fmt::format(R"(stroke-width="{}")", width));
      if (track.style == Track::Style::path)
        page.dot(frame.place(track.points.back()), 2 + width / 2, colour);
      width -= 3;
    }
  }
}

}  // namespace

void draw_maps(Page& page, const std::vector<Map>& maps) {
  for (const Map& map : maps) {
    for (const Track& track : map.tracks) {
      if (is_coloured(track)) page.add_to_legend(track.name);
    }
  }
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const double left = i % 2 == 0 ? page_left : page_right - side;
    draw(page, frame_of(maps[i], left, page.top() + heading_height), maps[i]);
    if (i % 2 == 1 || i + 1 == maps.size()) page.use(heading_height + side + footing_height);
  }
}

std::string map_svg(const std::string& title, const std::vector<Map>& maps) {
  Page page(title);
  draw_maps(page, maps);
  return page.svg();
}

}  // namespace keel::cli
