// Loads a scene, and follows one of its ships through a storm. Run it from the checkout's root.
#include "keel/io/scene.h"

#include <cstdio>

int main() try {
  keel::Scene scene("scenes/storm.toml", {.rate = 20, .seconds = 120});
  for (const std::string& notice : scene.notices()) std::puts(notice.c_str());

  const keel::World& world = scene.world();
  const keel::BodyId trawler = scene.body("trawler");
  for (std::int64_t step = 1; step <= scene.step_count(); ++step) {
    scene.step();  // The script's weather and inputs, then the world.
    if (step % 200 != 0) continue;
    std::printf("%3.0f s: height %+.2f m\n", keel::to_seconds(world.time()),
                world.pose(trawler).position.y);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
