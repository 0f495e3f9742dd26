// Holes a barge amidships, patches the hole, and pumps her dry.
#include <cstdio>

#include "keel/world.h"

int main() {
  keel::World world;
  world.set_sea({});
  const auto barge = world.add_body({.shape = world.add_shape(keel::Box{{10, 6, 40}}),
                                     .mass = 820'000.0f,
                                     .position = {0, 1, 0}});
  world.set_flood(barge, {.compartments = {{.name = "hold", .count = 5}}});
  const auto wait = [&](const char* what) {
    for (int step = 0; step < 200 * 30; ++step) world.step(keel::step_length(30));
    std::printf("%s: %.0f m3 aboard, draft %.2f m, and the hold is %s\n", what,
                world.flood(barge).volume(), 3 - world.pose(barge).position.y,
                world.wetness({0, -1, 0}).wet ? "wet" : "dry");
  };

  const auto hole = world.edit_flood(barge).add_hole({.position = {0, -3, 0}, .area = 0.5f});
  wait("holed");
  world.edit_flood(barge).patch(hole);
  world.edit_flood(barge).add_pump({.from = 2, .rate = 1.5f});
  wait("patched and pumped");
}
