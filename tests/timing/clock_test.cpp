#include "keel/clock.h"

#include <cmath>
#include <utility>

#include "keel/interpolation.h"
#include "support/testing.h"

namespace keel {
namespace {

/// Frame times as a game measures them: even refreshes, each read up to `jitter` early or late.
class Display {
 public:
  Display(double hertz, float jitter) : refresh_(1 / hertz), jitter_(jitter) {}

  double frame(int refreshes = 1) {
    const double before = late_;
    late_ = random_.uniform(-jitter_, jitter_);
    return refreshes * refresh_ + late_ - before;
  }

 private:
  double refresh_;
  float jitter_;
  double late_ = 0;
  Random random_{1};
};

/// The game time that is drawn.
double shown(const Clock& clock) {
  return to_seconds(clock.time()) + clock.blend() * to_seconds(clock.dt());
}

TEST(Clock, JitteredFramesGiveOneStepForEachWholeStepOfTime) {
  Clock clock({.rate = 60});
  Random random(1);
  double elapsed = 0;
  std::int64_t steps = 0;
  for (int frame = 0; frame < 10'000; ++frame) {
    const double seconds = random.uniform(0.001f, 0.05f);
    elapsed += seconds;
    for (const Tick tick : clock.advance(seconds)) {
      ASSERT_EQ(tick.index, steps++);
      ASSERT_EQ(tick.dt * 60, std::chrono::seconds(1));
    }
  }
  EXPECT_NEAR(static_cast<double>(steps) + clock.blend(), elapsed * 60, 1e-3);
}

TEST(Clock, AStallCostsOneCappedFrameAndIsForgotten) {
  for (const double stall : {10.0, 1e300}) {
    Clock clock({.rate = 60, .max_frame = 0.25, .refresh_rate = 60});
    EXPECT_EQ(clock.advance(stall).count, 15);
    for (int frame = 0; frame < 300; ++frame) ASSERT_EQ(clock.advance(1.0 / 60).count, 1);
    EXPECT_EQ(clock.blend(), 0);
  }
}

TEST(Clock, ADisplayAt5994GetsOneStepAFrameButForThoseThatRepayTheDifference) {
  for (const double told : {0.0, 59.94, 60.0}) {
    Clock clock({.rate = 60, .refresh_rate = told});
    Display display(59.94, 1e-3f);
    for (int frame = 0; told == 0 && frame < 61; ++frame) clock.advance(display.frame());
    int doubles = 0;
    for (int frame = 0; frame < 59'940; ++frame) {  // 1,000 s, and so 60,000 steps.
      const std::int64_t steps = clock.advance(display.frame()).count;
      ASSERT_TRUE(steps == 1 || steps == 2) << told << ", " << frame;
      doubles += steps == 2 ? 1 : 0;
    }
    EXPECT_NEAR(doubles, 60, 1) << told;
  }
}

TEST(Clock, At144HzSteadyMotionIsDrawnInEqualDisplacements) {
  for (const double told : {0.0, 144.0}) {
    Clock clock({.rate = 60, .refresh_rate = told});
    Display display(144, 1e-3f);
    PoseTrail trail;
    double drawn = 0;
    for (int frame = 0; frame < 3000; ++frame) {
      const int refreshes = frame % 500 == 499 ? 2 : 1;  // Now and then the game misses one.
      for (const Tick tick : clock.advance(display.frame(refreshes))) {
        trail.push({trail.current.position + DVec3{144, 0, 0} * to_seconds(tick.dt)});
      }
      const double before = std::exchange(drawn, trail.at(clock.blend()).position.x);
      if (frame < (told == 0 ? 146 : 3)) continue;
      ASSERT_NEAR(drawn - before, refreshes, 1e-6) << frame;
    }
    EXPECT_EQ(clock.refresh_rate(), 144);
  }
}

TEST(Clock, WhateverTheFramesItStaysWithinARefreshOfRealTime) {
  Random random(2);
  for (const double told : {0.0, 60.0}) {
    Clock clock({.rate = 50, .refresh_rate = told});
    double elapsed = 0;
    for (int spell = 0; spell < 60; ++spell) {
      Display display(random.uniform(60, 360), random.uniform(0, 1e-3f));
      for (std::size_t frames = random.below(800); frames > 0; --frames) {
        const double seconds = display.frame(), before = shown(clock);
        clock.advance(seconds);
        ASSERT_GE(shown(clock), before - 1e-8);
        ASSERT_NEAR(shown(clock), elapsed += seconds, 1.0 / 60 + 1e-6);
      }
    }
  }
}

TEST(Clock, ItForgetsADisplayWhoseFramesTurnUneven) {
  Clock clock;
  Random random(3);
  for (int frame = 0; frame < 100; ++frame) clock.advance(1.0 / 75);
  EXPECT_EQ(clock.refresh_rate(), 75);
  for (int frame = 0; frame < 200; ++frame) clock.advance(random.uniform(0.005f, 0.03f));
  EXPECT_EQ(clock.refresh_rate(), 0);
}

TEST(Clock, ThereIsNoDriftAfterThirtyDays) {
  // Each frame is nearly half a unit of Time from a whole count, the worst that rounding can meet.
  constexpr double frame = 8 + 0.49 / Time::period::den;
  constexpr int frames = 30 * 86'400 / 8;
  Clock clock({.rate = 60, .max_frame = 10, .snap = false}), slow = clock;
  slow.set_speed(1.0 / 11);
  for (int i = 0; i < frames; ++i) {
    clock.advance(frame);
    slow.advance(frame);
  }
  EXPECT_EQ(clock.time(), std::chrono::days(30));
  EXPECT_NEAR(shown(clock), frames * frame, 1e-8);
  EXPECT_NEAR(shown(slow), frames * frame / 11, 1e-8);
}

TEST(Clock, PauseHoldsThePictureAndASingleStepMovesItByOneStep) {
  Clock clock({.rate = 100});
  clock.advance(0.025);
  clock.set_paused(true);
  EXPECT_EQ(clock.advance(0.1).interval.length, Time::zero());
  EXPECT_EQ(clock.blend(), 0.5f);
  clock.set_paused(false);
  clock.single_step();
  EXPECT_EQ(clock.advance(0.1).count, 1);
  EXPECT_EQ(clock.advance(0.1).count, 0);
  EXPECT_EQ(clock.blend(), 0.5f);
  clock.set_paused(false);
  EXPECT_EQ(clock.advance(std::chrono::milliseconds(5)).count, 1);
}

TEST(Clock, SlowMotionGivesFewerStepsOfTheSameLength) {
  Clock clock({.rate = 60});
  clock.set_speed(0.25);
  for (int frame = 1; frame <= 240; ++frame) {
    const Ticks due = clock.advance(1.0 / 60);
    ASSERT_EQ(due.count, frame % 4 == 0 ? 1 : 0);
    ASSERT_EQ(due.first.dt, step_length(60));
  }
}

TEST(Clock, FramesIntervalsJoinUpAcrossAChangeOfRate) {
  Clock clock({.rate = 30});
  Random random(4);
  Time end{};
  for (int frame = 0; frame < 200; ++frame) {
    if (frame % 7 == 0) clock.set_rate(random.uniform(20, 360));
    ASSERT_LE(clock.blend(), 1);
    const Time stepped = clock.time();
    const Interval interval = clock.advance(random.uniform(0, 0.05f)).interval;
    ASSERT_EQ(stepped + interval.delay, end);
    end += interval.length;
  }
}

TEST(PoseTrail, ATeleportIsNeverDrawnOnTheWay) {
  PoseTrail trail;
  trail.push({{2, 0, 0}, rotation_about({0, 1, 0}, 2 * pi - 0.2)});
  EXPECT_EQ(trail.at(0.5f).position.x, 1);
  EXPECT_NEAR(angles_of(trail.at(0.5f).rotation).y, -0.1, 1e-6);
  trail.teleport({{100, 0, 0}});
  EXPECT_EQ(trail.at(0.1f).position.x, 100);
}

TEST(Clock, BadNumbersAreRefused) {
  EXPECT_THAT([] { Clock({.rate = 0}).blend(); }, refuses("rate must be from"));
  EXPECT_THAT([] { Clock({.refresh_rate = -60}).blend(); }, refuses("refresh_rate must be from"));
  EXPECT_THAT([] { Clock().advance(std::nan("")); }, refuses("must be finite"));
  EXPECT_THAT([] { Clock().advance(-0.01); }, refuses("must be zero or more"));
  EXPECT_THAT([] { Clock().set_speed(-1); }, refuses("speed must be from 0"));
}

}  // namespace
}  // namespace keel
