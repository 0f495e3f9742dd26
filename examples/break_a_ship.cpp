// A shell bursts beside a raft, and each piece floats off by itself.
#include <keel/world.h>

#include <cstdio>

int main() {
  keel::World world;
  world.set_sea({.wave_height = 1});
  const auto timber = world.add_material({.density = 600, .strength = 2e6f});
  const auto hull = world.add_shape(keel::cut(keel::Box{{4, 1.5f, 16}}, 16));
  const auto raft = world.add_body({.shape = hull, .material = timber});

  world.blast({.position = {2, 0, 6}, .radius = 4, .pressure = 1e7f});
  for (int step = 0; step < 300; ++step) {
    world.step(keel::step_length(60));
    for (const keel::BreakEvent& event : world.events().breaks)
      std::printf("%.0f kg came off\n", world.mass(event.fragment));
  }
  std::printf("%zu of 16 parts are left\n", world.parts(raft).size());
}
