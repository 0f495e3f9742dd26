// Flies a fighter along a winding rail with no world, and boosts for a second on the way.
#include <keel/rail.h>

#include <cstdio>

int main() try {
  const keel::RailPath path({.points = {{0, 0, 0}, {100, 20, 400}, {-100, 0, 800}, {0, 0, 1200}}});
  const keel::Rail rail({.throttle = 150}, path);
  keel::RailState state = rail.start();

  for (int step = 0; step < 300; ++step) {
    const keel::RailInput input{.boost = step >= 60 && step < 120};
    const keel::RailMove move = rail.step(state, input, keel::step_length(60));
    if (step % 20 != 19) continue;
    const double bank = keel::angles_of(rail.ship(state).pose.rotation).z / keel::degree;
    std::printf("%3.0f m/s, %4.1f m ahead of the mover, meter %.2f, bank %3.0f degrees\n",
                move.speeds.level, state.offset, state.meter, bank);
  }
  return keel::Rail::is_ready(state) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
