#pragma once

#include <string>
#include <vector>

namespace keel::cli {

struct AxisTick {
  double value = 0;
  std::string label{};
};

/// A range with ticks 1, 2 or 5 times a power of ten apart.
class Axis {
 public:
  /// Covers `low` to `high` in about `intervals` steps or fewer, and starts and ends on a tick.
  Axis(double low, double high, int intervals);
  /// Just that range, with the ticks that are inside it.
  static Axis exactly(double low, double high, int intervals);

  const std::vector<AxisTick>& ticks() const { return ticks_; }

  /// 0 at its start and 1 at its end.
  double fraction(double value) const;

 private:
  std::vector<AxisTick> ticks_;
  double low_ = 0, high_ = 0;
};

}  // namespace keel::cli
