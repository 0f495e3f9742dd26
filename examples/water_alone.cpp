// Keel's sea and hull forces under a body that another engine owns.
#include <keel/water.h>

#include <cstdio>

int main() try {
  keel::Sea sea({.wave_height = 1.0f});
  const keel::Shape shape = keel::Box{{2, 1, 4}};
  const keel::Hull hull(shape);
  const keel::MassProperties mass{2000, keel::to_float(shape.solid().inertia * 2000)};
  const keel::Vec6 weight{{0, -9.81f * mass.mass, 0}};

  keel::Hydrodynamics water;
  const keel::HullPart part{.hull = &hull};
  keel::HullMemory memory;
  keel::Motion raft;
  const keel::Time dt = keel::step_length(60);
  for (int step = 1; step <= 600; ++step) {
    sea.set_time(dt * step);
    keel::Load load;
    water.compute(sea, dt, {&raft, 1}, {&part, 1}, {&memory, 1}, {&load, 1});
    const keel::Vec6 impulse = keel::water_impulse(load, mass, raft.rotation, weight, dt);

    // The other engine's part.
    raft.velocity += to_double(impulse.linear + weight.linear / 60) / mass.mass;
    raft.spin += inverse(rotate(to_matrix(raft.rotation), mass.inertia)) * impulse.angular;
    raft.position += raft.velocity / 60;
    raft.rotation = nudged(raft.rotation, raft.spin / 60);
    if (step % 60 == 0) {
      std::printf("raft %5.2f m, sea %5.2f m\n", raft.position.y, sea.sample(raft.position).height);
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
