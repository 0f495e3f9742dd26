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
  solver.held.clear();
  solver.free.clear();
  solver.immovable.clear();
  solver.slots.assign(state.bodies.size(), none);
  const auto pushable = [&](std::uint32_t body) {
    return body != none && state.is_awake(body) && state.bodies[body].type == BodyType::dynamic;
  };
  const auto name = [&](std::uint32_t body) {
    if (std::exchange(solver.slots[body], 0) == none && !pushable(body))
      solver.immovable.push_back(body);
  };
  for (const ContactLink& link : solver.links) {
    name(link.a);
    name(link.b);
  }
  for (const JointLink& link : state.joints.links) {
    if (!pushable(link.a) && !pushable(link.b)) continue;
    name(link.a);
    if (link.b != none) name(link.b);
  }
  for (const std::uint32_t body : state.dynamic) {
    (solver.slots[body] != none ? solver.held : solver.free).push_back(body);
  }
  std::uint32_t next = 0;
  for (const std::uint32_t body : solver.held) solver.slots[body] = next++;
  for (const std::uint32_t body : solver.immovable) solver.slots[body] = next++;
  for (ContactLink& link : solver.links) {
    link.a = solver.slots[link.a];
    link.b = solver.slots[link.b];
  }
}

/// The water's loads on some bodies.
struct Loads {
  const Load* of[bodies_in_a_task] = {};

  Loads(WorldImpl& world, Bodies bodies) {
    for (std::size_t i = 0; world.sea && i < bodies.size(); ++i)
      of[i] = world.sum_water_loads(bodies[i]);
    add_flood_loads(world, bodies, of);
  }
};

void move_held(WorldImpl& world, const StepContext& context) {
  WorldState& state = world.state;
  SolverScratch& solver = world.solver;
  const std::size_t slots = solver.held.size() + solver.immovable.size();
  fit(solver.motions, slots);
  fit(solver.inverse_masses, slots);
  fit(solver.kicks, slots);
  solver.responses.assign(slots, Response::immovable);
  in_tasks(world, solver.held, [&](Bodies bodies) {
    const Loads loads(world, bodies);
    const std::uint32_t first = solver.slots[bodies[0]];
    enter_solver(context, bodies, loads.of,
                 {&solver.motions[first], &solver.inverse_masses[first], &solver.kicks[first]});
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      solver.responses[first + i] = loads.of[i] != nullptr ? Response::wet : Response::dry;
    }
  });
  for (const std::uint32_t body : solver.immovable) {
    const std::uint32_t slot = solver.slots[body];
    solver.motions[slot] = {.velocity = {.angular = state.motions[body].spin}};
    solver.inverse_masses[slot] = {};
    solver.kicks[slot] = {};
  }
  const auto dt = static_cast<float>(context.dt);
  const bool outweighed = solver.ballast.share(
      {solver.links, solver.held, state.accelerations, solver.inverse_masses, solver.kicks, dt});
  fit(state.accelerations, outweighed ? state.bodies.size() : 0);
  solver.joint_counts.assign(slots, 0);
  Constraints* const joints = awake_joints(world);
  solver.solver.solve({{state.motions.data(), solver.slots.data(), solver.motions.data(),
                        solver.inverse_masses.data(), solver.kicks.data()},
                       solver.responses,
                       solver.links,
                       state.contacts.data(),
                       joints,
                       dt},
                      world.execution);
  judge_blows(world, dt);
  in_tasks(world, solver.held, [&](Bodies bodies) {
    const std::uint32_t first = solver.slots[bodies[0]];
    leave_solver(context, bodies, &solver.motions[first], &solver.joint_counts[first]);
    if (!outweighed) return;
    for (const std::uint32_t body : bodies)
      state.accelerations[body] = solver.motions[solver.slots[body]].velocity.linear * (1 / dt);
  });
  world.catch_strays(context.dt);
  if (joints != nullptr) finish_joints(world);
}

}  // namespace

StepContext WorldImpl::context(double dt) {
  return {{state.motions.data(), state.previous.data(), state.inertials.data(),
           state.extents.data(), state.damping.data(), state.applied.data(), nullptr},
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
  apply_timed_forces(*this, dt);
  fly_craft(*this, seconds);
  aim_riders(*this, seconds);
  wake_joined(*this);
  find_contacts(*this, seconds);
  report_strikes(*this, seconds);
  sort_bodies(*this);

  StepContext step = context(seconds);
  step.gravities = find_gravities(seconds);
  if (sea || !state.floods.vessels.empty()) {
    fit(midway, state.motions.size());
    step.bodies.midway = midway.data();
    in_tasks(*this, state.dynamic, [&](Bodies bodies) { find_midway(step, bodies); });
  }
  if (sea) {
    lift_cargo(*this);
    stir_sea(*this, dt);
    trim_hulls(*this);
    hydrodynamics.compute(*sea, dt, midway, state.hull_parts, state.hull_memories,
                          state.water_loads, execution);
    lower_cargo(*this, dt);
    sail_boats(*this, dt);
  }
  flood_vessels(*this, dt);
  const auto move = [&](Bodies bodies) { move_freely(step, bodies, Loads(*this, bodies).of); };
  in_tasks(*this, solver.free, move);
  if (!solver.held.empty()) move_held(*this, step);
  step = context(seconds);
  step.gravity = {};
  in_tasks(*this, state.kinematic, move);
  land_riders(*this);
  weigh_fuel(*this);
  report_splashes(*this);

  report_contacts(*this);
  hole_at_hits(*this);
  move_characters(*this, seconds);
  sound_anchors(*this);
  rouse_floaters(*this, dt);
  let_sleep(dt);
  finish_damage(*this, dt);
  report_floods(*this, static_cast<float>(seconds));
}

void WorldImpl::clear_events() {
  events.begins.clear();
  events.ends.clear();
  events.hits.clear();
  events.broken_joints.clear();
  events.breaks.clear();
  events.rail_moves.clear();
  events.holes.clear();
  events.capsizes.clear();
  events.sinkings.clear();
  events.splashes.clear();
}

}  // namespace keel
