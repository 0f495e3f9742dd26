#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace keel::cli {

struct PlotPoint {
  double x = 0, y = 0;

  friend bool operator==(const PlotPoint&, const PlotPoint&) = default;
};

/// One line of a plot, in bounded memory. A long one keeps its ends, and the lowest and highest
/// point of each run of neighbours, so no peak is lost.
class Series {
 public:
  /// One with no name is left out of the legend.
  explicit Series(std::string name = "") : name_(std::move(name)) {}

  /// In order of x. A point that is not finite is skipped.
  void add(double x, double y);

  const std::string& name() const { return name_; }
  std::vector<PlotPoint> points() const;

 private:
  struct Run {
    PlotPoint lowest, highest;

    Run joined(const Run& other) const;
  };

  std::string name_;
  std::vector<Run> runs_;
  std::size_t run_length_ = 1;
  std::size_t count_ = 0;
  PlotPoint first_, last_;
};

}  // namespace keel::cli
