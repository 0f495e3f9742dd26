// A corridor shooter's loop: a fighter on a rail scores at a ring, and is brought down by a wall.
#include <keel/clock.h>
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  const auto fighter = world.add_body({.shape = world.add_shape(keel::Box{{6, 1.5f, 8}})});
  world.set_rail(fighter, {.throttle = 100});
  const auto plate = world.add_shape(keel::Box{{20, 20, 1}});
  const auto fixed = keel::BodyType::fixed;
  world.add_body({.shape = plate, .type = fixed, .position = {0, 0, 150}, .sensor = true});
  world.add_body({.shape = plate, .type = fixed, .position = {0, 0, 400}});

  keel::Clock clock({.rate = 60});
  for (int frame = 0; frame < 720 && world.has_rail(fighter); ++frame) {  // A 144 Hz display.
    world.set_rail_input(fighter, {.boost = frame > 144});
    const keel::CameraView view = world.chase_camera(fighter, clock.blend());
    if (frame % 72 == 0) std::printf("the camera is at z = %.1f m\n", view.pose.position.z);

    for (const auto tick : clock.advance(1.0 / 144)) {
      world.step(tick.dt);
      for (const keel::ContactEvent& event : world.events().begins) {
        std::printf("%s at z = %.1f m\n", event.sensor ? "a ring" : "a crash", event.point.z);
        if (!event.sensor && world.has_rail(fighter)) world.remove_rail(fighter);
      }
    }
  }
  return world.has_rail(fighter) ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
