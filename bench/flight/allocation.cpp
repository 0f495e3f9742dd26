// Allocation beside GLPK and qpOASES, on the demands of a pilot who keeps moving the stick.
#include <fmt/format.h>

#include <cmath>

#include "cases.h"
#include "peers.h"

namespace keel::bench {
namespace {

constexpr int layouts = 8;

/// A step at a time, each part swings at its own rate, with a period of 3 to 12 s.
std::vector<Vec6> swings(int steps, Random& random) {
  std::vector<Vec6> path(steps);
  for (int part = 0; part < 6; ++part) {
    const float turn = random.uniform(0.5f, 2) / static_cast<float>(rate);
    const float phase = random.uniform(0, 6.3f);
    for (int step = 0; step < steps; ++step)
      path[step][part] = std::sin(phase + turn * static_cast<float>(step));
  }
  return path;
}

/// Microseconds a call. The entrants take turns, on one layout after another.
class Stopwatch {
 public:
  Stopwatch(std::span<const Vec6> demands, const Options& options)
      : demands_(demands), options_(options) {}

  template <class Solver, class Solve>
  double operator()(Solver& solver, bool warm, const Solve& solve) const {
    const auto work = [&] {
      for (const Vec6& demand : demands_) {
        if (!warm) solver.forget();
        solve(solver, demand);
      }
    };
    return 1000 * time_ms(work, options_) / static_cast<double>(demands_.size() * layouts);
  }

 private:
  std::span<const Vec6> demands_;
  const Options& options_;
};

void print_times(std::size_t count, bool warm, double ours, double peer, const std::string& note) {
  fmt::print("{:>10} {:>5} {:>10.3f} {:>10.3f} {:>7.1f}x  {}\n", count, warm ? "warm" : "cold",
             ours, peer, peer / ours, note);
  std::fflush(stdout);
}

void race_largest_force(std::size_t count, bool warm, const Options& options) {
  Random random(options.seed);
  double ours = 0, primal = 0, dual = 0;
  for (int i = 0; i < layouts; ++i) {
    const Layout layout = scattered(count, random);
    std::vector<Vec6> directions = swings(warm ? 600 : 30, random);
    for (Vec6& direction : directions) direction = {normalized(direction.linear)};
    const Stopwatch time(directions, options);
    Allocator allocator(layout, {}, options.simd);
    Glpk by_primal(layout, Glpk::Method::primal), by_dual(layout, Glpk::Method::dual);
    const auto ask_glpk = [](Glpk& glpk, const Vec6& direction) { glpk.largest(direction); };
    ours += time(allocator, warm, [](Allocator& a, const Vec6& d) { a.largest_force(d.linear); });
    primal += time(by_primal, warm, ask_glpk);
    dual += time(by_dual, warm, ask_glpk);
  }
  print_times(count, warm, ours, std::min(primal, dual),
              primal < dual ? "its primal simplex" : "its dual simplex");
}

void race_closest_wrench(std::size_t count, bool warm, const Options& options) {
  Random random(options.seed);
  double ours = 0, peer = 0;
  int saturated = 0, calls = 0, failures = 0;
  for (int i = 0; i < layouts; ++i) {
    const Layout layout = scattered(count, random);
    Allocator allocator(layout, {}, options.simd);
    const Authority most = allocator.authority();
    const float force = length(most.force.positive + most.force.negative) / 5;
    const float torque = length(most.torque.positive + most.torque.negative) / 10;
    std::vector<Vec6> demands = swings(warm ? 600 : 30, random);
    for (Vec6& demand : demands) {
      demand = {demand.linear * force, demand.angular * torque};
      saturated += length(allocator.closest(demand).shortfall.linear) > 1e-3f * force ? 1 : 0;
      ++calls;
    }
    const Stopwatch time(demands, options);
    QpOases qp(layout, {.force = 1e3, .torque = 1e5});
    ours += time(allocator, warm, [](Allocator& a, const Vec6& demand) {
      a.closest(demand);
      a.settings();
    });
    peer += time(qp, warm, [](QpOases& q, const Vec6& demand) { q.closest(demand); });
    failures += qp.failures();
  }
  print_times(
      count, warm, ours, peer,
      fmt::format("{}% out of reach; it failed {} times", 100 * saturated / calls, failures));
}

}  // namespace

void race_allocation(const Options& options) {
  const auto table = [&](const char* title, auto race_one) {
    fmt::print("\n{}\n{:>10} {:>5} {:>10} {:>10} {:>8}\n", title, "thrusters", "", "Keel µs",
               "peer µs", "faster");
    for (const double size : options.sizes) {
      const std::size_t count = size < 1 ? 16 : size > 1 ? 160 : 64;
      for (const bool warm : {true, false}) race_one(count, warm, options);
    }
  };
  table("The largest force, beside GLPK (target: 8x warm, 4x cold)", race_largest_force);
  table("The closest wrench, beside qpOASES (target: 4x)", race_closest_wrench);
}

}  // namespace keel::bench
