// Frame times for tests of rate independence.
#pragma once

#include <algorithm>
#include <vector>

#include "support/testing.h"

namespace keel {

/// Ways to cut `seconds` into frames: evenly at rates from 20 to 360 Hz, and at random in that
/// range.
inline std::vector<std::vector<double>> frame_runs(int seconds) {
  std::vector<std::vector<double>> runs;
  for (const int rate : {20, 30, 50, 60, 75, 144, 165, 240, 360}) {
    runs.emplace_back(seconds * rate, 1.0 / rate);
  }
  for (const std::uint32_t seed : {1, 2}) {
    Random random(seed);
    std::vector<double>& run = runs.emplace_back();
    double left = seconds;
    while (left > 0) {
      run.push_back(std::min<double>(left, random.uniform(1.0f / 360, 1.0f / 20)));
      left -= run.back();
    }
  }
  return runs;
}

}  // namespace keel
