// Runs a scene of either kind, from a save and to one.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "keel/replay.h"
#include "output/progress.h"
#include "run_command.h"

namespace keel::cli {

void add_names(const auto& named, Notes& notes) {
  for (const auto& [name, id] : named) notes.names.push_back({name, id.index, id.generation});
}

/// Puts the scene's world where any save left it, and the script goes on from that time. Returns
/// the names of the scene's own bodies or sprites, and then any more that the save has.
Notes resume(auto& scene, const auto& named, const RunOptions& options) {
  Notes own;
  add_names(named, own);
  if (!options.load) return own;
  Notes saved = load_world(scene.world(), *options.load);
  const auto is_there = [&](const auto& thing) { return scene.world().contains(thing.id); };
  // A game's own save need not list names.
  if (saved.names.empty() && std::ranges::all_of(named, is_there)) return own;
  if (std::ranges::mismatch(own.names, saved.names).in1 == own.names.end()) return saved;
  throw Error(options.load->string() + " was not saved from " + options.file.string() +
              ": it has other bodies");
}

/// Calls `watch` at the start and after each step; it may add to the notes. Returns the seconds
/// that the steps took.
double simulate(auto& scene, const Notes& notes, const RunFiles& files, const auto& watch) {
  using Clock = std::chrono::steady_clock;
  std::optional<decltype(Recorder(scene.world()))> recorder;
  if (files.record) recorder.emplace(scene.world());
  Progress progress("simulating");
  Clock::duration spent{};
  watch();
  for (std::int64_t step = 1, count = scene.step_count(); step <= count; ++step) {
    const Clock::time_point start = Clock::now();
    recorder ? scene.step([&](Time dt) { recorder->step(dt); }) : scene.step();
    spent += Clock::now() - start;
    watch();
    progress.update(static_cast<double>(step) / static_cast<double>(count));
  }
  if (recorder) files.record->write(recorder->to_bytes(notes));
  if (files.save) files.save->write(world_to_bytes(scene.world(), notes));
  return std::chrono::duration<double>(spent).count();
}

}  // namespace keel::cli
