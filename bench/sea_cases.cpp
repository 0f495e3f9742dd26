// Floating bodies. The yardstick is Jolt floating boxes on a flat plane.
#include "sea_cases.h"

#include <fmt/format.h>

#include <cmath>

namespace keel::bench {
namespace {

constexpr int steps = 300;
const SeaDef rough_sea{.wave_height = 3, .wave_period = 7, .swell_height = 1};

/// `count` bodies on a square grid, each a little off its rest.
Stage flotilla(const std::vector<Shape>& shapes, int count, float spacing, const SeaDef& sea,
               std::uint32_t seed) {
  Stage stage{.shapes = shapes, .sea = sea};
  Random random(seed);
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  for (int i = 0; i < count; ++i) {
    const int row = i / side;
    stage.bodies.push_back(
        {.shape = {static_cast<std::uint32_t>(i % shapes.size()), 1},
         .position = {i % side * spacing, random.uniform(-0.2f, 0.4f), row * spacing},
         .rotation = rotation_from_angles(
             {random.uniform(-0.1f, 0.1f), random.uniform(-3, 3), random.uniform(-0.1f, 0.1f)})});
  }
  return stage;
}

Stage ships(int count, int kinds, const Options& options) {
  std::vector<Shape> shapes;
  for (int i = 0; i < kinds; ++i) shapes.emplace_back(hull_mesh(8 + 16.0f * i / kinds, 30, 10));
  return flotilla(shapes, count, 60, rough_sea, options.seed);
}

void float_boxes(const Options& options) {
  print_heading("Boxes on flat water, beside Jolt (target: 2x faster)");
  for (const double size : options.sizes) {
    const Stage stage = boxes(static_cast<int>(1000 * size), options);
    std::vector<Entrant> entrants{ours(stage, options), peer(stage)};
    for (Entrant& entrant : entrants) {
      entrant.quality = [&](const Engine& engine) {
        double sum = 0;
        for (std::size_t i = 0; i < stage.bodies.size(); ++i)
          sum += 0.5 - engine.pose(i).position.y;
        const double draft = sum / static_cast<double>(stage.bodies.size());
        return fmt::format("draft off by {:.1f} mm",
                           1e3 * std::abs(draft - Material().density / 1025));
      };
    }
    const auto results = race(entrants, steps, options);
    print_row(fmt::format("{} boxes", stage.bodies.size()), results[0], results[1],
              speedup(results[0], results[1]));
  }
}

void race_ships(int count, int kinds, int yardstick, const Options& options) {
  const Stage fleet = ships(count, kinds, options), flat = boxes(yardstick, options);
  const auto results = race({ours(fleet, options), peer(flat)}, steps, options);
  print_row(fmt::format("{} of {} kinds", count, kinds), results[0], results[1],
            fmt::format("{:.2f} yardsticks; {:.2f} us a ship of {} triangles",
                        results[0].step_ms / results[1].step_ms, results[0].step_ms * 1e3 / count,
                        fleet.shapes[0].hull().triangles.size()));
}

void float_fleet(const Options& options) {
  print_heading("Hulls on a rough sea, beside as many of Jolt's boxes (target: 5 yardsticks)");
  for (const double size : options.sizes) {
    race_ships(static_cast<int>(1000 * size), 5, static_cast<int>(1000 * size), options);
  }
}

void float_unlike(const Options& options) {
  print_heading("Hulls that share no shape, and so no vector lanes");
  race_ships(200, 200, 200, options);
}

void float_boat(const Options& options) {
  print_heading("One boat on that sea, beside 1,000 of Jolt's boxes (target: 0.5 yardsticks)");
  race_ships(1, 1, 1000, options);
}

void fleet_threads(const Options& options) {
  print_heading("The fleet on two threads, beside one, in wall time (target: 1.7x)");
  for (const double size : options.sizes) {
    const Stage fleet = ships(static_cast<int>(1000 * size), 5, options);
    const auto results =
        race({ours(fleet, options, 2), ours(fleet, options)}, steps, options, Timer::wall);
    print_row(fmt::format("{} ships", fleet.bodies.size()), results[0], results[1],
              speedup(results[0], results[1]));
  }
}

void prepare_mesh(const Options& options) {
  fmt::print("\nPreparing a mesh for the sea (target: 100,000 triangles in 2 s)\n");
  for (const double size : options.sizes) {
    const auto scale = static_cast<std::uint32_t>(100 * std::sqrt(size));
    const Mesh mesh = hull_mesh(30, 5 * scale / 2, scale);
    fmt::print("{:>9} triangles {:>9.1f} ms\n", mesh.triangles.size(),
               time_ms([&] { Hull(mesh).added_mass(); }, options));
  }
}

void query_sea(const Options& options) {
  fmt::print("\nSea queries: height, normal and velocity\n");
  const Sea sea(rough_sea);
  Random random(options.seed);
  for (const double size : options.sizes) {
    std::vector<DVec3> points(static_cast<std::size_t>(10'000 * size));
    for (DVec3& point : points) point = to_double(random.vector(1000));
    std::vector<WaterSample> samples(points.size());
    const double batch =
        time_ms([&] { sea.sample(points, samples, {.simd = options.simd}); }, options);
    const double singly = time_ms(
        [&] {
          for (const DVec3& point : points) sea.sample(point);
        },
        options);
    const double to_ns = 1e6 / static_cast<double>(points.size());
    fmt::print("{:>9} points {:>6.0f} ns each in a batch, {:.0f} ns singly\n", points.size(),
               batch * to_ns, singly * to_ns);
  }
}

}  // namespace

Mesh hull_mesh(float length, std::uint32_t stations, std::uint32_t rings) {
  Mesh mesh;
  const std::uint32_t around = 2 * rings;
  for (std::uint32_t i = 0; i <= stations; ++i) {
    const float along = 2.0f * i / stations - 1,
                fullness = 1 - 0.97f * std::pow(std::abs(along), 2.5f);
    for (std::uint32_t j = 0; j < around; ++j) {
      const auto angle = static_cast<float>(2 * pi * j / around);
      const float drop = std::cos(angle), y = drop > 0 ? 0.3f * drop : 0.9f * drop;
      mesh.vertices.push_back(
          Vec3{0.16f * fullness * std::sin(angle), 0.1f * y * std::sqrt(fullness), along / 2} *
          length);
      const std::uint32_t a = i * around + j, b = i * around + (j + 1) % around;
      if (i < stations)
        mesh.triangles.insert(mesh.triangles.end(),
                              {{a, a + around, b}, {b, a + around, b + around}});
    }
  }
  for (std::uint32_t j = 1; j + 1 < around; ++j) {
    const std::uint32_t bow = stations * around;
    mesh.triangles.insert(mesh.triangles.end(), {{0, j, j + 1}, {bow, bow + j + 1, bow + j}});
  }
  return mesh;
}

Stage boxes(int count, const Options& options) {
  return flotilla({Box{{2, 1, 4}}}, count, 8, {}, options.seed);
}

std::vector<Case> sea_cases() {
  return {{"boxes", float_boxes},    {"fleet", float_fleet},           {"unlike", float_unlike},
          {"boat", float_boat},      {"fleet-threads", fleet_threads}, {"prepare", prepare_mesh},
          {"sea-queries", query_sea}};
}

}  // namespace keel::bench
