#pragma once

#include <chrono>
#include <cstddef>
#include <iosfwd>
#include <string>

namespace keel::cli {

/// Shows how far long work has come. Quick work shows nothing.
class Progress {
 public:
  enum class Style {
    bar,   ///< Redrawn in place, and wiped at the end.
    lines  ///< A plain line now and then, for logs.
  };

  /// On standard error: a bar if that is a terminal, else lines.
  explicit Progress(std::string label);
  Progress(std::string label, std::ostream& out, Style style);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `done` runs from 0 to 1. Costs one reading of the clock.
  void update(double done);
  /// The same, `elapsed` seconds after the start.
  void update(double done, double elapsed);

 private:
  std::string label_;
  std::ostream& out_;
  Style style_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double due_;             ///< Seconds from the start to the next report.
  std::size_t drawn_ = 0;  ///< Columns that the bar has covered.
};

}  // namespace keel::cli
