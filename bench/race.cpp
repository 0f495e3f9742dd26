#include "race.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <numeric>

namespace keel::bench {
namespace {

double now_ms(Timer timer) {
  timespec time{};
  clock_gettime(timer == Timer::cpu ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
}

/// Times by run, then step.
using Times = std::vector<std::vector<double>>;

void summarize(const Times& times, Result& result) {
  std::vector<double> means;
  for (const std::vector<double>& run : times) {
    means.push_back(std::accumulate(run.begin(), run.end(), 0.0) / static_cast<double>(run.size()));
  }
  result.step_ms = median(means);
  std::vector<double> steps;
  for (std::size_t step = 0; step < times[0].size(); ++step) {
    std::vector<double> repeats;
    for (const std::vector<double>& run : times) repeats.push_back(run[step]);
    steps.push_back(median(repeats));
  }
  result.worst_ms = std::ranges::max(steps);
  result.median_ms = median(steps);
}

}  // namespace

double heap_bytes() {
  const auto heap = mallinfo();
  return static_cast<double>(heap.uordblks) + heap.hblkhd;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

Entrant ours(const Stage& stage, const Options& options, int threads) {
  return {[&stage, threads, simd = options.simd] { return make_keel(stage, threads, simd); }};
}

Entrant peer(const Stage& stage) {
  return {[&stage] { return make_jolt(stage); }};
}

std::vector<Result> race(const std::vector<Entrant>& entrants, int steps, const Options& options,
                         Timer timer) {
  constexpr int turn = 10;
  std::vector<Result> results(entrants.size());
  std::vector<Times> times(entrants.size(), Times(options.runs, std::vector<double>(steps)));
  for (int run = 0; run < options.runs; ++run) {
    std::vector<std::unique_ptr<Engine>> engines;
    for (const Entrant& entrant : entrants) engines.push_back(entrant.make());
    for (int first = 0; first < steps; first += turn) {
      for (std::size_t i = 0; i < engines.size(); ++i) {
        for (int step = first; step < std::min(first + turn, steps); ++step) {
          const double start = now_ms(timer);
          entrants[i].step(*engines[i]);
          times[i][run][step] = now_ms(timer) - start;
        }
      }
    }
    for (std::size_t i = 0; i < engines.size() && run == 0; ++i) {
      if (entrants[i].quality) results[i].quality = entrants[i].quality(*engines[i]);
      const double with = heap_bytes();
      engines[i].reset();
      results[i].bytes = with - heap_bytes();
    }
  }
  for (std::size_t i = 0; i < entrants.size(); ++i) summarize(times[i], results[i]);
  return results;
}

double time_ms(const std::function<void()>& work, const Options& options) {
  std::vector<double> times;
  for (int run = 0; run < options.runs; ++run) {
    const double start = now_ms(Timer::cpu);
    work();
    times.push_back(now_ms(Timer::cpu) - start);
  }
  return median(times);
}

std::string speedup(const Result& ours, const Result& peer) {
  return fmt::format("{:.2f}x faster", peer.step_ms / ours.step_ms);
}

void print_heading(const std::string& title) {
  fmt::print("\n{}\n{:>18} {:>22} {:>22} {:>15}  {}\n", title, "", "Keel ms (worst)",
             "peer ms (worst)", "MB, Keel/peer", "ratio; quality, Keel/peer");
}

void print_row(const std::string& label, const Result& ours, const Result& peer,
               const std::string& ratio) {
  const auto times = [](const Result& r) {
    return fmt::format("{:.4f} ({:.3f})", r.step_ms, r.worst_ms);
  };
  fmt::print("{:>18} {:>22} {:>22} {:>15}  {}", label, times(ours), times(peer),
             fmt::format("{:.2f}/{:.2f}", ours.bytes / 1e6, peer.bytes / 1e6), ratio);
  if (!ours.quality.empty()) fmt::print("; {}", ours.quality);
  if (!peer.quality.empty()) fmt::print(" / {}", peer.quality);
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace keel::bench
