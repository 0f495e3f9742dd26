// Keel's flight computer on a body that another engine owns.
#include <keel/flight.h>

#include <cstdio>

int main() try {
  const keel::MassProperties mass{1200, {2000, 2500, 900}};
  keel::FlightComputer computer;
  keel::Airframe ship{.mass = mass, .known = {.linear = {0, -9.81f * mass.mass, 0}}};
  ship.craft = computer.add_craft({.thrust = {{2e4f, 2e4f, 3e4f}, {2e4f, 3e4f, 6e4f}}}, mass);
  ship.motion.velocity = {-80, 0, 0};
  computer.set_controls(ship.craft, {.velocity = {0, 0, 120}});

  for (int step = 1; step <= 360; ++step) {
    keel::Vec6 thrust;
    computer.fly(keel::step_length(60), {&ship, 1}, {&thrust, 1});

    // The other engine's part.
    keel::Motion& motion = ship.motion;
    motion.velocity += to_double(thrust.linear + ship.known.linear) / (mass.mass * 60);
    motion.spin += inverse(rotate(to_matrix(motion.rotation), mass.inertia)) * thrust.angular / 60;
    motion.position += motion.velocity / 60;
    motion.rotation = nudged(motion.rotation, motion.spin / 60);
    if (step % 60 == 0)
      std::printf("across %6.1f m/s, ahead %6.1f m/s\n", motion.velocity.x, motion.velocity.z);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
