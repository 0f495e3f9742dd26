// Turns frames of any length into steps of one length. It needs no world.
#pragma once

#include <cstdint>

#include "keel/time.h"

namespace keel {

struct ClockDef {
  double rate = 60;         ///< Steps a second.
  double max_frame = 0.25;  ///< Seconds. A longer frame, such as a stall, counts as this long.
};

struct Tick {
  std::int64_t index = 0;  ///< Counts from the clock's start.
  Time dt{};
};

/// The steps that one frame owes, as a range.
struct Ticks {
  struct Iterator {
    Tick tick;

    Tick operator*() const { return tick; }
    void operator++() { ++tick.index; }
    bool operator==(const Iterator& other) const { return tick.index == other.tick.index; }
  };

  Tick first;
  std::int64_t count = 0;

  Iterator begin() const { return {first}; }
  Iterator end() const { return {{first.index + count, first.dt}}; }
};

class Clock {
 public:
  explicit Clock(const ClockDef& def = {});

  /// Adds a frame's real time, and returns the steps that are now due.
  Ticks advance(double frame_seconds);

  /// How far the present is between the last step and the next, from 0 to 1, for drawing.
  float blend() const;

 private:
  Time dt_;
  Time max_frame_;
  Time owed_{};
  std::int64_t steps_ = 0;
};

}  // namespace keel
