#pragma once

#include <string>
#include <vector>

namespace keel::cli {

struct AxisTick {
  double value = 0;
  std::string label{};
};

/// A range that starts and ends on a tick, with ticks 1, 2 or 5 times a power of ten apart.
class Axis {
 public:
  /// Covers `low` to `high` in about `intervals` steps or fewer.
  Axis(double low, double high, int intervals);

  const std::vector<AxisTick>& ticks() const { return ticks_; }

  /// 0 at the first tick and 1 at the last.
  double fraction(double value) const;

 private:
  std::vector<AxisTick> ticks_;
};

}  // namespace keel::cli
