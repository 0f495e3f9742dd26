#include "output/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>

#include "output/axis.h"

namespace keel::cli {
namespace {

// Pixels.
constexpr double page_width = 920;
constexpr double left = 90, right = page_width - 30;
constexpr double title_height = 44;
constexpr double legend_row = 20;
constexpr double panel_height = 190, panel_gap = 56;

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

Axis axis_of(const Panel& panel, double PlotPoint::* part, int intervals) {
  std::vector<double> values;
  for (const Series& series : panel.series) {
    for (const PlotPoint& point : series.points()) values.push_back(point.*part);
  }
  if (values.empty()) return {0, 1, intervals};
  const auto [low, high] = std::ranges::minmax(values);
  return {low, high, intervals};
}

/// Draws from the top of the page downwards.
class Page {
 public:
  void draw_title(const std::string& title) {
    text(left, 28, title, R"(font-size="16" font-weight="bold")");
  }

  void draw_legend(const std::vector<Panel>& panels) {
    for (const Panel& panel : panels) {
      for (const Series& series : panel.series) {
        if (series.name().empty() || std::ranges::count(names_, series.name()) > 0) continue;
        const std::size_t column = names_.size() % legend_columns;
        if (column == 0) top_ += legend_row;
        names_.push_back(series.name());
        const double x = left + (right - left) * static_cast<double>(column) / legend_columns;
        line(x, top_ - 14, x + 20, top_ - 14, colour_of(series), 3);
        text(x + 26, top_ - 10, series.name(), R"(text-anchor="start")");
      }
    }
  }

  void draw_panel(const Panel& panel) {
    const double top = top_ + 6, bottom = top + panel_height;
    const Axis across = axis_of(panel, &PlotPoint::x, 12), up = axis_of(panel, &PlotPoint::y, 6);
    const auto x_of = [&](double x) { return left + (right - left) * across.fraction(x); };
    const auto y_of = [&](double y) { return bottom - panel_height * up.fraction(y); };
    const auto grey = [](const AxisTick& tick) { return tick.value == 0 ? "#999" : "#e2e2e2"; };

    for (const AxisTick& tick : across.ticks()) {
      line(x_of(tick.value), top, x_of(tick.value), bottom, grey(tick), 1);
      text(x_of(tick.value), bottom + 17, tick.label, R"(text-anchor="middle")");
    }
    for (const AxisTick& tick : up.ticks()) {
      line(left, y_of(tick.value), right, y_of(tick.value), grey(tick), 1);
      text(left - 7, y_of(tick.value) + 4, tick.label, R"(text-anchor="end")");
    }
    text((left + right) / 2, bottom + 35, panel.x_label, R"(text-anchor="middle")");
    text(-(top + bottom) / 2, 22, panel.y_label,
         R"svg(text-anchor="middle" transform="rotate(-90)")svg");

    for (const Series& series : panel.series) {
      add(R"(<polyline fill="none" stroke="{}" stroke-width="1.5" points=")", colour_of(series));
      for (const PlotPoint& point : series.points()) {
        add("{:.1f},{:.1f} ", x_of(point.x), y_of(point.y));
      }
      add("\"/>\n");
    }
    top_ += panel_height + panel_gap;
  }

  std::string svg() const {
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}"
  viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12" stroke-linejoin="round">
<rect width="{0}" height="{1}" fill="white"/>
{2}</svg>
)",
                       page_width, top_, elements_);
  }

 private:
  template <class... Args>
  void add(fmt::format_string<const Args&...> format, const Args&... args) {
    fmt::format_to(std::back_inserter(elements_), format, args...);
  }

  void line(double x1, double y1, double x2, double y2, std::string_view colour, int width) {
    add(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>{})", x1, y1, x2,
        y2, colour, width, '\n');
  }

  void text(double x, double y, std::string_view words, std::string_view attributes) {
    add("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, escaped(words));
  }

  std::string_view colour_of(const Series& series) const {
    return colours[(std::ranges::find(names_, series.name()) - names_.begin()) % colours.size()];
  }

  std::string elements_;
  std::vector<std::string> names_;  ///< In the legend's order.
  double top_ = title_height;       ///< Of the part that is still blank.
};

}  // namespace

std::string plot_svg(const std::string& title, const std::vector<Panel>& panels) {
  Page page;
  page.draw_title(title);
  page.draw_legend(panels);
  for (const Panel& panel : panels) page.draw_panel(panel);
  return page.svg();
}

}  // namespace keel::cli
