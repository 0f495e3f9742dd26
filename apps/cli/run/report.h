// How a run ended.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "run/flood_report.h"
#include "run/roster.h"
#include "run_command.h"

namespace keel::cli {

/// What the final state does not show.
struct RunLog {
  double spent = 0;  ///< The seconds that the steps took, all told.
  std::size_t hits = 0;
  std::size_t splashes = 0;
  std::map<JointId, double> break_times{};
  Roster roster{};
  FloodLog floods{};

  /// After each step.
  void note_events(const World& world);
};

/// The first few, to standard error.
void print_notices(std::span<const std::string> notices);

/// Ends a list that shows only the first few of `count`.
std::string the_rest(std::size_t count);

std::string summary(const Scene& scene, const RunLog& log, const RunOptions& options);
std::string json_report(const Scene& scene, const RunLog& log);

}  // namespace keel::cli
