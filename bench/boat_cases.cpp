// What it costs to put floating hulls under way.
#include <fmt/format.h>

#include <cmath>
#include <ctime>

#include "race.h"

namespace keel::bench {
namespace {

constexpr int steps = 300;

/// Hulls in a rough sea and a gusty wind. If they are fitted, half motor and half sail to a
/// waypoint.
World flotilla(int count, bool fitted, const Options& options) {
  World world({.sleep = false, .threads = 1, .simd = options.simd});
  world.set_sea({.wave_height = 2, .wave_period = 7, .swell_height = 1});
  world.set_wind({.speed = 9, .direction = 2});
  Convex hull{{{0, 2, 12}, {0, -1.5f, 10}}};
  for (const float side : {-3.0f, 3.0f})
    hull.points.insert(
        hull.points.end(),
        {{side, 2, 3}, {side, 2, -11}, {0.7f * side, -1.5f, 2}, {0.6f * side, -1, -10}});
  const ShapeId shape = world.add_shape(hull);
  const BoatDef motor{
      .propellers = {{.power = 400e3f}}, .rudders = {{.area = 1.5f}}, .anchors = {{}}};
  const BoatDef sail{.rudders = {{.area = 1.5f}}, .keels = {{.area = 6}}, .sails = {{.area = 200}}};
  Random random(options.seed);
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  for (int i = 0; i < count; ++i) {
    const int row = i / side;
    const BodyId body = world.add_body({.shape = shape,
                                        .mass = 110e3f,
                                        .center_of_mass = Vec3{0, -0.5f, -1.5f},
                                        .position = {i % side * 100.0, 0, row * 100.0},
                                        .velocity = {0, 0, 4}});
    if (!fitted) continue;
    world.set_boat(body, i % 2 == 0 ? motor : sail);
    world.set_boat_controls(body, {.throttle = 1});
    world.set_route(body, {.waypoints = {to_double(random.vector(1e5f))}});
  }
  return world;
}

void under_way(const Options& options) {
  fmt::print("\nBoats under way, beyond the cost of the same hulls adrift\n");
  for (const double size : options.sizes) {
    const int count = static_cast<int>(200 * size);
    std::vector<double> extras;
    double bytes = 0;
    for (int run = 0; run < options.runs; ++run) {
      const double before = heap_bytes();
      World adrift = flotilla(count, false, options);
      const double between = heap_bytes();
      World fitted = flotilla(count, true, options);
      bytes = heap_bytes() - between - (between - before);
      const auto ten_steps = [](World& world) {
        const std::clock_t start = std::clock();
        for (int i = 0; i < 10; ++i) world.step(step_length(rate));
        return static_cast<double>(std::clock() - start) * 1e3 / CLOCKS_PER_SEC;
      };
      double extra = 0;
      for (int step = 0; step < steps; step += 10) {
        extra += ten_steps(fitted);
        extra -= ten_steps(adrift);
      }
      extras.push_back(extra / steps);
    }
    fmt::print("{:>9} boats {:>8.3f} ms a step; {:.2f} us and {:.0f} bytes a boat\n", count,
               median(extras), median(extras) * 1e3 / count, bytes / count);
  }
}

}  // namespace

std::vector<Case> boat_cases() { return {{"under-way", under_way}}; }

}  // namespace keel::bench
