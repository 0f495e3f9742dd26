// Bodies that collide, beside Jolt on the same stage.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "race.h"
#include "referee.h"
#include "scenes.h"

namespace keel::bench {
namespace {

constexpr int steps = 300;
constexpr int settling_steps = 600;

/// Gives the quality figure for an entrant, whose engine has taken its last step.
using Judge = std::string (*)(const Stage&, const Entrant&, const Engine&);

std::string top_of_pyramid(const Stage& stage, const Entrant&, const Engine& engine) {
  const DVec3 moved = engine.pose(stage.bodies.size() - 1).position - stage.bodies.back().position;
  return fmt::format("top sank {:.1f} mm, drifted {:.1f} mm", -1e3 * moved.y,
                     1e3 * std::hypot(moved.x, moved.z));
}

std::string penetration(const Stage& stage, const Entrant&, const Engine& engine) {
  return judge_penetration(stage, engine);
}

std::string penetration_and_losses(const Stage& stage, const Entrant&, const Engine& engine) {
  int lost = 0;
  for (std::size_t i = 0; i < stage.bodies.size(); ++i)
    lost += engine.pose(i).position.y < -5 ? 1 : 0;
  return fmt::format("{}, {} fell through", judge_penetration(stage, engine), lost);
}

/// On a run of its own, since watching each step would empty the caches of a timed one.
std::string meetings(const Stage& stage, const Entrant& entrant, const Engine&) {
  return judge_meetings(stage, *entrant.make(), steps);
}

std::string joint_gaps(const Stage& stage, const Entrant& entrant, const Engine&) {
  return judge_joints(stage, *entrant.make(), steps);
}

std::string label(const Stage& stage) {
  return fmt::format("{} bodies",
                     std::ranges::count(stage.bodies, BodyType::dynamic, &BodyDef::type));
}

void race_on(const Stage& stage, int length, Judge judge, const Options& options) {
  std::vector<Entrant> entrants{ours(stage, options), peer(stage)};
  for (Entrant& entrant : entrants) {
    entrant.quality = [&](const Engine& engine) { return judge(stage, entrant, engine); };
  }
  const auto results = race(entrants, length, options);
  print_row(label(stage), results[0], results[1], speedup(results[0], results[1]));
}

void race_pyramid(const Options& options) {
  print_heading("A pyramid of boxes (target: 5.5x faster; sinks under 10 mm, drifts under 5 mm)");
  for (const double size : options.sizes) race_on(pyramid(size), steps, top_of_pyramid, options);
}

void race_pile(const Options& options) {
  print_heading("A pile in a bin (target: 4x faster; median under 2 mm, worst under 50 mm)");
  for (const double size : options.sizes) {
    race_on(pile(size, options.seed), settling_steps, penetration, options);
  }
}

void race_swarm(const Options& options) {
  print_heading("Boxes flying in space (target: 5x faster; none missed)");
  for (const double size : options.sizes) {
    race_on(swarm(size, options.seed), steps, meetings, options);
  }
}

void race_armada(const Options& options) {
  print_heading("Ships of 20 parts flying in space (target: 3x faster; none missed)");
  for (const double size : options.sizes) {
    race_on(armada(size, options.seed), steps, meetings, options);
  }
}

void race_mixed(const Options& options) {
  print_heading("Sizes from 0.1 m to 1 km, flying in space (target: 2x faster)");
  for (const double size : options.sizes) {
    race_on(mixed(size, options.seed), steps, meetings, options);
  }
}

void race_terrain(const Options& options) {
  for (const bool as_mesh : {false, true}) {
    print_heading(
        fmt::format("Solids on a {} (target: 2x faster)", as_mesh ? "mesh" : "height field"));
    for (const double size : options.sizes) {
      race_on(terrain(size, options.seed, as_mesh), steps, penetration_and_losses, options);
    }
  }
}

void race_joints(const Options& options) {
  print_heading("Chains of hinges and balls, one for each body (target: 2x faster)");
  for (const double size : options.sizes) {
    race_on(chains(size, options.seed), steps, joint_gaps, options);
  }
}

void pile_threads(const Options& options) {
  print_heading("The pile on two threads, beside one, in wall time (target: 1.7x)");
  for (const double size : options.sizes) {
    const Stage stage = pile(size, options.seed);
    const auto results =
        race({ours(stage, options, 2), ours(stage, options)}, settling_steps, options, Timer::wall);
    print_row(label(stage), results[0], results[1], speedup(results[0], results[1]));
  }
}

}  // namespace

std::vector<Case> collision_cases() {
  return {{"pyramid", race_pyramid}, {"pile", race_pile},           {"swarm", race_swarm},
          {"armada", race_armada},   {"mixed", race_mixed},         {"terrain", race_terrain},
          {"joints", race_joints},   {"pile-threads", pile_threads}};
}

}  // namespace keel::bench
