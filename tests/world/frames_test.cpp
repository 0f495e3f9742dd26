// A world that a Clock steps, at any frame rate.
#include "support/frames.h"

#include "keel/clock.h"
#include "keel/rate_controller.h"
#include "keel/rescale.h"
#include "keel/timers.h"
#include "support/allocations.h"
#include "support/rails.h"
#include "support/worlds.h"

namespace keel {
namespace {

using namespace std::chrono_literals;

/// Calls `each_frame` with the frame's interval, and then runs its steps.
template <class Frame>
void play(World& world, const std::vector<double>& frames, const Frame& each_frame,
          double speed = 1) {
  Clock clock({.rate = 60, .snap = false});
  clock.set_speed(speed);
  const auto frame = [&](double seconds) {
    const Ticks due = clock.advance(seconds);
    each_frame(due.interval);
    for (const Tick tick : due) world.step(tick.dt);
  };
  for (const double seconds : frames) frame(seconds);
  frame(1e-4);  // Rounding may have left the last step just short.
}

TEST(Frames, AFreeBodyFollowsTheClosedFormWithAStepForEachFrame) {
  constexpr double damping = 0.7;
  const DVec3 launch{20, 30, -5}, terminal{0, -g / damping, 0};
  const DVec3 expected = terminal * 5 + (launch - terminal) * (-std::expm1(-damping * 5) / damping);
  for (const std::vector<double>& frames : frame_runs(5)) {
    World world({.threads = 1});
    const BodyId ball = add(world, Sphere{1}, {.velocity = launch, .damping = damping});
    for (const double seconds : frames) world.step(from_seconds(seconds));
    EXPECT_THAT(world.pose(ball).position, IsNear(expected, 1e-4));
  }
}

TEST(Frames, AForceInEveryFrameGivesTheSameMotionAtAnyFrameRate) {
  for (const double speed : {1.0, 0.25}) {
    for (const std::vector<double>& frames : frame_runs(2)) {
      World world({.gravity = {}, .threads = 1});
      const BodyId pushed = add(world, Sphere{1}, {.mass = 4.0f, .position = {0, 9, 0}});
      const BodyId rocket = add(world, Sphere{1}, {.mass = 4.0f, .spin = {0, 2, 0}});
      play(
          world, frames,
          [&](const Interval& frame) {
            world.apply_world_force(pushed, {12, 0, 0}, frame);
            world.apply_world_torque(pushed, {0, 0, 1.6f}, frame);
            world.apply_local_force(rocket, {0, 0, 12}, frame);
          },
          speed);
      const double time = 2 * speed;
      EXPECT_NEAR(world.pose(pushed).position.x, 3 * time * time / 2, 1e-5);
      EXPECT_NEAR(world.spin(pushed).z, time, 1e-5);
      DVec3 velocity;  // Each step pushes along the heading at its start.
      for (int step = 0; step < 60 * time; ++step) {
        velocity += DVec3{std::sin(step / 30.0), 0, std::cos(step / 30.0)} * (3.0 / 60);
      }
      EXPECT_THAT(world.velocity(rocket), IsNear(velocity, 1e-4));
    }
  }
}

TEST(Frames, AnyForceInAnyFrameGivesItsWholeImpulse) {
  Random random(1);
  World world({.gravity = {}, .threads = 1});
  const BodyId ball = add(world, Sphere{1}, {.mass = 1.0f});
  DVec3 impulse;
  play(world, frame_runs(3).back(), [&](const Interval& frame) {
    const Vec3 force = random.vector(10);
    world.apply_world_force(ball, force, frame);
    impulse += to_double(force) * to_seconds(frame.length);
  });
  run(world, 0.1);
  EXPECT_THAT(world.velocity(ball), IsNear(impulse, 1e-6));
}

TEST(Frames, AWaitingForceIsInTheSnapshotWakesItsBodyAndGoesWithIt) {
  World world({.gravity = {}});
  const BodyId ball = add(world, Sphere{1}, {.mass = 2.0f});
  const std::uint64_t before = world.hash();
  EXPECT_THAT([&] { world.apply_world_force(ball, {1, 0, 0}, Interval{-1s, 1s}); },
              refuses("delay must be from 0"));
  EXPECT_EQ(world.hash(), before);
  world.apply_world_force(ball, {8, 0, 0}, Interval{3s, 250ms});
  EXPECT_NE(world.hash(), before);
  run(world, 2.9);
  EXPECT_TRUE(world.is_asleep(ball));
  const Snapshot waiting = world.snapshot();

  world.remove_body(ball);
  const BodyId heir = add(world, Sphere{1});
  run(world, 1);
  EXPECT_EQ(world.velocity(heir), DVec3{});
  world.restore(waiting);
  run(world, 1);
  EXPECT_NEAR(world.velocity(ball).x, 1, 1e-6);
}

TEST(Frames, AJumpAndATapInAFrameWithNoStepAreNotLost) {
  World world;
  add(world, Box{{9, 1, 9}}, {.type = BodyType::fixed, .position = {0, -0.5, 0}});
  const CharacterId sailor = world.add_character({});
  const BodyId fighter = add(world, Sphere{1}, {.position = {50, 0, 0}});
  world.set_rail(fighter);
  run(world, 0.2);

  world.set_input(sailor, {.jump = 4});
  world.set_rail_input(fighter, {.boost = true});
  world.set_input(sailor, {});
  world.set_rail_input(fighter, {});
  run(world, 1.0 / 60);
  EXPECT_NEAR(world.character(sailor).velocity.y, 4 - g / 60, 1e-3);
  EXPECT_EQ(world.rail_state(fighter).phase, RailPhase::accelerating);
  run(world, 1.0 / 60);
  EXPECT_NE(world.rail_state(fighter).phase, RailPhase::accelerating);
}

TEST(Frames, NoFrameAllocatesOnceThePoolsHaveGrown) {
  World world({.threads = 1});
  const Rail rail({}, circle(60));
  const BodyId fighter = add(world, Sphere{1}),
               probe = add(world, Sphere{1}, {.position = {0, -99, 0}});
  add(world, Box{{20, 20, 1}}, {.type = BodyType::fixed, .position = {120, 0, 0}});
  world.set_rail(fighter, rail);
  RailState alone = rail.start();
  Clock clock;
  RateController rates(60, 144);
  Repeater gun{.period = 50ms};
  double position = 0, speed = 0;
  std::size_t before = 0;
  for (int frame = 0; frame < 2000; ++frame) {
    if (frame == 500) before = allocation_count();
    const Ticks due = clock.advance(1.0 / 144);
    Friction(0.9, rates.tick()).apply(position, speed, 1);
    Spring(1, 1, 0.01).apply(position, speed, 0);
    gun.advance(due.interval.length);
    const RailInput input{.boost = frame % 400 < 100, .right = 0.01f};
    rail.step(alone, input, due.interval.length);
    world.set_rail_input(fighter, input);
    world.apply_world_force(probe, {1, 0, 0}, due.interval);
    for (const Tick tick : due) world.step(tick.dt);
    world.chase_camera(fighter, clock.blend());
  }
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace keel
