#include "output/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace keel::cli {
namespace {

constexpr double legend_row = 20;
constexpr std::size_t legend_columns = 3;

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>') {
      result += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
    } else {
      result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;  // XML forbids control characters.
    }
  }
  return result;
}

}  // namespace

Page::Page(const std::string& title) {
  text(page_left, 28, title, R"(font-size="16" font-weight="bold")");
}

void Page::add_to_legend(const std::string& name) {
  if (name.empty() || std::ranges::count(names_, name) > 0) return;
  const std::size_t column = names_.size() % legend_columns;
  if (column == 0) top_ += legend_row;
  names_.push_back(name);
  const double x =
      page_left + (page_right - page_left) * static_cast<double>(column) / legend_columns;
  line({x, top_ - 14}, {x + 20, top_ - 14}, colour_of(name), 3);
  text(x + 26, top_ - 10, name, R"(text-anchor="start")");
}

std::string_view Page::colour_of(const std::string& name) const {
  return colours[(std::ranges::find(names_, name) - names_.begin()) % colours.size()];
}

void Page::draw_grid(const Frame& frame, std::string_view x_label, std::string_view y_label) {
  const auto grey = [](const AxisTick& tick) { return tick.value == 0 ? "#999" : "#e2e2e2"; };
  for (const AxisTick& tick : frame.across.ticks()) {
    const double x = frame.place({tick.value, 0}).x;
    line({x, frame.top}, {x, frame.bottom}, grey(tick), 1);
    text(x, frame.bottom + 17, tick.label, R"(text-anchor="middle")");
  }
  for (const AxisTick& tick : frame.up.ticks()) {
    const double y = frame.place({0, tick.value}).y;
    line({frame.left, y}, {frame.right, y}, grey(tick), 1);
    text(frame.left - 7, y + 4, tick.label, R"(text-anchor="end")");
  }
  text((frame.left + frame.right) / 2, frame.bottom + 35, x_label, R"(text-anchor="middle")");
  text(-(frame.top + frame.bottom) / 2, frame.left - 68, y_label,
       R"svg(text-anchor="middle" transform="rotate(-90)")svg");
}

void Page::draw_line(const Frame& frame, std::span<const PlotPoint> points, std::string_view colour,
                     std::string_view attributes) {
  elements_ += fmt::format(R"(<polyline fill="none" stroke="{}" {} points=")", colour, attributes);
  for (const PlotPoint& point : points) {
    const auto [x, y] = frame.place(point);
    elements_ += fmt::format("{:.1f},{:.1f} ", x, y);
  }
  elements_ += "\"/>\n";
}

void Page::text(double x, double y, std::string_view words, std::string_view attributes) {
  elements_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                           escaped(words));
}

void Page::line(const PlotPoint& from, const PlotPoint& to, std::string_view colour, int width) {
  elements_ +=
      fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>{})",
                  from.x, from.y, to.x, to.y, colour, width, '\n');
}

void Page::dot(const PlotPoint& at, double radius, std::string_view colour) {
  elements_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>{})", at.x, at.y,
                           radius, colour, '\n');
}

std::string Page::svg() const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}"
  viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12" stroke-linejoin="round">
<rect width="{0}" height="{1}" fill="white"/>
{2}</svg>
)",
                     page_width, top_, elements_);
}

}  // namespace keel::cli
