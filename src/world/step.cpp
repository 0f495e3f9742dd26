// The order of a step.
#include <algorithm>
#include <utility>

#include "core/parallel.h"
#include "world/world_impl.h"

namespace keel {
namespace {

constexpr std::size_t bodies_in_a_task = 64;

using Bodies = std::span<const std::uint32_t>;

template <class Work>
void in_tasks(const WorldImpl& world, Bodies list, const Work& work) {
  parallel_ranges(
      world.execution.tasks, list.size(), bodies_in_a_task,
      [&](std::size_t begin, std::size_t end) { work(list.subspan(begin, end - begin)); });
}

/// A joint to a kinematic body that has started to move is the one thing that wakes without touch.
void wake_joined(WorldImpl& world) {
  const WorldState& state = world.state;
  if (state.sleepers == 0) return;
  for (const JointLink& link : state.joints.links) {
    if (link.b == none) continue;
    for (const auto& [mover, other] : {std::pair(link.a, link.b), std::pair(link.b, link.a)}) {
      const Motion& motion = state.motions[mover];
      if (state.bodies[other].island != none &&
          (motion.velocity != DVec3{} || motion.spin != Vec3{}))
        world.wake(other);
    }
  }
}

/// Sorts the dynamic bodies into those that contacts or joints hold, and those that are free.
void sort_bodies(WorldImpl& world) {
  const WorldState& state = world.state;
  SolverScratch& solver = world.solver;
  solver.links.clear();
  solver.held.clear();
  solver.free.clear();
  solver.responses.assign(state.bodies.size(), Response::immovable);
  const auto pushable = [&](std::uint32_t body) {
    return body != none && state.is_awake(body) && state.bodies[body].type == BodyType::dynamic;
  };
  std::vector<std::uint8_t>& named = solver.named;
  named.assign(state.bodies.size(), 0);
  for (std::uint32_t i = 0; i < state.pairs.size(); ++i) {
    const BodyPair& pair = state.pairs[i];
    // Only a can be of another type, and the two wake together.
    if (pair.count == 0 || pair.sensing != 0 || (state.sleepers > 0 && !state.is_awake(pair.b)))
      continue;
    named[pair.a] = named[pair.b] = 1;
    for (std::uint32_t k = 0; k < pair.count; ++k)
      solver.links.push_back({pair.a, pair.b, pair.first + k, i});
  }
  for (const JointLink& link : state.joints.links) {
    if (!pushable(link.a) && !pushable(link.b)) continue;
    named[link.a] = 1;
    if (link.b != none) named[link.b] = 1;
  }
  for (const std::uint32_t body : state.dynamic) {
    (named[body] != 0 ? solver.held : solver.free).push_back(body);
    if (std::exchange(named[body], 0) != 0) solver.responses[body] = Response::dry;
  }
}

/// Adds the bodies that constraints name and cannot move, of which `named` is left with a mark.
void add_immovable(WorldImpl& world) {
  SolverScratch& solver = world.solver;
  for (auto at = solver.named.begin();
       (at = std::find(at, solver.named.end(), 1)) != solver.named.end(); ++at) {
    const auto body = static_cast<std::uint32_t>(at - solver.named.begin());
    solver.motions[body] = {.velocity = {.angular = world.state.motions[body].spin}};
    solver.inverse_masses[body] = {};
    solver.kicks[body] = {};
    if (world.state.is_awake(body)) solver.held.push_back(body);
  }
}

/// The water's loads on some bodies.
struct Loads {
  const Load* of[bodies_in_a_task] = {};

  Loads(WorldImpl& world, Bodies bodies) {
    for (std::size_t i = 0; world.sea && i < bodies.size(); ++i)
      of[i] = world.sum_water_loads(bodies[i]);
  }
};

void move_held(WorldImpl& world, const StepContext& context) {
  WorldState& state = world.state;
  SolverScratch& solver = world.solver;
  fit(solver.motions, state.bodies.size());
  fit(solver.inverse_masses, state.bodies.size());
  fit(solver.kicks, state.bodies.size());
  in_tasks(world, solver.held, [&](Bodies bodies) {
    const Loads loads(world, bodies);
    enter_solver(context, bodies, loads.of,
                 {solver.motions.data(), solver.inverse_masses.data(), solver.kicks.data()});
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (loads.of[i] != nullptr) solver.responses[bodies[i]] = Response::wet;
    }
  });
  const std::size_t dynamic = solver.held.size();
  add_immovable(world);
  Constraints* const joints = awake_joints(world);
  solver.solver.solve({{state.motions.data(), solver.motions.data(), solver.inverse_masses.data()},
                       solver.kicks.data(),
                       solver.responses,
                       solver.held,
                       solver.links,
                       state.contacts.data(),
                       world.contacts.frames.data(),
                       joints,
                       static_cast<float>(context.dt)},
                      world.execution);
  solver.held.resize(dynamic);
  in_tasks(world, solver.held,
           [&](Bodies bodies) { leave_solver(context, bodies, solver.motions.data()); });
  world.catch_strays(context.dt);
  if (joints != nullptr) finish_joints(world);
}

}  // namespace

StepContext WorldImpl::context(double dt) {
  return {{state.motions.data(), state.previous.data(), state.inertials.data(),
           state.extents.data(), state.damping.data(), state.applied.data(), midway.data()},
          state.gravity,
          nullptr,
          dt,
          execution.simd};
}

void WorldImpl::step(Time dt) {
  const double seconds = to_seconds(dt);
  clear_events();
  state.time += dt;
  settle_changes(*this);
  wake_joined(*this);
  find_contacts(*this, seconds);
  sort_bodies(*this);

  fit(midway, state.motions.size());
  StepContext step = context(seconds);
  step.gravities = find_gravities(seconds);
  const auto start = [&](Bodies bodies) { find_midway(step, bodies); };
  const auto finish = [&](Bodies bodies) { move_freely(step, bodies, Loads(*this, bodies).of); };
  const auto start_and_finish = [&](Bodies bodies) {
    start(bodies);
    finish(bodies);
  };
  if (sea) {
    in_tasks(*this, state.dynamic, start);
    sea->set_time(state.time, execution);
    hydrodynamics.compute(*sea, dt, midway, state.hull_parts, state.hull_memories,
                          state.water_loads, execution);
    in_tasks(*this, solver.free, finish);
  } else {
    in_tasks(*this, solver.held, start);
    in_tasks(*this, solver.free, start_and_finish);
  }
  if (!solver.held.empty()) move_held(*this, step);
  step.gravity = {};
  step.gravities = nullptr;
  in_tasks(*this, state.kinematic, start_and_finish);

  report_contacts(*this);
  move_characters(*this, seconds);
  let_sleep(dt);
}

void WorldImpl::clear_events() {
  events.begins.clear();
  events.ends.clear();
  events.hits.clear();
  events.broken_joints.clear();
}

}  // namespace keel
