// Flooding with no World: another engine owns the body, and here it only heaves.
#include <cstdio>

#include "keel/flooding.h"
#include "keel/water.h"

int main() {
  using namespace keel;
  const Shape shape(Box{{10, 6, 40}});
  const Hull hull(shape);
  const MassProperties mass{820'000, to_float(shape.solid().inertia * 820'000.0)};
  Flood flood({.compartments = {{.box = Vec3{10, 6, 8}}},
               .holes = {{.position = {0, -3, 0}, .area = 0.5f}}},
              shape);

  Sea sea;
  Hydrodynamics hydrodynamics;
  Flooding flooding;
  Motion motion{.position = {0, 1, 0}};
  const HullPart part{&hull};
  HullMemory memory;
  const Time dt = step_length(30);
  for (int step = 1; step <= 200 * 30; ++step) {
    sea.set_time(dt * step);
    Load outside, inside;
    hydrodynamics.compute(sea, dt, {&motion, 1}, {&part, 1}, {&memory, 1}, {&outside, 1});
    const FloodedBody body{&flood, motion};
    flooding.compute(&sea, dt, {&body, 1}, {&inside, 1});

    const Vec6 weight{{0, -9.81f * mass.mass, 0}, {}};
    const Vec6 impulse = water_impulse(outside + inside, mass, motion.rotation, weight, dt);
    motion.velocity.y += (impulse.linear.y + weight.linear.y * to_seconds(dt)) / mass.mass;
    motion.position.y += motion.velocity.y * to_seconds(dt);
  }
  std::printf("%.0f m3 aboard at a draft of %.2f m\n", flood.volume(), 3 - motion.position.y);
}
