#include <cmath>
#include <sstream>

#include "keel/files.h"
#include "output/axis.h"
#include "output/plot.h"
#include "output/progress.h"
#include "support/temp_folder.h"
#include "support/testing.h"

namespace keel::cli {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(OutputFile, ReplacesAFileOnlyWhenCommitted) {
  const TempFolder folder;
  const auto path = folder.write("out.csv", "old");
  OutputFile file(path);
  file.write("new");
  EXPECT_EQ(read_file(path), "old");
  file.commit();
  EXPECT_EQ(read_file(path), "new");
}

TEST(OutputFile, AbandonedLeavesNothingBehind) {
  const TempFolder folder;
  OutputFile(folder / "out.csv").write("half");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(OutputFile, WritesThroughALink) {
  const TempFolder folder;
  std::filesystem::create_symlink(folder.write("real.csv", "old"), folder / "link.csv");
  OutputFile file(folder / "link.csv");
  file.write("new");
  file.commit();
  EXPECT_EQ(read_file(folder / "real.csv"), "new");
}

TEST(OutputFile, RefusesAnUnwritablePathOnOpening) {
  const TempFolder folder;
  EXPECT_THAT([&] { OutputFile(folder / "missing/out.csv").commit(); },
              refuses("missing/out.csv: No such file"));
  EXPECT_THAT([&] { OutputFile(folder.path()).commit(); }, refuses("Is a directory"));
}

TEST(Progress, QuickWorkShowsNothing) {
  std::ostringstream out;
  Progress("work", out, Progress::Style::bar).update(0.9, 0.1);
  EXPECT_EQ(out.str(), "");
}

TEST(Progress, ABarIsWipedAtTheEnd) {
  std::ostringstream out;
  Progress("work", out, Progress::Style::bar).update(0.5, 3);
  const std::string bar = "work [###############               ] 50%, 3 s left";
  EXPECT_EQ(out.str(), '\r' + bar + '\r' + std::string(bar.size(), ' ') + '\r');
}

TEST(Progress, ALogGetsAPlainLineNowAndThen) {
  std::ostringstream out;
  Progress progress("work", out, Progress::Style::lines);
  for (int second = 0; second < 12; ++second) progress.update(second / 20.0, second);
  EXPECT_EQ(out.str(), "work: 25%, 15 s left\nwork: 50%, 10 s left\n");
}

TEST(Plot, TicksAreRoundAndCoverTheRange) {
  const Axis axis(-0.13, 0.3, 6);
  std::vector<std::string> labels;
  for (const AxisTick& tick : axis.ticks()) labels.push_back(tick.label);
  EXPECT_THAT(labels, ElementsAre("-0.2", "-0.1", "0", "0.1", "0.2", "0.3"));
}

TEST(Plot, ALevelLineLiesMidway) { EXPECT_NEAR(Axis(7, 7, 6).fraction(7), 0.5, 1e-6); }

TEST(Plot, ALongSeriesIsThinnedButKeepsItsEndsAndPeaks) {
  Series series;
  for (int i = 0; i <= 100'000; ++i) series.add(i, i == 31'337 ? 9 : i == 31'338 ? -9 : i % 3);
  const std::vector<PlotPoint> points = series.points();
  EXPECT_LT(points.size(), 4000);
  EXPECT_TRUE(std::ranges::is_sorted(points, {}, &PlotPoint::x));
  EXPECT_THAT(points, Contains(PlotPoint{31'337, 9}));
  EXPECT_THAT(points, Contains(PlotPoint{31'338, -9}));
  EXPECT_EQ(points.front().x, 0);
  EXPECT_EQ(points.back().x, 100'000);
}

TEST(Plot, TextIsEscapedAndOddSeriesAreDrawn) {
  Series series("<b> & \x01");
  series.add(0, 1);
  series.add(1, std::nan(""));
  const std::string svg = plot_svg("a<b", {{"t (s)", "y (m)", {series}}, {"empty", "panel"}});
  EXPECT_THAT(svg, HasSubstr(">a&lt;b<"));
  EXPECT_THAT(svg, HasSubstr(">&lt;b&gt; &amp;  <"));
  EXPECT_THAT(svg, testing::Not(HasSubstr("nan")));
}

}  // namespace
}  // namespace keel::cli
