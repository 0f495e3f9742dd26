// A wake and a splash on a sea with no world, as another engine would make and draw them.
#include <keel/sea.h>

#include <algorithm>
#include <cstdio>
#include <vector>

int main() try {
  keel::Sea sea;
  keel::WakeMaker launch{
      .velocity = {5, 0, 0}, .length = 10, .beam = 3, .draft = 0.7f, .volume = 10};
  const keel::Time dt = keel::step_length(60);
  for (int step = 1; step <= 1500; ++step) {
    launch.position += to_double(launch.velocity) / 60;  // The other engine's part.
    sea.set_time(dt * step, {&launch, 1});
    if (step == 1350) sea.splash({118, 0, -15}, 20'000, 0.5f);
  }

  const keel::SeaPatch patch{.corner = {70, 0, -24}, .spacing = 0.7f, .columns = 90, .rows = 68};
  std::vector<float> heights(patch.columns * patch.rows);
  sea.heights(patch, heights);
  for (int row = 0; row < patch.rows; row += 2) {
    for (int column = 0; column < patch.columns; ++column) {
      const float height = heights[row * patch.columns + column];
      std::putchar(" .:+#"[std::clamp(static_cast<int>(height * 40), 0, 4)]);
    }
    std::putchar('\n');
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
