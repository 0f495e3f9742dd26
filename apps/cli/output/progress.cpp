#include "output/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace keel::cli {
namespace {

constexpr int standard_error = 2;
constexpr int bar_columns = 30;

// Seconds.
constexpr double bar_delay = 0.5;
constexpr double bar_interval = 0.1;
constexpr double line_interval = 5;

std::string time_left(double done, double elapsed) {
  if (done <= 0) return "";
  const double seconds = elapsed * (1 - done) / done;
  return seconds < 120 ? fmt::format(", {:.0f} s left", seconds)
                       : fmt::format(", {:.0f} min left", seconds / 60);
}

}  // namespace

Progress::Progress(std::string label)
    : Progress(std::move(label), std::cerr, isatty(standard_error) ? Style::bar : Style::lines) {}

Progress::Progress(std::string label, std::ostream& out, Style style)
    : label_(std::move(label)),
      out_(out),
      style_(style),
      due_(style == Style::bar ? bar_delay : line_interval) {}

Progress::~Progress() {
  if (drawn_ > 0) out_ << '\r' << std::string(drawn_, ' ') << '\r' << std::flush;
}

void Progress::update(double done) {
  update(done, std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count());
}

void Progress::update(double done, double elapsed) {
  if (elapsed < due_) return;
  done = std::clamp(done, 0.0, 1.0);
  const std::string status = fmt::format("{:.0f}%{}", 100 * done, time_left(done, elapsed));
  if (style_ == Style::lines) {
    out_ << label_ << ": " << status << '\n' << std::flush;
    due_ = elapsed + line_interval;
    return;
  }
  const std::string filled(static_cast<std::size_t>(done * bar_columns), '#');
  const std::string line = fmt::format("{} [{:<{}}] {}", label_, filled, bar_columns, status);
  drawn_ = std::max(drawn_, line.size());
  out_ << fmt::format("\r{:<{}}", line, drawn_) << std::flush;
  due_ = elapsed + bar_interval;
}

}  // namespace keel::cli
