// A fighter in a world: flown by the stick, and then by the autopilot.
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  const auto fighter =
      world.add_body({.shape = world.add_shape(keel::Box{{8, 3, 12}}), .mass = 2e4f});
  world.set_craft(
      fighter,
      {.thrust = {.negative = {6e5f, 6e5f, 8e5f}, .positive = {6e5f, 8e5f, 16e5f}}, .fuel = 9000});

  const auto fly = [&](const keel::FlightControls& controls, int seconds) {
    world.set_controls(fighter, controls);
    for (int step = 0; step < seconds * 60; ++step) world.step(keel::step_length(60));
    const keel::DVec3 at = world.pose(fighter).position;
    std::printf("at (%.1f, %.1f, %.1f), %.1f m/s, %.0f kg of fuel\n", at.x, at.y, at.z,
                length(world.velocity(fighter)), *world.flight_status(fighter).fuel);
  };
  fly({.strafe = {0, 0, 1}, .speed_limit = 150}, 4);
  fly({.strafe = {0, 0, 1}, .speed_limit = 150, .spin = {0, 0.3f, 0}}, 4);
  fly({.piloting = keel::Piloting::arrive, .position = {0, 50, 0}}, 20);
  return world.flight_status(fighter).arrived ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
