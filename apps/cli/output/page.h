// The SVG page that every kind of plot is drawn on. Lengths are in pixels.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "output/axis.h"
#include "output/series.h"

namespace keel::cli {

inline constexpr double page_width = 920;
inline constexpr double page_left = 90, page_right = page_width - 30;

/// A rectangle of the page, and the numbers that it spans.
struct Frame {
  double left, right, top, bottom;
  Axis across, up;

  PlotPoint place(const PlotPoint& point) const {
    return {left + (right - left) * across.fraction(point.x),
            bottom - (bottom - top) * up.fraction(point.y)};
  }
};

/// Draws from the top downwards.
class Page {
 public:
  explicit Page(const std::string& title);

  /// Gives a name a colour and a place in the legend, unless it is empty or has them.
  void add_to_legend(const std::string& name);
  std::string_view colour_of(const std::string& name) const;

  /// Where the part that is still blank starts.
  double top() const { return top_; }
  void use(double height) { top_ += height; }

  void draw_grid(const Frame& frame, std::string_view x_label, std::string_view y_label);
  /// `attributes` are SVG's, beside the colour.
  void draw_line(const Frame& frame, std::span<const PlotPoint> points, std::string_view colour,
                 std::string_view attributes);
  void text(double x, double y, std::string_view words, std::string_view attributes);
  void line(const PlotPoint& from, const PlotPoint& to, std::string_view colour, int width);
  void dot(const PlotPoint& at, double radius, std::string_view colour);

  std::string svg() const;

 private:
  std::string elements_;
  std::vector<std::string> names_;  ///< In the legend's order.
  double top_ = 44;
};

}  // namespace keel::cli
