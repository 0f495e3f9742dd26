// Blasts a crater under a crate, and watches the debris settle back into the ground.
#include <keel/pixel/world.h>

#include <cstdio>

int main() try {
  namespace pixel = keel::pixel;
  pixel::Bitmap map(600, 400);
  map.fill({0, 0, 600, 100}, pixel::earth);
  pixel::World world;
  world.set_terrain(map);
  const auto crate =
      world.add_sprite({.shape = world.add_shape({20, 20, pixel::wood}), .position = {16, 5.5}});

  world.blast({.center = {15, 4.5}, .radius = 2, .speed = 15});
  for (int second = 0; second <= 4; ++second) {
    std::printf("%d s: %4zu loose pixels, %.1f kg of ground, the crate at height %.2f m\n", second,
                world.particle_count(), world.ground_mass(), world.sprite(crate).position.y);
    for (int step = 0; step < 60; ++step) world.step(keel::step_length(60));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
