// Plays the same second at four frame rates: a run tuned at 30 Hz, a gun, and a thrust in a world.
#include <keel/clock.h>
#include <keel/rate_controller.h>
#include <keel/rescale.h>
#include <keel/timers.h>
#include <keel/world.h>

#include <cstdio>

int main() try {
  for (const int rate : {20, 50, 144, 360}) {
    const keel::Friction ground(0.87, keel::RateController(30, rate).delta_factor());
    double position = 0, speed = 0;
    keel::Repeater gun{.period = keel::step_length(1200.0 / 60)};
    std::int64_t shots = 0;

    keel::World world({.gravity = {}});
    const auto probe = world.add_body({.shape = world.add_shape(keel::Sphere{1}), .mass = 10.0f});
    keel::Clock clock({.rate = 60});

    for (int frame = 0; frame < rate; ++frame) {
      const keel::Ticks due = clock.advance(1.0 / rate);
      ground.apply(position, speed, 0.85);
      shots += gun.advance(due.interval.length).count;
      world.apply_world_force(probe, {0, 0, 50}, due.interval);
      for (const auto tick : due) world.step(tick.dt);
    }
    std::printf("%3d Hz: ran %.4f at %.4f a frame, fired %d, and the probe moved %.4f m\n", rate,
                position, speed, static_cast<int>(shots), world.pose(probe).position.z);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
