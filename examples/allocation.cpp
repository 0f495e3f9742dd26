// Sharing work among thrusters, with no flight computer and no world.
#include <keel/thrusters.h>

#include <cstdio>

int main() try {
  const keel::Thruster engines[] = {{.position = {1, 0, 0}, .force = 1000},
                                    {.position = {-2, 0, 0}, .force = 1000}};
  keel::Allocator allocator(engines);
  const auto throttle = [&](int engine) { return allocator.settings()[engine].throttle; };

  const float most = allocator.largest_force({0, 0, 1});
  std::printf("at most %.0f N straight ahead, at %.2f and %.2f\n", most, throttle(0), throttle(1));

  const keel::Allocation got = allocator.closest({.linear = {0, 0, 1800}, .angular = {0, 500, 0}});
  std::printf("turning, it is %.0f N short, at %.2f and %.2f\n", got.shortfall.linear.z,
              throttle(0), throttle(1));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
