#include "keel/rate_controller.h"

#include <cmath>

#include "support/testing.h"

namespace keel {
namespace {

TEST(RateController, ItGivesTheFourQuantities) {
  struct Row {
    double design, actual, delta;
    int frameskip;
    double skip_delta;
    int ticks;
  };
  for (const Row& row : {Row{30, 30, 1, 1, 1, 1}, Row{30, 60, 0.5, 1, 0.5, 2},
                         Row{60, 20, 3, 3, 1, 1}, Row{60, 40, 1.5, 2, 0.75, 1},
                         Row{60, 50, 1.2, 1, 1.2, 1}, Row{60, 360, 1.0 / 6, 1, 1.0 / 6, 6}}) {
    const RateController rates(row.design, row.actual);
    EXPECT_EQ(rates.delta_factor(), row.delta);
    EXPECT_EQ(rates.frameskip(), row.frameskip);
    EXPECT_EQ(rates.skip_delta_factor(), row.skip_delta);
    EXPECT_EQ(rates.ticks_per_virtual(), row.ticks);
  }
}

TEST(RateController, TheSkipDeltaFactorStaysInItsRangeForAnyPairOfRates) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const double design = std::exp(random.uniform(-4, 11)),
                 actual = std::exp(random.uniform(-4, 11));
    const RateController rates(design, actual);
    EXPECT_DOUBLE_EQ(rates.skip_delta_factor() * rates.frameskip(), design / actual);
    EXPECT_GE(rates.skip_delta_factor(), std::min(0.75, design / actual));
    EXPECT_LE(rates.skip_delta_factor(), 1.5);
    EXPECT_EQ(rates.ticks_per_virtual(), RateController(actual, design).frameskip());
  }
}

TEST(RateController, FrameskippedLogicKeepsItsTopSpeed) {
  for (const int rate : {20, 24, 45, 60, 144, 360}) {
    const RateController rates(60, rate);
    double speed = 0;
    for (int i = 0; i < 4 * rate * rates.frameskip(); ++i) {
      speed += 0.5 * rates.skip_delta_factor();
      speed *= rates.skip_friction(0.8);
    }
    EXPECT_NEAR(speed, 0.5 * 0.8 / (1 - 0.8), 1e-12) << rate;
  }
}

TEST(RateController, VirtualFramesComeAtTheDesignRate) {
  RateController thirds(30, 90);
  for (int tick = 1; tick <= 900; ++tick) ASSERT_EQ(thirds.tick(), tick % 3 == 0 ? 1 : 0);
  for (const int rate : {20, 50, 75, 144, 360}) {
    RateController rates(60, rate);
    int frames = 0;
    for (int tick = 0; tick < 10 * rate; ++tick) frames += rates.tick();
    EXPECT_EQ(frames, 600) << rate;
  }
}

TEST(RateController, AChangeOfRateKeepsTheFrameUnderWay) {
  RateController rates(30, 60);
  EXPECT_EQ(rates.tick(), 0);
  rates.set_actual_rate(120);
  EXPECT_EQ(rates.ticks_per_virtual(), 4);
  EXPECT_EQ(rates.tick(), 0);
  EXPECT_EQ(rates.tick(), 1);
}

TEST(RateController, AnAlarmLastsAsLong) {
  EXPECT_EQ(RateController(30, 144).alarm_ticks(90), 3 * 144);
  EXPECT_EQ(RateController(60, 20).alarm_ticks(1), 1);
}

TEST(RateController, BadRatesAreRefusedAndChangeNothing) {
  EXPECT_THAT([] { return RateController(0, 60); }, refuses("design_rate must be from 0.01"));
  RateController rates(30, 60);
  EXPECT_THAT([&] { rates.set_actual_rate(NAN); }, refuses("actual_rate must be finite"));
  EXPECT_EQ(rates.delta_factor(), 0.5);
}

}  // namespace
}  // namespace keel
