// The cost of one call to the timing and rail models, which have no peer.
#include <fmt/format.h>

#include <cmath>

#include "keel/clock.h"
#include "keel/rate_controller.h"
#include "keel/rescale.h"
#include "keel/timers.h"
#include "keel/world.h"
#include "race.h"
#include "scenes.h"

namespace keel::bench {
namespace {

/// `call` takes the call's number. The library is compiled apart, so no call can be optimised away.
template <class Call>
void time_calls(const char* label, const Options& options, const Call& call) {
  constexpr int calls = 200'000;
  const double ms = time_ms(
      [&] {
        for (int i = 0; i < calls; ++i) call(i);
      },
      options);
  fmt::print("{:>44} {:8.1f}\n", label, ms * 1e6 / calls);
}

void time_timing(const Options& options) {
  fmt::print("\nTiming: ns for each call\n");
  Random random(options.seed);
  std::vector<double> frames(1024);
  for (double& frame : frames) frame = 1.0 / 144 + random.uniform(-5e-4f, 5e-4f);
  const auto frame = [&](int i) { return frames[i % 1024]; };

  Clock clock;
  time_calls("Clock::advance", options, [&](int i) { clock.advance(frame(i)); });
  RateController rates(60, 144);
  time_calls("RateController::tick", options, [&](int) { rates.tick(); });
  Repeater gun{.period = step_length(20)};
  time_calls("Repeater::advance", options, [&](int) { gun.advance(clock.dt()); });
  time_calls("rescale_smoothing", options, [&](int i) { rescale_smoothing(0.1, frame(i) * 60); });
  double position = 0, speed = 0;
  const Friction friction(0.9, 0.4);
  time_calls("Friction, made", options, [&](int i) { return Friction(0.9, frame(i) * 60); });
  time_calls("Friction::apply", options, [&](int) { friction.apply(position, speed, 1); });
  const Spring spring(2, 0.5, 0.01);
  time_calls("Spring, made", options, [&](int i) { return Spring(2, 0.5, frame(i)); });
  time_calls("Spring::apply", options, [&](int i) { spring.apply(position, speed, frame(i)); });
}

/// A closed course of about 300 m for each point, which winds and climbs.
RailPath course(int points, Random& random) {
  RailPathDef def{.points = {}, .closed = true};
  for (int i = 0; i < points; ++i) {
    const double angle = 2 * pi * i / points;
    def.points.push_back(DVec3{std::cos(angle), 0, std::sin(angle)} * (50.0 * points) +
                         to_double(random.direction() * 60));
  }
  return RailPath(def);
}

/// A pilot who never leaves the controls alone.
RailInput busy_pilot(int step) {
  return {step / 100 % 3 == 0, step / 100 % 3 == 1, static_cast<float>(step / 37 % 3 - 1),
          static_cast<float>(step / 53 % 3 - 1)};
}

void time_riders(const Rail& rail, int count, const Options& options) {
  constexpr int steps = 100;
  World world({.threads = 1, .simd = options.simd});
  const ShapeId shape = world.add_shape(Box{{6, 1.5f, 8}});
  for (int i = 0; i < count; ++i) {
    world.set_rail(world.add_body({.shape = shape}),
                   Rail(rail.def(), rail.path().shifted({0, 200.0 * i, 0})));
  }
  const std::vector<BodyId> riders = world.bodies();
  const double ms = time_ms(
      [&] {
        for (int step = 0; step < steps; ++step) {
          for (const BodyId body : riders) world.set_rail_input(body, busy_pilot(step + 37));
          world.step(step_length(60));
        }
      },
      options);
  fmt::print("{:>44} {:8.1f}\n", fmt::format("World::step, for each of {} riders", count),
             ms * 1e6 / steps / count);
}

void time_rail(const Options& options) {
  Random random(options.seed);
  const Time dt = step_length(60);
  for (const double size : options.sizes) {
    const int points = std::max(3, static_cast<int>(100 * size));
    fmt::print("\nRail flight on a path of {} points: ns for each call\n", points);
    const Rail rail({}, course(points, random));
    RailState state = rail.start();
    time_calls("RailPath::at", options, [&](int i) { rail.path().at(i * 3.3); });
    time_calls("Rail::step", options, [&](int i) { rail.step(state, busy_pilot(i), dt); });
    time_calls("Rail::ship", options, [&](int) { rail.ship(state); });
    time_calls("Rail::camera", options, [&](int) { rail.camera(state); });
    time_riders(rail, points, options);
  }
}

}  // namespace

std::vector<Case> call_cases() { return {{"timing", time_timing}, {"rail", time_rail}}; }

}  // namespace keel::bench
