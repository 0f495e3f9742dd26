// What craft add to a world's step, beside the same bodies flying free.
#include <fmt/format.h>

#include <cmath>

#include "cases.h"
#include "layouts.h"

namespace keel::bench {
namespace {

enum class Outfit { none, box, thrusters };

/// Bodies in space that never meet. Each craft is in the midst of a manoeuvre and of a turn at
/// every step, and each free body moves and spins as fast.
class Swarm final : public Engine {
 public:
  Swarm(std::size_t count, Outfit outfit, const Options& options)
      : world_({.gravity = {}, .sleep = false, .threads = 1, .simd = options.simd}) {
    constexpr float mass = 50'040, weight = mass * 9.80665f;
    Random random(options.seed), layouts(options.seed);
    CraftDef def{.thrust = {Vec3{3.4f, 4.3f, 4.7f} * weight, Vec3{3.4f, 4.3f, 8.4f} * weight}};
    if (outfit == Outfit::thrusters) def = {.thrusters = scattered(16, layouts)};
    for (Thruster& thruster : def.thrusters) {
      thruster.position = thruster.position * 4;
      thruster.force *= 3 * weight;
    }
    const ShapeId hull = world_.add_shape(Box{{8, 3, 12}});
    const auto side = static_cast<std::size_t>(std::ceil(std::cbrt(count)));
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t row = i / side, layer = row / side;
      const Vec3 cell{static_cast<float>(i % side), static_cast<float>(row % side),
                      static_cast<float>(layer)};
      const BodyId body = world_.add_body({.shape = hull,
                                           .mass = mass,
                                           .position = to_double(cell) * 2000,
                                           .rotation = random.rotation(),
                                           .velocity = to_double(random.vector(120)),
                                           .spin = random.vector(0.3f)});
      const FlightControls controls{.velocity = to_double(random.direction() * 400),
                                    .attitude = random.rotation(),
                                    .spin_limit = 0.3f};
      bodies_.push_back(body);
      if (outfit == Outfit::none) continue;
      world_.set_craft(body, def);
      world_.set_controls(body, controls);
    }
  }

  void step() override { world_.step(dt_); }
  Pose pose(std::size_t body) const override { return world_.pose(bodies_[body]); }
  DVec3 velocity(std::size_t body) const override { return world_.velocity(bodies_[body]); }
  float rounding() const override { return 0; }
  void cast(std::span<const Ray>, std::span<double>) const override {}

 private:
  World world_;
  std::vector<BodyId> bodies_;
  Time dt_ = step_length(rate);
};

void race_swarm(std::size_t count, Outfit outfit, const Options& options) {
  const auto entrant = [&](Outfit kind) {
    return Entrant{[&, kind] { return std::make_unique<Swarm>(count, kind, options); }};
  };
  const auto results = race({entrant(outfit), entrant(Outfit::none)}, 120, options);
  const Result &craft = results[0], &free = results[1];
  const auto each = static_cast<double>(count);
  print_row(
      fmt::format("{} {}", count, outfit == Outfit::box ? "boxes" : "of 16"), craft, free,
      fmt::format("adds {:.0f}%; {:.0f} ns and {:.0f} bytes a craft",
                  100 * (craft.step_ms / free.step_ms - 1),
                  1e6 * (craft.step_ms - free.step_ms) / each, (craft.bytes - free.bytes) / each));
}

void race_craft(const Options& options) {
  print_heading(
      "Craft, with free bodies for a peer (targets: boxes add 50%; 2 KB with 16 thrusters)");
  for (const double size : options.sizes) {
    race_swarm(static_cast<std::size_t>(10'000 * size), Outfit::box, options);
    race_swarm(static_cast<std::size_t>(1'000 * size), Outfit::thrusters, options);
  }
}

}  // namespace

std::vector<Case> flight_cases() {
  return {{"allocation", race_allocation},
          {"allocation-agreement", allocation_agreement},
          {"craft", race_craft}};
}

}  // namespace keel::bench
