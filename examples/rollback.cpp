// Rewinds a world and plays it again, to the same bits.
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  world.set_sea({.wave_height = 1.5f});
  const auto crate = world.add_body({.shape = world.add_shape(keel::Box{}), .position = {0, 3, 0}});
  const auto play = [&] {
    world.apply_local_impulse_at(crate, {0, 0, 800}, {0.5f, 0, 0});
    for (int step = 0; step < 120; ++step) world.step(keel::step_length(60));
    return static_cast<unsigned long long>(world.hash());
  };

  const keel::Snapshot start = world.snapshot();
  const auto first = play();
  world.restore(start);
  const auto second = play();
  std::printf("%016llx\n%016llx\n", first, second);
  return first == second ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
