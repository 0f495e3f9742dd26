#include "output/axis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace keel::cli {
namespace {

/// Keeps rounding error from adding a tick.
constexpr double slack = 1e-6;

double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least * (1 - slack)) return factor * power;
  }
  return 10 * power;
}

}  // namespace

Axis::Axis(double low, double high, int intervals) {
  // A level line is drawn level, and not as magnified rounding noise.
  const double least_span = 1e-4 * std::max({1.0, std::abs(low), std::abs(high)});
  if (high - low < least_span) {
    low -= least_span / 2;
    high += least_span / 2;
  }
  const double step = round_step((high - low) / intervals);
  const long long last = std::llround(std::ceil(high / step - slack));
  for (long long i = std::llround(std::floor(low / step + slack)); i <= last; ++i) {
    const double value = static_cast<double>(i) * step;
    ticks_.push_back({value, fmt::format("{:.7g}", value)});
  }
  low_ = ticks_.front().value;
  high_ = ticks_.back().value;
}

Axis Axis::exactly(double low, double high, int intervals) {
  Axis axis(low, high, intervals);
  std::erase_if(axis.ticks_,
                [&](const AxisTick& tick) { return tick.value < low || tick.value > high; });
  axis.low_ = low;
  axis.high_ = high;
  return axis;
}

double Axis::fraction(double value) const { return (value - low_) / (high_ - low_); }

}  // namespace keel::cli
