#pragma once

#include <chrono>
#include <cstdint>

#include "output/progress.h"

namespace keel::cli {

/// Runs a scene of either kind, and calls `record` at the start and after each step. Returns the
/// seconds that the steps took, all told.
double simulate(auto& scene, const auto& record) {
  using Clock = std::chrono::steady_clock;
  Progress progress("simulating");
  Clock::duration spent{};
  record();
  for (std::int64_t step = 1, count = scene.step_count(); step <= count; ++step) {
    const Clock::time_point start = Clock::now();
    scene.step();
    spent += Clock::now() - start;
    record();
    progress.update(static_cast<double>(step) / static_cast<double>(count));
  }
  return std::chrono::duration<double>(spent).count();
}

}  // namespace keel::cli
