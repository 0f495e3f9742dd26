// Sideways motion, banking and the camera.
#include <cmath>

#include "keel/rail.h"
#include "support/rails.h"
#include "support/testing.h"

namespace keel {
namespace {

using namespace std::chrono_literals;

TEST(Steering, TheStickRisesAtFourASecondAndFallsAtThree) {
  const Rail rail({.side_speed = 12});
  RailState state = rail.start();
  // The pilot's right is −X.
  EXPECT_NEAR(rail.step(state, {.right = 1}, 1s).position.x, -12 * (1 - 1.0 / 8), 1e-12);
  EXPECT_NEAR(rail.step(state, {}, 1s).position.x, -12 * (1 - 1.0 / 8 + 1.0 / 6), 1e-12);
  EXPECT_EQ(state.right.axis, 0);
  rail.step(state, {.up = -0.5f}, 100ms);
  EXPECT_NEAR(state.up.axis, -0.4, 1e-12);
  rail.step(state, {.up = 1}, 200ms);
  EXPECT_NEAR(state.up.axis, 4 * (0.2 - 0.4 / 3), 1e-12);
}

TEST(Steering, TheShipEasesIntoABoundAndLeavesItAtFullSpeed) {
  const Rail rail({.side_speed = 40, .half_height = 20, .softness = 0.5});
  RailState state = rail.start();
  // It would have gone 35 m: 10 freely, and 25 into a margin of 10.
  EXPECT_NEAR(rail.step(state, {.up = 1}, 1s).position.y, 20 - 10 * std::exp(-2.5), 1e-12);
  EXPECT_NEAR(rail.ship(state).velocity.y, 40 * std::exp(-2.5), 1e-12);
  EXPECT_EQ(rail.step(state, {.up = 1}, 100s).position.y, 20);
  rail.step(state, {}, 1s);
  EXPECT_NEAR(rail.step(state, {.up = -1}, 250ms).position.y, 15, 1e-12);
}

TEST(Steering, TheShipBanksAndPointsTheWayThatItTurns) {
  const Rail rail({});
  RailState state = rail.start();
  rail.step(state, {.right = 1, .up = 1}, 250ms);
  const Quat rotation = rail.ship(state).pose.rotation;
  EXPECT_THAT(angles_of(rotation) / degree, IsNear(DVec3{-10, -10, 45}, 1e-4));
  EXPECT_LT(rotate(rotation, Vec3{-1, 0, 0}).y, 0);  // The right wing is down.

  const Rail left_turn({.throttle = 100, .full_bank_turn = 0.2}, circle(1000));
  const double roll = angles_of(left_turn.ship(left_turn.start(70)).pose.rotation).z;
  EXPECT_NEAR(roll / degree, -45 * 0.5 * (3 - 0.25) / 2, 0.05);
}

TEST(Steering, VelocityIsTheRateOfChangeOfPositionAndABoostStaysOnTheBend) {
  const Rail rail({}, circle(300));
  RailState state = rail.start();
  rail.step(state, {.boost = true}, 2s);
  EXPECT_NEAR(length(rail.ship(state).pose.position - DVec3{300, 0, 0}), 300, 0.01);
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    const RailInput input{false, i % 40 > 20, random.uniform(-1, 1), random.uniform(-1, 1)};
    rail.step(state, input, 300ms);
    const DVec3 velocity = rail.ship(state).velocity;
    const Time dt(700);
    const RailMove move = rail.step(state, input, dt);
    ASSERT_THAT((move.position - move.previous_position) / to_seconds(dt), IsNear(velocity, 0.01));
  }
}

TEST(ChaseCamera, ItRestsBehindAndAboveAndLooksAhead) {
  const Rail rail({.camera = {.distance = 10, .height = 3, .look_ahead = 20}});
  RailState state = rail.start();
  rail.step(state, {}, 1s);
  const CameraView view = rail.camera(state);
  EXPECT_EQ(view.pose.position, (DVec3{0, 3, 190}));
  EXPECT_THAT(rotate(view.pose.rotation, Vec3{0, 0, 1}),
              IsNear(normalized(DVec3{0, -3, 30}), 1e-6));
  EXPECT_EQ(view.field_of_view, 60 * degree);
}

TEST(ChaseCamera, ABoostPullsAwayFromItAndABrakeClosesIn) {
  const Rail rail({});
  for (const bool boost : {true, false}) {
    RailState state = rail.start();
    for (int step = 0; step < 120; ++step) rail.step(state, {boost, !boost}, step_length(60));
    const CameraView view = rail.camera(state);
    const double gap = state.distance - view.pose.position.z;
    EXPECT_TRUE(boost ? gap > 26 && gap < 32 : gap > 8 && gap < 14) << gap;
    EXPECT_NEAR(view.field_of_view / degree, boost ? 70 : 50, 1e-9);
  }
}

TEST(ChaseCamera, ItKeepsTheShipInViewAndAgreesAt30And240Hz) {
  const Rail rail({}, circle(400));
  RailState slow = rail.start(), fast = slow;
  Random random(2);
  RailInput input;
  double worst = 0;
  for (int step = 0; step < 1800; ++step) {
    if (random.below(30) == 0) {
      const auto stick = [&] { return static_cast<float>(random.below(3)) - 1; };
      input = {random.below(2) == 0, random.below(2) == 0, stick(), stick()};
    }
    const DVec3 ship = rail.step(slow, input, step_length(30)).position;
    for (int i = 0; i < 8; ++i) rail.step(fast, input, step_length(240));
    const CameraView view = rail.camera(slow);
    worst = std::max(worst, length(view.pose.position - rail.camera(fast).pose.position));
    const Vec3 seen = to_local(view.pose, ship);
    const double edge = seen.z * std::tan(view.field_of_view / 2);
    ASSERT_LT(std::abs(seen.y), edge) << step;
    ASSERT_LT(std::abs(seen.x), edge * 16 / 9) << step;
  }
  std::printf("  cameras apart: %.2g m\n", worst);
  EXPECT_LT(worst, 0.02);  // 0.1% of its distance.
}

}  // namespace
}  // namespace keel
