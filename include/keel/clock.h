// Turns frames of any length into steps of one length. It needs no world.
#pragma once

#include <chrono>
#include <cstdint>

#include "keel/time.h"

namespace keel {

struct ClockDef {
  double rate = 60;         ///< Steps a second.
  double max_frame = 0.25;  ///< Seconds. A longer frame, such as a stall, counts as this long.
  /// Whether a frame that is close to a whole number of the display's refreshes counts as exactly
  /// that. The difference is paid back gently, so no time is lost.
  bool snap = true;
  double refresh_rate = 0;  ///< The display's, in Hz. At 0 it is measured from the frames.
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
  Interval interval{};  ///< The frame's own game time, seen from before its first step.

  Iterator begin() const { return {first}; }
  Iterator end() const { return {{first.index + count, first.dt}}; }
};

/// Takes the jitter out of measured frame times, since a display shows frames at even intervals.
/// A Clock has one. Its total never strays from the true one by more than a refresh.
class FramePacer {
 public:
  explicit FramePacer(double refresh_rate = 0) { set_refresh_rate(refresh_rate); }

  /// From 1 to 100,000 Hz, or 0 to measure it.
  void set_refresh_rate(double hertz);
  /// As given or measured; 0 while the frames are too uneven to tell.
  double refresh_rate() const { return refresh_rate_; }

  /// The time that a measured frame should count for.
  Time pace(Time frame);

 private:
  /// The frames of the last second or so.
  struct Window {
    std::int64_t frames = 0, snapped = 0;
    Time total{}, shortest = Time::max(), longest{};
  };

  void adopt(double hertz);
  void measure(Time frame, bool snapped);

  bool measures_ = true;
  double refresh_rate_ = 0;
  Time refresh_{};
  Time debt_{};  ///< Measured, and not yet counted.
  Window window_;
};

class Clock {
 public:
  explicit Clock(const ClockDef& def = {});

  /// Adds a frame's real time, and returns the steps that are now due.
  Ticks advance(double frame_seconds);
  Ticks advance(std::chrono::duration<double> frame) { return advance(frame.count()); }

  /// How far the present is between the last step and the next, from 0 to 1, for drawing.
  float blend() const;
  /// The length of all the steps so far.
  Time time() const { return time_; }

  /// Time that is owed carries over to the new steps.
  void set_rate(double rate);
  Time dt() const { return dt_; }

  /// For when the window moves to another display. 0 measures it.
  void set_refresh_rate(double hertz) { pacer_.set_refresh_rate(hertz); }
  double refresh_rate() const { return pacer_.refresh_rate(); }

  /// Game seconds for each real one, from 0 to 1,000. Steps keep their length, so slow motion plays
  /// the very same game.
  void set_speed(double speed);
  double speed() const { return speed_; }

  void set_paused(bool paused) { paused_ = paused; }
  bool paused() const { return paused_; }
  /// Pauses, and gives the next frame exactly one more step.
  void single_step();

 private:
  Time dt_;
  double max_frame_;
  bool snap_;
  FramePacer pacer_;
  double speed_ = 1;
  bool paused_ = false;
  std::int64_t single_steps_ = 0;
  double real_rest_ = 0, game_rest_ = 0;  ///< What rounding to a Time has left over.
  Time owed_{};
  Time time_{};
  std::int64_t steps_ = 0;
};

}  // namespace keel
