// What flooding adds to a fleet's step.
#include <fmt/format.h>

#include <cmath>

#include "race.h"

namespace keel::bench {
namespace {

constexpr int steps = 300;
constexpr std::uint32_t compartments = 6;

enum class Harm { no_compartments, sound, under_fire, riddled };

World fleet(const Shape& hull, int count, Harm harm, const Options& options) {
  World world({.sleep = false, .threads = 1, .simd = options.simd});
  world.set_sea({.wave_height = 2, .wave_period = 7, .swell_height = 1});
  const ShapeId shape = world.add_shape(hull);
  Random random(options.seed);
  for (int i = 0; i < count; ++i) {
    const int row = i / 40;
    const BodyId ship = world.add_body({.shape = shape,
                                        .mass = static_cast<float>(400 * hull.solid().volume),
                                        .position = {i % 40 * 60.0, 0, row * 90.0}});
    if (harm == Harm::no_compartments) continue;
    world.set_flood(ship, {.compartments = {{.count = compartments}}});
    Flood& flood = world.edit_flood(ship);
    for (std::uint32_t k = 1; k < compartments; ++k)
      flood.add_door({.from = k - 1, .to = k, .open = harm == Harm::riddled ? 1.0f : 0.0f});
    const int shots = harm == Harm::riddled ? 24 : harm == Harm::under_fire ? 4 : 0;
    for (int shot = 0; shot < shots; ++shot) {
      const Ray ray{world.pose(ship).position +
                        DVec3{20, random.uniform(-1.5f, 1.5f), random.uniform(-12, 12)},
                    {-1, 0, 0},
                    20};
      if (const auto hit = world.cast_ray(ray))
        flood.strike(to_local(world.pose(ship), hit->point), 1e6, 2e7);
    }
  }
  return world;
}

class FleetEngine final : public Engine {
 public:
  explicit FleetEngine(World made) : world(std::move(made)) {}

  void step() override { world.step(step_length(rate)); }
  Pose pose(std::size_t) const override { return {}; }
  DVec3 velocity(std::size_t) const override { return {}; }
  float rounding() const override { return 0; }
  void cast(std::span<const Ray>, std::span<double>) const override {}

  World world;
};

std::string describe_harm(const Engine& engine) {
  const World& world = static_cast<const FleetEngine&>(engine).world;
  double holes = 0, wet = 0;
  for (const BodyId ship : world.bodies()) {
    if (!world.has_flood(ship)) continue;
    holes += static_cast<double>(world.flood(ship).holes().size());
    for (std::uint32_t i = 0; i < compartments; ++i)
      wet += world.flood(ship).compartment(i).water > 0 ? 1 : 0;
  }
  const auto ships = static_cast<double>(world.body_count());
  return fmt::format("{:.1f} holes and {:.1f} wet compartments a ship", holes / ships, wet / ships);
}

/// Round-bilged and pointed, 30 m long.
Shape round_hull() {
  Convex hull;
  for (int i = -8; i <= 8; ++i) {
    const float fullness = 1 - 0.95f * std::pow(std::abs(i) / 8.0f, 2.5f);
    for (int j = 0; j <= 8; ++j) {
      const auto angle = static_cast<float>(pi * j / 8);
      hull.points.push_back({4.5f * fullness * std::cos(angle),
                             2 - 4.5f * std::sqrt(fullness) * std::sin(angle), i * 15.0f / 8});
    }
  }
  return hull;
}

void flood_fleet(const Options& options) {
  fmt::print("\nWhat six compartments add to ships in waves (target: 0.3 ms for 200, 3 KB each)\n");
  const Shape hull = round_hull();
  const std::pair<Harm, const char*> cases[] = {{Harm::no_compartments, "none"},
                                                {Harm::sound, "sound"},
                                                {Harm::under_fire, "under fire"},
                                                {Harm::riddled, "riddled"}};
  for (const double size : options.sizes) {
    const int count = static_cast<int>(200 * size);
    std::vector<Entrant> entrants;
    for (const auto& [harm, label] : cases) {
      entrants.push_back({[&, kind = harm] {
                            return std::make_unique<FleetEngine>(fleet(hull, count, kind, options));
                          },
                          describe_harm});
    }
    const std::vector<Result> results = race(entrants, steps, options);
    fmt::print("{:>5} ships step in {:.3f} ms with none\n", count, results[0].step_ms);
    for (std::size_t i = 1; i < results.size(); ++i) {
      fmt::print("  {:<11}{:>+8.3f} ms {:>+6.2f} KB a ship; {}\n", cases[i].second,
                 results[i].step_ms - results[0].step_ms,
                 (results[i].bytes - results[0].bytes) / 1024 / count, results[i].quality);
    }
  }
}

void wet_points(const Options& options) {
  fmt::print("\nWet points among 200 ships under fire, half of them aboard\n");
  World world = fleet(round_hull(), 200, Harm::under_fire, options);
  for (int step = 0; step < 60; ++step) world.step(step_length(rate));
  const std::vector<BodyId> ships = world.bodies();
  Random random(options.seed);
  for (const double size : options.sizes) {
    std::vector<DVec3> points(static_cast<std::size_t>(10'000 * size));
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = to_world(world.pose(ships[i / 2 % ships.size()]),
                           random.vector(1.5f) + Vec3{i % 2 == 0 ? 0.0f : 20.0f, 0, 0});
    }
    std::vector<Wetness> results(points.size());
    fmt::print("{:>9} points {:>6.0f} ns each\n", points.size(),
               time_ms([&] { world.wetness(points, results); }, options) * 1e6 /
                   static_cast<double>(points.size()));
  }
}

}  // namespace

std::vector<Case> flood_cases() { return {{"flooding", flood_fleet}, {"wet-points", wet_points}}; }

}  // namespace keel::bench
