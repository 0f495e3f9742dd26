// Times engines side by side.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "stage.h"

namespace keel::bench {

struct Options {
  std::uint32_t seed = 1;
  int runs = 5;
  Simd simd = Simd::best;
  std::vector<double> sizes{0.1, 1, 10};  ///< Times each case's usual size.
};

struct Entrant {
  std::function<std::unique_ptr<Engine>()> make;
  /// A figure for how well it did, after the last step.
  std::function<std::string(const Engine&)> quality{};
  /// What is timed as one step.
  std::function<void(Engine&)> step = &Engine::step;
};

/// Keel, and Jolt, on a stage that outlives them.
Entrant ours(const Stage& stage, const Options& options, int threads = 1);
Entrant peer(const Stage& stage);

struct Result {
  double step_ms = 0;    ///< The mean over a run; the median of the runs.
  double worst_ms = 0;   ///< The slowest step, each step taken at its median over the runs.
  double median_ms = 0;  ///< The middle one of those.
  double bytes = 0;      ///< On the heap, after the last step.
  std::string quality;
};

enum class Timer { cpu, wall };

/// Each run builds the entrants afresh and lets them take turns, ten steps at a time.
std::vector<Result> race(const std::vector<Entrant>& entrants, int steps, const Options& options,
                         Timer timer = Timer::cpu);

/// The median time of `work` over the runs, in milliseconds.
double time_ms(const std::function<void()>& work, const Options& options);

/// In use on the heap.
double heap_bytes();

/// Zero if there are none.
double median(std::vector<double> values);

std::string speedup(const Result& ours, const Result& peer);
void print_heading(const std::string& title);
/// `ratio` says how the two compare, beside the target.
void print_row(const std::string& label, const Result& ours, const Result& peer,
               const std::string& ratio);

struct Case {
  std::string name;
  void (*run)(const Options&);
};

std::vector<Case> sea_cases();
std::vector<Case> flood_cases();
std::vector<Case> boat_cases();
std::vector<Case> wake_cases();
std::vector<Case> damage_cases();
std::vector<Case> collision_cases();
std::vector<Case> query_cases();
std::vector<Case> call_cases();
std::vector<Case> pixel_cases();
std::vector<Case> flight_cases();
std::vector<Case> rollback_cases();

}  // namespace keel::bench
