// Saves a world, records a run from there, and watches it again from the middle.
#include <keel/replay.h>
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  world.set_sea({.wave_height = 1.5f});
  const auto crate = world.add_body({.shape = world.add_shape(keel::Box{})});
  const std::string save = keel::world_to_bytes(world);  // Or save_world, for a file.

  keel::Recorder recorder(world);
  for (int step = 0; step < 240; ++step) {
    if (step % 60 == 0) world.apply_world_impulse(crate, {0, 2000, 0});
    recorder.step(keel::step_length(60));
  }
  const std::string recording = recorder.to_bytes();

  keel::World shown;
  auto replay = keel::Replay<keel::World>::from_bytes(shown, recording);
  replay.seek(120);
  while (replay.position() < replay.step_count()) replay.step();
  const bool same = shown.hash() == world.hash();
  std::printf("A save of %zu bytes, and a replay of %zu that ends %s.\n", save.size(),
              recording.size(), same ? "the same" : "elsewhere");

  keel::world_from_bytes(world, save);
  return same && world.time() == keel::Time::zero() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
