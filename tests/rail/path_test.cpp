#include <cmath>

#include "support/rails.h"
#include "support/testing.h"

namespace keel {
namespace {

RailPath random_path(Random& random, bool closed) {
  RailPathDef def{.points = {{}}, .closed = closed};
  for (std::size_t i = 2 + random.below(6); i > 0; --i) {
    def.points.push_back(def.points.back() + to_double(random.vector(random.uniform(100, 900))));
  }
  return RailPath(def);
}

TEST(RailPath, ACircleHasItsCircumferenceAndCurvature) {
  const RailPath path = circle(500);
  EXPECT_NEAR(path.length() / (1000 * pi), 1, 1e-6);
  for (const double angle : {0.0, 1.0, 4.0, -2.0, 20.0}) {
    const RailFrame frame = path.at(500 * angle);
    EXPECT_THAT(frame.position, IsNear(DVec3{1 - std::cos(angle), 0, std::sin(angle)} * 500, 0.01));
    EXPECT_THAT(frame.turn * 500, IsNear(DVec3{0, 1, 0}, 0.002));
    EXPECT_THAT(frame.up, IsNear(DVec3{0, 1, 0}, 1e-12));
  }
}

TEST(RailPath, ItPassesThroughItsPointsAndGoesStraightOnFromItsEnds) {
  const RailPath line({.points = {{1, 0, 0}, {1, 3, 4}, {1, 30, 40}}});
  EXPECT_NEAR(line.length(), 50, 1e-12);
  EXPECT_THAT(line.at(-5).position, IsNear(DVec3{1, -3, -4}, 1e-12));
  EXPECT_THAT(line.shifted({0, 0, 2}).at(100).position, IsNear(DVec3{1, 60, 82}, 1e-12));
  const RailPath arch({.points = {{0, 0, 0}, {0, 40, 100}, {0, 0, 200}}});
  EXPECT_THAT(arch.at(arch.length() / 2).position, IsNear(DVec3{0, 40, 100}, 1e-9));
  EXPECT_THAT(arch.at(arch.length()).position, IsNear(DVec3{0, 0, 200}, 1e-9));
  EXPECT_EQ(RailPath().at(1e9).position, (DVec3{0, 0, 1e9}));
}

TEST(RailPath, OnAnyPathDistanceIsTrueAndTheFrameTurnsAsItSays) {
  Random random(1);
  double worst = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const RailPath path = random_path(random, trial % 2 == 0);
    for (int i = 0; i < 200; ++i) {
      constexpr double h = 1e-4;
      const double at = random.uniform(0, 1) * path.length();
      const RailFrame before = path.at(at - h), frame = path.at(at), after = path.at(at + h);
      const DVec3 velocity = (after.position - before.position) / (2 * h);
      worst = std::max(worst, length(velocity - frame.forward));
      ASSERT_THAT((after.left - before.left) / (2 * h),
                  IsNear(cross(frame.turn, frame.left), 1e-5 + 1e-3 * length(frame.turn)));
      const Mat3 axes = to_matrix(frame.pose().rotation);
      ASSERT_THAT(axes.y, IsNear(frame.up, 1e-6));
      ASSERT_THAT(axes.z, IsNear(frame.forward, 1e-6));
    }
    if (!path.def().closed) continue;
    const RailFrame end = path.at(-1e-9), start = path.at(0);
    EXPECT_THAT(end.up, IsNear(start.up, 1e-6));
    EXPECT_THAT(cross(end.turn - start.turn, start.forward), IsNear(DVec3{}, 1e-6));
  }
  std::printf("  worst error of speed: %.2g\n", worst);
  EXPECT_LT(worst, 1e-5);
}

TEST(RailPath, AClimbingTurnKeepsTheHorizonLevel) {
  RailPathDef helix{.points = {}};
  for (int i = 0; i < 40; ++i) {
    helix.points.push_back({200 * std::cos(i * 0.5), i * 50.0, 200 * std::sin(i * 0.5)});
  }
  const RailPath path(helix);
  for (int at = 0; at < path.length(); at += 37) ASSERT_NEAR(path.at(at).left.y, 0, 1e-12);
}

TEST(RailPath, ALoopGoesOverTheTopInvertedWithNoFlip) {
  RailPathDef loop{.points = {}};
  for (int i = 0; i <= 24; ++i) {
    loop.points.push_back(
        {i * 2.0, 200 * (1 - std::cos(i * pi / 12)), 200 * std::sin(i * pi / 12)});
  }
  const RailPath path(loop);
  for (int at = 0; at < path.length(); at += 5) {
    ASSERT_NEAR(path.at(at).left.x, 1, 0.01) << at;
  }
  EXPECT_NEAR(path.at(path.length() / 2).up.y, -1, 1e-3);
  EXPECT_THAT(RailPath({.points = {{0, 0, 0}, {0, 9, 0}}}).at(3).up, IsNear(DVec3{0, 0, -1}, 0));
}

TEST(RailPath, BadPathsAreRefused) {
  const auto making = [](const RailPathDef& def) { return [def] { return RailPath(def); }; };
  const DVec3 a{}, b{0, 0, 5}, c{5, 0, 5};
  EXPECT_THAT(making({.points = {a}}), refuses("from 2 to 100000 points, not 1"));
  EXPECT_THAT(making({.points = {a, b}, .closed = true}), refuses("from 3 to"));
  EXPECT_THAT(making({.points = {a, b, b}}), refuses("points 2 and 3 in one place"));
  EXPECT_THAT(making({.points = {a, b, c, a}, .closed = true}), refuses("not repeat its first"));
  EXPECT_THAT(making({.points = {a, b, a}}), refuses("doubles back on itself near point 2"));
  EXPECT_THAT(making({.points = {a, {NAN, 0, 0}}}), refuses("path points must be finite"));
  EXPECT_THAT(making({.up = {}}), refuses("up must not be zero"));
}

}  // namespace
}  // namespace keel
