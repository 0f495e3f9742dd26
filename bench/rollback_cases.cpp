// Snapshots, beside Jolt's SaveState and RestoreState.
#include <fmt/format.h>

#include "race.h"
#include "scenes.h"

namespace keel::bench {
namespace {

/// As a game with a ring of snapshots would: there is a step, which is not timed, before each.
void race_snapshots(const std::string& name, const Stage& stage, int settling,
                    const Options& options) {
  const std::unique_ptr<Engine> engines[] = {ours(stage, options).make(), peer(stage).make()};
  Result results[2];
  for (int i = 0; i < 2; ++i) {
    Engine& engine = *engines[i];
    for (int step = 0; step < settling; ++step) engine.step();
    for (std::size_t slot = 0; slot < snapshot_slots; ++slot) {
      const double before = heap_bytes();
      engine.snapshot(slot);
      const auto own = engine.snapshot_bytes(slot);
      engine.step();
      const double bytes = own ? static_cast<double>(*own) : heap_bytes() - before;
      results[i].bytes += bytes / snapshot_slots;
    }
  }
  std::vector<double> times[2];
  for (std::size_t turn = 0; turn < 8u * options.runs; ++turn) {
    for (int i = 0; i < 2; ++i) {
      engines[i]->step();
      const auto both = [&] {
        engines[i]->snapshot(turn % snapshot_slots);
        engines[i]->restore((turn + snapshot_slots - 1) % snapshot_slots);
      };
      times[i].push_back(time_ms(both, {.runs = 1}));
      results[i].worst_ms = std::max(results[i].worst_ms, times[i].back());
    }
  }
  for (int i = 0; i < 2; ++i) results[i].step_ms = median(times[i]);
  print_row(fmt::format("{} {}", stage.bodies.size(), name), results[0], results[1],
            fmt::format("{}, {:.2f}x the size", speedup(results[0], results[1]),
                        results[0].bytes / results[1].bytes));
}

void snapshots(const Options& options) {
  print_heading("A snapshot and a restore (target: 4x faster, at most 2x the size)");
  for (const double size : options.sizes) {
    race_snapshots("piled", pile(size, options.seed), 200, options);
    race_snapshots("free", swarm(size, options.seed), 1, options);
  }
}

}  // namespace

std::vector<Case> rollback_cases() { return {{"snapshots", snapshots}}; }

}  // namespace keel::bench
