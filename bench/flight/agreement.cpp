// Whether allocation gives the answers of independent solvers, on random and degenerate layouts.
#include <fmt/format.h>

#include <cmath>

#include "cases.h"
#include "peers.h"

namespace keel::bench {
namespace {

struct Worst {
  const char* name;
  double limit;
  double value = 0;

  void note(double error) { value = error <= value ? value : error; }
};

/// Half are along an axis or in the plane y = 0, where degenerate layouts are at their worst.
Vec3 some_direction(int trial, Random& random) {
  Vec3 direction = random.direction();
  if (trial % 4 < 2) direction.y = 0;
  if (trial % 4 == 0) direction = {0, 0, 0}, direction[trial / 4 % 3] = trial % 8 == 0 ? 1 : -1;
  return normalized(direction);
}

/// Those that docs/thrusters.md gives.
QpOases::Settings weights_for(const Layout& layout, const Vec6& demand) {
  double force = 0, torque = 0, force_asked = 1, torque_asked = 1;
  for (const Thruster& thruster : layout) {
    force = std::max<double>(force, thruster.force);
    torque = std::max<double>(torque, thruster.force * length(thruster.position));
  }
  for (int axis = 0; axis < 3; ++axis) {
    torque_asked = std::max(torque_asked, std::abs(demand.angular[axis]) / torque);
    force_asked = std::max({force_asked, torque_asked, std::abs(demand.linear[axis]) / force});
  }
  return {1e6 / (force * force_asked), 1e11 * force / (torque * torque * torque_asked), true};
}

double distance(const Vec3& a, const DVec3& b) { return length(to_double(a) - b); }

}  // namespace

void allocation_agreement(const Options& options) {
  constexpr int rounds = 12, trials = 12;
  Worst largest{"largest force or torque, less GLPK's", 1e-4};
  Worst torque{"closest torque, less qpOASES's", 1e-4},
      force{"closest force, less qpOASES's", 1e-4};
  Worst fuel{"fuel over GLPK's least, as a share", 0.01};
  Random random(options.seed);
  for (int round = 0; round < rounds; ++round) {
    for (const auto make : {scattered, squared, flat, crippled}) {
      const std::size_t count = std::array{2, 5, 8, 16, 24, 64}[round % 6];
      const Layout layout = make(count, random);
      Allocator allocator(layout, {}, options.simd);
      Glpk glpk(layout), miser(layout);
      for (int trial = 0; trial < trials; ++trial) {
        if (trial % 3 == 0) allocator.forget();
        const Vec3 way = some_direction(trial, random);
        glpk.forget();
        largest.note(std::abs(allocator.largest_force(way) - glpk.largest({.linear = way})));
        glpk.forget();
        largest.note(std::abs(allocator.largest_torque(way) - glpk.largest({.angular = way})));

        const float size = random.uniform(0, 0.25f) * static_cast<float>(count);
        const Vec6 demand{way * size, some_direction(trial / 2, random) * (size * (trial % 3) / 2)};
        const Allocation got = allocator.closest(demand);
        QpOases qp(layout, weights_for(layout, demand));
        qp.closest(demand);
        if (qp.failures() > 0) throw Error("qpOASES found no answer");
        torque.note(distance(got.thrust.angular, qp.thrust().angular));
        force.note(distance(got.thrust.linear, qp.thrust().linear));
        const double effort = got.fuel_rate * Thruster{}.exhaust_speed;
        fuel.note((effort - miser.least_effort(got.thrust, 2e-7 * static_cast<double>(count + 8))) /
                  std::max(effort, 0.1));
      }
    }
  }

  fmt::print("\nWorst differences on {} problems with thrusters of about 1 N\n",
             rounds * 4 * trials);
  bool agree = true;
  for (const Worst& worst : {largest, torque, force, fuel}) {
    fmt::print("{:>40} {:10.2e} (limit: {})\n", worst.name, worst.value, worst.limit);
    agree = agree && worst.value <= worst.limit;
  }
  if (!agree) throw Error("Keel's allocation differs from its peers'");
}

}  // namespace keel::bench
