#pragma once

#include <chrono>
#include <cstdint>

namespace keel {

/// A time or a duration: a whole count of 1/705,600,000 s, which divides the usual frame rates.
using Time = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// A stretch of game time that is still to be stepped through, such as one frame's.
struct Interval {
  Time delay{};  ///< From the end of the last step to its start.
  Time length{};
};

/// The nearest Time. Throws for a number that is not finite or is beyond 300 years.
Time from_seconds(double seconds);

double to_seconds(Time time);

/// The length of one step at `rate` steps a second, from 0.01 to 100,000.
Time step_length(double rate);

}  // namespace keel
