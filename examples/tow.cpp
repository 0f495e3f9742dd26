// A trawler tows a sloop through a seaway, shortens the line, and at last parts it.
#include <keel/io/mesh_file.h>
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  world.set_sea({.wave_height = 1.0f, .wave_period = 6.0f});
  const auto tug =
      world.add_body({.shape = world.add_shape(keel::load_mesh("scenes/ships/trawler.obj")),
                      .mass = 392'300.0f,
                      .center_of_mass = keel::Vec3{0, 0, -1.49f},
                      .position = {0, 0, 60},
                      .force = {0, 0, 35'000}});
  const auto sloop =
      world.add_body({.shape = world.add_shape(keel::load_mesh("scenes/ships/sloop.obj")),
                      .mass = 9'960.0f,
                      .center_of_mass = keel::Vec3{0, -0.25f, -0.65f}});
  const auto line = world.add_joint({.type = keel::JointType::rope,
                                     .body = sloop,
                                     .base = tug,
                                     .pivot = keel::DVec3{0, 1, 6},        // The sloop's bow.
                                     .base_pivot = keel::DVec3{0, 2, 46},  // The trawler's stern.
                                     .stiffness = 20'000.0f,
                                     .damping = 4'000,
                                     .break_force = 60'000});

  for (int step = 1; world.contains(line) && step <= 60 * 60; ++step) {
    if (step == 30 * 60) world.set_length(line, 30);  // Ten metres at once is too much.
    if (step % 300 == 0) {
      std::printf("%2d s: %.1f m/s, %4.1f kN on the line\n", step / 60,
                  keel::length(world.velocity(sloop)),
                  keel::length(world.joint(line).force) / 1000);
    }
    world.step(keel::step_length(60));
  }
  if (!world.events().broken_joints.empty()) std::puts("The line has parted.");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
