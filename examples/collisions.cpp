// A cannonball leaves its own ship and strikes another, and the game hears of it.
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  world.set_sea({.wave_height = 0.5f});
  const auto barge = world.add_shape(keel::Box{{6, 4, 20}});
  const auto ours = world.add_body({.shape = barge, .tag = 1});
  world.add_body({.shape = barge, .position = {40, 0, 0}, .tag = 2});
  world.add_body({.shape = world.add_shape(keel::Sphere{0.07f}),
                  .mass = 11.0f,
                  .position = {0, 1.2, 0},
                  .velocity = {400, 0, 0},
                  .filter = {.ignore = ours},
                  .tag = 3});

  for (int step = 0; step < 60; ++step) {
    world.step(keel::step_length(60));
    for (const keel::ContactEvent& hit : world.events().hits) {
      std::printf("%d hit %d at x = %.1f m, with %.0f N s\n", static_cast<int>(hit.b.body_tag),
                  static_cast<int>(hit.a.body_tag), hit.point.x, hit.impulse);
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
