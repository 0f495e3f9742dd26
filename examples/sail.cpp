// A sloop beats to a mark that lies dead to windward, and anchors there.
#include <keel/io/mesh_file.h>
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  world.set_sea({.wave_height = 0.4f, .wave_period = 4, .depth = 10});
  world.set_wind({.speed = 7, .direction = 3.14f});
  const auto sloop =
      world.add_body({.shape = world.add_shape(keel::load_mesh("scenes/ships/sloop.obj")),
                      .mass = 9'960.0f,
                      .center_of_mass = keel::Vec3{0, -0.5f, -0.65f}});
  world.set_boat(sloop, {.rudders = {{.area = 0.7f}},
                         .keels = {{.area = 2.2f}},
                         .sails = {{.area = 70}},
                         .anchors = {{}}});
  world.set_route(sloop, {.waypoints = {{0, 0, 120}}});

  for (int step = 0; step < 30 * 300; ++step) {
    world.step(keel::step_length(30));
    const keel::BoatStatus status = world.boat_status(sloop);
    if (status.arrived) world.drop_anchor(sloop);
    if (status.anchors[0].phase == keel::AnchorPhase::holding) {
      std::printf("Anchored after %d s.\n", step / 30);
      return 0;
    }
    if (step % 300 == 0) {
      std::printf("%3d s: %.1f m/s, heading %4.0f°, heel %3.0f°, boom %3.0f°\n", step / 30,
                  status.speed, status.heading / keel::degree, status.heel / keel::degree,
                  status.sails[0].boom / keel::degree);
    }
  }
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
