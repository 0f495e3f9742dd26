#include "keel/clock.h"

#include <cmath>

#include "support/testing.h"

namespace keel {
namespace {

TEST(Clock, JitteredFramesGiveOneStepForEachWholeStepOfTime) {
  Clock clock({.rate = 60});
  Random random(1);
  double elapsed = 0;
  std::int64_t steps = 0;
  for (int frame = 0; frame < 10'000; ++frame) {
    const double seconds = random.uniform(0.001f, 0.05f);
    elapsed += seconds;
    for (const Tick tick : clock.advance(seconds)) {
      EXPECT_EQ(tick.index, steps++);
      EXPECT_EQ(tick.dt * 60, std::chrono::seconds(1));
    }
  }
  EXPECT_NEAR(static_cast<double>(steps) + clock.blend(), elapsed * 60, 1e-3);
}

TEST(Clock, AStallCostsOneCappedFrame) {
  Clock clock({.rate = 60, .max_frame = 0.25});
  EXPECT_EQ(clock.advance(10).count, 15);
  EXPECT_EQ(clock.advance(1.0 / 60).count, 1);
}

TEST(Clock, BadNumbersAreRefused) {
  EXPECT_THAT([] { Clock({.rate = 0}).blend(); }, refuses("rate must be from"));
  EXPECT_THAT([] { Clock().advance(std::nan("")); }, refuses("must be finite"));
}

}  // namespace
}  // namespace keel
