#include "keel/timers.h"

#include "support/frames.h"

namespace keel {
namespace {

using namespace std::chrono_literals;

TEST(Repeater, TwelveHundredRoundsAMinuteAreThatAtAnyRateAndEvenlySpaced) {
  for (const std::vector<double>& frames : frame_runs(60)) {
    Repeater gun{.period = step_length(1200.0 / 60)};
    std::int64_t fired = 0;
    double seconds = 0;
    Time now{};
    for (const double frame : frames) {
      const Time dt = from_seconds(seconds += frame) - now;
      const Shots shots = gun.advance(dt);
      ASSERT_TRUE(shots.count == 0 || now + shots.first == fired * Time(50ms));
      fired += shots.count;
      now += dt;
    }
    EXPECT_EQ(fired, 1200);
  }
}

TEST(Repeater, NeitherRestingNorTappingBeatsItsRate) {
  Repeater gun{.period = 100ms};
  EXPECT_EQ(gun.advance(10s, false).count, 0);
  EXPECT_EQ(gun.advance(250ms).count, 3);
  EXPECT_EQ(gun.advance(20ms, false).count, 0);
  EXPECT_EQ(gun.advance(20ms).count, 0);
  EXPECT_EQ(gun.advance(20ms).first, 10ms);
}

TEST(Alarm, ItRingsOnceAndCanBeSetAgainWithNoDrift) {
  Alarm once{50ms}, again{50ms};
  int rings = 0, repeats = 0;
  for (int step = 1; step <= 500; ++step) {
    if (once.advance(20ms)) rings += step;
    if (!again.advance(20ms)) continue;
    again.left += 50ms;
    ++repeats;
  }
  EXPECT_EQ(rings, 3);
  EXPECT_EQ(repeats, 200);
}

TEST(KeyLatch, ATapBetweenStepsCountsOnceAndAReleaseAtOnce) {
  KeyLatch key;
  key.set(true);
  key.set(false);
  EXPECT_TRUE(key.take());
  EXPECT_FALSE(key.take());
  key.set(true);
  EXPECT_TRUE(key.take());
  key.set(true);
  key.set(false);
  EXPECT_FALSE(key.take());
}

TEST(Timers, BadTimesAreRefused) {
  EXPECT_THAT([] { Repeater().advance(1s); }, refuses("period must be above zero"));
  EXPECT_THAT([] { Alarm().advance(-1s); }, refuses("dt must be from 0"));
}

}  // namespace
}  // namespace keel
