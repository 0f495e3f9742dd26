// What wakes and splashes cost, beside the same fleet with them turned off.
#include <fmt/format.h>

#include <cmath>
#include <deque>

#include "race.h"

namespace keel::bench {
namespace {

/// Ships of 30 m at twelve knots, two lengths apart. A shot falls near each every two seconds.
class Squadron final : public Engine {
 public:
  Squadron(int count, Wakes wakes, const Options& options)
      : world_({.sleep = false, .threads = 1, .simd = options.simd}), random_(options.seed) {
    world_.set_sea({.wave_height = 1, .wakes = wakes});
    std::vector<Vec3> points{{0, 2, 15}, {0, -2, 13}};
    for (const float side : {-1.0f, 1.0f}) {
      points.insert(
          points.end(),
          {{4 * side, 2, 5}, {3 * side, -2, 3}, {3.5f * side, 2, -15}, {2 * side, -2, -11}});
    }
    const ShapeId hull = world_.add_shape(Convex{points});
    ball_ = world_.add_shape(Sphere{0.08f});
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    for (int i = 0; i < count; ++i) {
      const int row = i / side;
      ships_.push_back(world_.add_body({.shape = hull,
                                        .mass = 250'000.0f,
                                        .center_of_mass = Vec3{0, -1, -2},
                                        .position = {i % side * 60 + random_.uniform(-10, 10), 0,
                                                     row * 60 + random_.uniform(-10, 10)}}));
    }
    while (world_.time() < std::chrono::seconds(90)) advance(10);  // Until the wakes are whole.
  }

  void step() override { advance(rate); }
  Pose pose(std::size_t body) const override { return world_.pose(ships_[body]); }
  DVec3 velocity(std::size_t body) const override { return world_.velocity(ships_[body]); }
  float rounding() const override { return 0; }
  void cast(std::span<const Ray>, std::span<double>) const override {}
  const Sea& sea() const { return *world_.sea(); }

 private:
  void advance(double steps_a_second) {
    for (const BodyId ship : ships_) {
      world_.set_velocity(ship, {0, world_.velocity(ship).y, 6});
      world_.set_spin(ship, {world_.spin(ship).x, 0, world_.spin(ship).z});
    }
    for (owed_ += static_cast<double>(ships_.size()) / 2 / steps_a_second; owed_ >= 1; --owed_) {
      const DVec3 near = world_.pose(ships_[fired_++ % ships_.size()]).position;
      shots_.emplace_back(world_.time() + std::chrono::seconds(1),
                          world_.add_body({.shape = ball_,
                                           .mass = 16.0f,
                                           .position = {near.x + random_.uniform(-50, 10), 12,
                                                        near.z + random_.uniform(-30, 30)},
                                           .velocity = {80, -40, 0},
                                           .filter = {.mask = 0}}));
    }
    for (; !shots_.empty() && shots_.front().first < world_.time(); shots_.pop_front()) {
      world_.remove_body(shots_.front().second);
    }
    world_.step(step_length(steps_a_second));
  }

  World world_;
  Random random_;
  ShapeId ball_;
  std::vector<BodyId> ships_;
  std::deque<std::pair<Time, BodyId>> shots_;  ///< Each with the time at which it goes.
  double owed_ = 0;
  std::size_t fired_ = 0;
};

void time_wakes(const Options& options) {
  print_heading("Wakes and splashes, beside none (target: 1 ms and 6 kB a ship for 200)");
  for (const double size : options.sizes) {
    const int count = static_cast<int>(200 * size);
    std::vector<Entrant> entrants;
    for (const Wakes wakes : {Wakes::on, Wakes::off}) {
      entrants.push_back({[=] { return std::make_unique<Squadron>(count, wakes, options); },
                          [](const Engine& engine) {
                            return fmt::format(
                                "{} waves",
                                static_cast<const Squadron&>(engine).sea().wave_count());
                          }});
    }
    const auto results = race(entrants, 200, options);
    print_row(
        fmt::format("{} ships", count), results[0], results[1],
        fmt::format("{:.3f} ms and {:.1f} kB a ship more", results[0].step_ms - results[1].step_ms,
                    (results[0].bytes - results[1].bytes) / 1e3 / count));
  }
}

void time_drawing(const Options& options) {
  fmt::print("\nWakes and rings at 256 x 256 points, 0.5 m apart, about the middle ship\n");
  for (const int count : {1, 200}) {
    const Squadron squadron(count, Wakes::on, options);
    const Execution execution{.simd = options.simd};
    const SeaPatch patch{squadron.pose(count * 9 / 16).position - DVec3{64, 0, 100}, 0.5f, 256,
                         256};
    std::vector<float> heights(256 * 256);
    std::vector<DVec3> points;
    for (int i = 0; i < 64 * 64; ++i)
      points.push_back(patch.corner + DVec3{i % 64 * 2.0, 0, (i - i % 64) / 32.0});
    std::vector<WaterSample> samples(points.size());
    fmt::print(
        "{:>4} ships {:>7.2f} ms, {:.2f} ms with the wind's waves; a query there {:.0f} ns\n",
        count, time_ms([&] { squadron.sea().wake_heights(patch, heights, execution); }, options),
        time_ms([&] { squadron.sea().heights(patch, heights, execution); }, options),
        time_ms([&] { squadron.sea().sample(points, samples, execution); }, options) * 1e6 /
            (64 * 64));
  }
}

}  // namespace

std::vector<Case> wake_cases() { return {{"wakes", time_wakes}, {"wake-patch", time_drawing}}; }

}  // namespace keel::bench
