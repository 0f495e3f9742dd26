// Queries beside Jolt's: how fast they are, and whether the answers agree.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "agreement.h"
#include "race.h"
#include "scenes.h"

namespace keel::bench {
namespace {

/// Casts rays from anywhere among a stage's bodies, in every direction.
void race_rays_on(const Stage& stage, const char* name, double size, const Options& options) {
  constexpr int rounds = 3;
  constexpr double reach = 200;
  Random random(options.seed);
  std::vector<Ray> rays(static_cast<std::size_t>(100'000 * size));
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const DVec3& body = stage.bodies[i * 7919 % stage.bodies.size()].position;
    rays[i] = {body + to_double(random.direction() * 10), normalized(to_double(random.direction())),
               reach};
  }
  std::vector<Entrant> entrants{ours(stage, options), peer(stage)};
  std::array<std::vector<double>, 2> distances;
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    distances[i].resize(rays.size());
    entrants[i].step = [&, i](const Engine& engine) { engine.cast(rays, distances[i]); };
    entrants[i].quality = [&, i](const Engine&) {
      return fmt::format("{} hit", rays.size() - std::ranges::count(distances[i], reach));
    };
  }
  const auto results = race(entrants, rounds, options);
  print_row(fmt::format("{}, {}", rays.size(), name), results[0], results[1],
            speedup(results[0], results[1]));
}

void race_rays(const Options& options) {
  print_heading("Rays of 200 m through stages of the usual size (target: 2x faster)");
  for (const double size : options.sizes) {
    race_rays_on(pile(1, options.seed), "pile", size, options);
    race_rays_on(mixed(1, options.seed), "mixed", size, options);
    race_rays_on(armada(1, options.seed), "armada", size, options);
    race_rays_on(terrain(1, options.seed, false), "field", size, options);
    race_rays_on(terrain(1, options.seed, true), "mesh", size, options);
  }
}

}  // namespace

std::vector<Case> query_cases() { return {{"rays", race_rays}, {"agreement", agreement}}; }

}  // namespace keel::bench
