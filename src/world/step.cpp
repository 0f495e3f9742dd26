// The order of a step.
#include "core/parallel.h"
#include "world/world_impl.h"

namespace keel {
namespace {

constexpr std::size_t bodies_in_a_task = 64;

}  // namespace

void WorldImpl::step(Time dt) {
  state.time += dt;
  if (sea) {
    sea->set_time(state.time, execution);
    hydrodynamics.compute(*sea, dt, state.motions, state.hull_parts, state.hull_memories,
                          state.water_loads, execution);
  }

  kicks.resize(state.motions.size());
  const StepContext context{{state.motions.data(), state.previous.data(), state.inertials.data(),
                             state.damping.data(), state.applied.data(), kicks.data()},
                            state.gravity,
                            to_seconds(dt),
                            execution.simd};
  const auto move_dynamic = [&](std::size_t begin, std::size_t end) {
    const std::span bodies = std::span(state.dynamic).subspan(begin, end - begin);
    const Load* loads[bodies_in_a_task] = {};
    for (std::size_t i = 0; sea && i < bodies.size(); ++i) loads[i] = sum_water_loads(bodies[i]);
    accelerate(context, bodies, loads);
    coast(context, bodies);
  };
  parallel_ranges(execution.tasks, state.dynamic.size(), bodies_in_a_task, move_dynamic);

  for (const std::uint32_t body : state.kinematic) kicks[body] = {};
  coast(context, state.kinematic);
}

}  // namespace keel
