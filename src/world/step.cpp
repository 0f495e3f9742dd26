// The order of a step.
#include "core/parallel.h"
#include "world/world_impl.h"

namespace keel {
namespace {

constexpr std::size_t bodies_in_a_task = 64;

}  // namespace

void WorldImpl::step(Time dt) {
  midway.resize(state.motions.size());
  StepContext context{{state.motions.data(), state.previous.data(), state.inertials.data(),
                       state.damping.data(), state.applied.data(), midway.data()},
                      state.gravity,
                      to_seconds(dt),
                      execution.simd};
  const auto in_tasks = [&](std::span<const std::uint32_t> list, const auto& work) {
    parallel_ranges(
        execution.tasks, list.size(), bodies_in_a_task,
        [&](std::size_t begin, std::size_t end) { work(list.subspan(begin, end - begin)); });
  };
  const auto start = [&](std::span<const std::uint32_t> bodies) { find_midway(context, bodies); };
  const auto finish = [&](std::span<const std::uint32_t> bodies) {
    const Load* loads[bodies_in_a_task] = {};
    for (std::size_t i = 0; sea && i < bodies.size(); ++i) loads[i] = sum_water_loads(bodies[i]);
    move_freely(context, bodies, loads);
  };

  state.time += dt;
  in_tasks(state.dynamic, start);
  in_tasks(state.kinematic, start);
  if (sea) {
    sea->set_time(state.time, execution);
    hydrodynamics.compute(*sea, dt, midway, state.hull_parts, state.hull_memories,
                          state.water_loads, execution);
  }
  in_tasks(state.dynamic, finish);
  context.gravity = {};
  in_tasks(state.kinematic, finish);
}

}  // namespace keel
