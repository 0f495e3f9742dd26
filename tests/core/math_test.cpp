#include <cmath>

#include "core/scalar_math.h"
#include "support/testing.h"

namespace keel {
namespace {

TEST(Math, ElementaryFunctionsAgreeWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const double x = random.uniform(-50, 50), y = random.uniform(-50, 50);
    EXPECT_NEAR(math::sin(x), std::sin(x), 2e-15);
    EXPECT_NEAR(math::cos(x), std::cos(x), 2e-15);
    EXPECT_NEAR(math::atan2(y, x), std::atan2(y, x), 2e-15);
    EXPECT_NEAR(math::exp(x) / std::exp(x), 1, 2e-15);
    EXPECT_NEAR(math::log(std::abs(x)), std::log(std::abs(x)), 2e-15);
    EXPECT_NEAR(math::tanh(x / 10), std::tanh(x / 10), 2e-15);
  }
}

TEST(Math, AQuarterTurnAboutYTakesForwardToX) {
  EXPECT_THAT(rotate(rotation_about({0, 2, 0}, pi / 2), Vec3{0, 0, 1}),
              IsNear(Vec3{1, 0, 0}, 1e-6));
}

TEST(Math, AnglesApplyRollThenPitchThenYawAndComeBack) {
  // Roll takes x to y, pitch takes y to z, and yaw takes z to x.
  const Quat quarters = rotation_from_angles({pi / 2, pi / 2, pi / 2});
  EXPECT_THAT(rotate(quarters, Vec3{1, 0, 0}), IsNear(Vec3{1, 0, 0}, 1e-6));
  const DVec3 angles{0.3, -2.0, 1.1};
  EXPECT_THAT(angles_of(rotation_from_angles(angles)), IsNear(angles, 1e-6));
}

TEST(Math, TheInverseOfASixBySixUndoesIt) {
  Random random(2);
  Sym6 matrix;
  for (int i = 0; i < 12; ++i) matrix = matrix + outer(Vec6{random.vector(1), random.vector(1)}, 1);
  const Vec6 v{random.vector(1), random.vector(1)};
  const Vec6 back = inverse(matrix) * (matrix * v);
  EXPECT_THAT(back.linear, IsNear(v.linear, 1e-5));
  EXPECT_THAT(back.angular, IsNear(v.angular, 1e-5));
}

TEST(Math, AZeroAxisIsRefused) {
  EXPECT_THAT([] { rotation_about({}, 1); }, refuses("axis must not be zero"));
}

}  // namespace
}  // namespace keel
