// A sailor walks forward on a barge in a seaway, steps up onto a hatch and stops at the deckhouse.
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  world.set_sea({.wave_height = 1.5f});
  const auto barge = world.add_body(
      {.shape = world.add_shape(keel::Box{{8, 3, 24}}),
       .parts = {{.shape = world.add_shape(keel::Box{{4, 0.3f, 6}}), .position = {0, 1.65f, 3}},
                 {.shape = world.add_shape(keel::Box{{3, 2.5f, 2}}), .position = {0, 2.75f, 7}}}});
  const auto sailor =
      world.add_character({.position = {0, 1.5, -6}, .aboard = {barge}, .mass = 80});

  world.set_input(sailor, {.walk = {0, 0, 1.5f}});
  for (int second = 1; second <= 10; ++second) {
    for (int step = 0; step < 60; ++step) world.step(keel::step_length(60));
    const keel::Vec3 feet = keel::to_local(world.pose(barge), world.character(sailor).position);
    std::printf("%2d s: %5.2f m forward, %.2f m up\n", second, feet.z, feet.y);
  }
  return world.character(sailor).ground == barge ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
