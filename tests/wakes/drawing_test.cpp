// What a renderer is given, beside what the physics samples.
#include "wakes/fixture.h"

namespace keel {
namespace {

/// Wakes of two sizes and two rings, by a shelving shore with a sheltered corner and a dock.
Sea busy_sea(SeaDef def) {
  Sea sea(def);
  sea.set_coast({.depth = {{-80, 0, -80}, 160, 2, {30, 3, 20, -1}},
                 .shelter = {{-30, 0, -30}, 60, 2, {0, 0, 0.9f, 0.2f}}});
  const DryRegion dock{{20, 0, 20}, {10, 6, 20}, 0.5f};
  sea.set_dry_regions({&dock, 1});
  tow(sea, launch, {0, 0, 6}, 12, 10, {0, 0, 30});
  sea.make_wave({.position = {-20, 0, 5}});
  tow(sea, {1, {}, {}, {}, 4, 1.5f, 0.3f, 0, 1}, {4, 0, 0}, 18, 10, {10, 0, -10});
  sea.splash({5, 0, -20}, 5000, 0);
  sea.set_time(from_seconds(19));
  return sea;
}

constexpr SeaPatch view{{-50, 0, -45}, 1.3f, 75, 70};

std::vector<float> drawn(const Sea& sea, const SeaPatch& patch = view,
                         const Execution& execution = {}) {
  std::vector<float> heights(static_cast<std::size_t>(patch.columns) * patch.rows);
  sea.heights(patch, heights, execution);
  return heights;
}

TEST(Drawing, APatchIsTheSurfaceThatQueriesGive) {
  for (const float wave_height : {0.0f, 1.0f}) {
    const Sea sea = busy_sea({.wave_height = wave_height, .current = {0.5f, 0, 0}});
    ASSERT_EQ(sea.wave_count(), 4u);
    const std::vector<float> heights = drawn(sea);
    float worst = 0;
    for (int row = 0; row < view.rows; ++row) {
      const auto sampled = cut_across(sea, view.corner + DVec3{0, 0, row * view.spacing},
                                      view.spacing, view.columns);
      for (int i = 0; i < view.columns; ++i)
        worst = std::max(worst, std::abs(sampled[i] - heights[row * view.columns + i]));
    }
    EXPECT_LT(report("worst gap", worst), 2e-4);
  }
}

TEST(Drawing, WakeHeightsAreWhatTheWindsWavesLeaveOver) {
  Sea stirred({.wave_height = 1}), plain = stirred;
  tow(stirred, launch, {0, 0, 5}, 20);
  plain.set_time(stirred.time());
  std::vector<float> sum = drawn(plain), wake(sum.size());
  stirred.wake_heights(view, wake);
  EXPECT_GT(*std::ranges::max_element(wake), 0.1);
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += wake[i];
  EXPECT_THAT(drawn(stirred), testing::Pointwise(testing::FloatNear(1e-5f), sum));
}

TEST(Drawing, APatchHasTheSameBitsOnAnyThreadsAndVectors) {
  const Sea sea = busy_sea({.wave_height = 1});
  const auto pool = make_thread_pool(2);
  const SeaPatch blurred{view.corner, 3, 33, 33, 0.5f};
  for (const Simd simd : supported_targets())
    EXPECT_EQ(drawn(sea, blurred, {pool.get(), simd}), drawn(sea, blurred));
}

TEST(Drawing, VisualWavesAreDrawnAndNotSampled) {
  const Sea visual = busy_sea({.wakes = Wakes::visual}), off = busy_sea({.wakes = Wakes::off});
  EXPECT_EQ(drawn(visual), drawn(busy_sea({})));
  EXPECT_THAT(cut_across(visual, {-40, 0, 0}, 1, 40), testing::Each(0));
  EXPECT_EQ(off.wave_count(), 0u);
}

TEST(Drawing, BlurSmoothsARingAsAGaussianWould) {
  // It widens a hump of radius a to √(a² + blur²), and keeps its volume.
  Sea sea;
  sea.make_wave({.height = 1, .radius = 2});
  sea.set_time(from_seconds(std::sqrt(1 / g)));
  EXPECT_NEAR(drawn(sea, {{}, 1, 1, 1, 1})[0], 4.0 / 5, 0.05);
}

TEST(Drawing, ACopyOfASeaKeepsItsWavesAndItsCoast) {
  Sea sea = busy_sea({});
  const Sea saved = sea;
  const std::vector<float> before = drawn(sea);
  sea.set_time(from_seconds(500));
  EXPECT_EQ(sea.wave_count(), 0u);
  sea = saved;
  EXPECT_EQ(drawn(sea), before);
}

TEST(Drawing, RefusesAPatchThatDoesNotFitItsArray) {
  float heights[4];
  EXPECT_THAT([&] { Sea().heights({{}, 1, 2, 3}, heights); }, refuses("one height for each point"));
  EXPECT_THAT([&] { Sea().heights({{}, 0, 2, 2}, heights); }, refuses("spacing"));
}

}  // namespace
}  // namespace keel
