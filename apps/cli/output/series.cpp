#include "output/series.h"

#include <algorithm>
#include <cmath>

namespace keel::cli {
namespace {

/// Half of this is still a run for each pixel of a plot's width.
constexpr std::size_t max_runs = 1600;

}  // namespace

Series::Run Series::Run::joined(const Run& other) const {
  return {std::ranges::min(lowest, other.lowest, {}, &PlotPoint::y),
          std::ranges::max(highest, other.highest, {}, &PlotPoint::y)};
}

void Series::add(double x, double y) {
  if (!std::isfinite(x) || !std::isfinite(y)) return;
  if (count_ == max_runs * run_length_) {
    for (std::size_t i = 0; i < max_runs / 2; ++i) runs_[i] = runs_[2 * i].joined(runs_[2 * i + 1]);
    runs_.resize(max_runs / 2);
    run_length_ *= 2;
  }
  last_ = {x, y};
  if (count_ == 0) first_ = last_;
  if (count_++ % run_length_ == 0) runs_.push_back({last_, last_});
  runs_.back() = runs_.back().joined({last_, last_});
}

std::vector<PlotPoint> Series::points() const {
  if (runs_.empty()) return {};
  std::vector<PlotPoint> points{first_};
  for (const Run& run : runs_) {
    const auto [left, right] = std::ranges::minmax(run.lowest, run.highest, {}, &PlotPoint::x);
    points.insert(points.end(), {left, right});
  }
  points.push_back(last_);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

}  // namespace keel::cli
