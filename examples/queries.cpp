// Sounds the depth under a ship, looks ahead for a clear channel, and finds what a blast reaches.
#include <keel/world.h>

#include <cstdio>

int main() try {
  keel::World world;
  const auto hull = world.add_shape(keel::Box{{4, 2, 12}});
  const auto ship = world.add_body({.shape = hull});
  world.add_body({.shape = world.add_shape(keel::Sphere{20}),
                  .type = keel::BodyType::fixed,
                  .position = {0, -18, 60}});
  world.add_body({.shape = world.add_shape(keel::Box{{500, 2, 500}}),
                  .type = keel::BodyType::fixed,
                  .position = {0, -31, 0}});

  const keel::QueryFilter others{.ignore = ship};
  if (const auto bottom = world.cast_ray({.direction = {0, -1, 0}}, others)) {
    std::printf("depth: %.1f m\n", bottom->distance);
  }
  if (const auto reef = world.cast_shape({.shape = hull, .direction = {0, 0, 1}}, others)) {
    std::printf("aground in %.1f m\n", reef->distance);
  }
  const auto shell = world.add_shape(keel::Sphere{0.1f});
  for (const keel::Hit& hit : world.overlap({.shape = shell, .position = {5, 0, 0}, .reach = 10})) {
    std::printf("the blast reaches body %u from %.1f m\n", hit.body.index, hit.distance);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
