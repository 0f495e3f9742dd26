// Timers and keys that lose nothing between steps. Each is a plain record, and needs no world.
#pragma once

#include <cstdint>

#include "keel/time.h"

namespace keel {

/// Rings once.
struct Alarm {
  /// Once it has rung, this is minus how late that was, so adding to it sets it again with no
  /// drift.
  Time left{};

  /// Whether it runs out in this step.
  bool advance(Time dt);
};

/// What a Repeater did in one step. Shot i, from 0, came `first` + i periods after the step's
/// start.
struct Shots {
  std::int64_t count = 0;
  Time first{};
};

/// Fires at a steady rate, like a gun, however that falls across the steps.
struct Repeater {
  Time period{};
  Time wait{};  ///< Until it can next fire.

  /// While it is not held it gets ready, but saves up no shots.
  Shots advance(Time dt, bool held = true);
};

/// Carries a key from frames to steps, so that a tap between two steps still reaches one.
struct KeyLatch {
  std::uint32_t down = 0;
  std::uint32_t pressed = 0;  ///< Since the last step.

  /// In each frame.
  void set(bool is_down) {
    if (is_down && down == 0) pressed = 1;
    down = is_down ? 1 : 0;
  }

  /// In each step: whether the key counts as down.
  bool take() {
    const bool counts = (down | pressed) != 0;
    pressed = 0;
    return counts;
  }
};

}  // namespace keel
