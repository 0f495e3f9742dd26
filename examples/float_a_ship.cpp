// Floats a sloop on a rough sea for ten seconds, as a game's loop would.
#include <keel/clock.h>
#include <keel/io/mesh_file.h>
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  world.set_sea({.wave_height = 2.0f, .wave_period = 7.0f});
  const auto hull = world.add_shape(keel::load_mesh("scenes/ships/sloop.obj"));
  const auto sloop =
      world.add_body({.shape = hull, .mass = 9'000.0f, .center_of_mass = keel::Vec3{0, -0.3f, 0}});

  keel::Clock clock({.rate = 60});
  for (int frame = 1; frame <= 1440; ++frame) {  // A 144 Hz display.
    for (const auto tick : clock.advance(1.0 / 144)) world.step(tick.dt);
    const keel::Pose pose = world.pose(sloop, clock.blend());
    if (frame % 144 != 0) continue;
    std::printf("height %5.2f m, roll %5.1f degrees\n", pose.position.y,
                keel::angles_of(pose.rotation).z / keel::degree);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
