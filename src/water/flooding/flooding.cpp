// The order of a step of flooding. Ships go in runs, which read the sea in one batch.
#include <algorithm>

#include "core/checks.h"
#include "core/parallel.h"
#include "core/targets.h"
#include "water/flooding/voyage.h"

namespace keel {
namespace {

constexpr std::size_t ships_in_a_task = 16;

Load step_ship(Voyage& voyage, std::size_t ship, FloodTask& task) {
  FloodState& state = voyage.state;
  if (voyage.sea != nullptr) state.status.density = voyage.sea->def().density;
  state.status.flowing = 0;
  for (Pool& pool : state.pools) pool.inflow = 0;
  voyage.gravity = feel_gravity(voyage);
  run_pumps(voyage);

  if (task.gauges.size() < state.pools.size()) task.gauges.resize(state.pools.size());
  for (std::uint32_t i = 0; i < state.pools.size(); ++i) {
    if (state.pools[i].water > 0)
      task.gauges[i] = level_pool(voyage.interior[i], state.pools[i], state.status.up, voyage.simd);
  }
  // The ship bears the water that it had before the flow. A lag there damps; a lead would not.
  Load load = flood_load(voyage);
  const FloodTask::Start &start = task.starts[ship], &end = task.starts[ship + 1];
  if (voyage.sea != nullptr) float_hollows(voyage, task.samples.data() + start.hollow_probe, load);
  move_water(voyage, std::span(task.ways).subspan(start.way, end.way - start.way), task, load);
  return load;
}

void step_ships(const Sea* sea, float dt, std::span<const FloodedBody> bodies, Load* loads,
                Simd simd, FloodTask& task) {
  const auto voyage_of = [&](const FloodedBody& body) {
    FloodState& state = FloodAccess::state(*body.flood);
    return Voyage{body, state, *state.interior, sea, to_matrix(body.motion.rotation), dt, simd};
  };
  task.starts.clear();
  task.ways.clear();
  task.probes.clear();
  task.washes.clear();
  for (const FloodedBody& body : bodies) {
    const Voyage voyage = voyage_of(body);
    task.starts.push_back({task.ways.size(), task.probes.size()});
    if (sea != nullptr) probe_hollows(voyage, task.probes);
    find_ways(voyage, task);
    for (const DVec3& probe : std::span(task.probes).subspan(task.washes.size())) {
      std::optional<Wash>& wash = task.washes.emplace_back(body.wash);
      if (wash) wash = wash_at(*wash, to_float(probe - body.motion.position));
    }
  }
  task.starts.push_back({task.ways.size(), task.probes.size()});
  task.samples.resize(task.probes.size());
  if (!task.probes.empty()) sea->sample(task.probes, task.washes, task.samples, {.simd = simd});
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Voyage voyage = voyage_of(bodies[i]);
    loads[i] = step_ship(voyage, i, task);
  }
}

}  // namespace

bool is_idle(const FloodState& state) {
  const auto is_open = [](const Opening& way) {
    return way.area * way.open > 0 && way.beyond == outboard;
  };
  const auto draws_sea = [](const Pump& pump) {
    return pump.power != 0 && (pump.power > 0 ? pump.from : pump.to) == outboard;
  };
  // One that has only just dried out takes a last step, which clears its flows.
  return state.status.water == 0 && state.status.tracking == 0 && state.interior->rims.empty() &&
         state.interior->hollows.empty() && std::ranges::none_of(state.holes, is_open) &&
         std::ranges::none_of(state.doors, is_open) && std::ranges::none_of(state.pumps, draws_sea);
}

void settle(FloodState& state, const Vec3& up) {
  state.status.up = up;
  for (std::uint32_t i = 0; i < state.pools.size(); ++i) {
    if (state.pools[i].water > 0) level_pool((*state.interior)[i], state.pools[i], up, Simd::best);
  }
}

Flooding::Flooding() = default;
Flooding::Flooding(Flooding&&) noexcept = default;
Flooding& Flooding::operator=(Flooding&&) noexcept = default;
Flooding::~Flooding() = default;

void Flooding::compute(const Sea* sea, Time dt, std::span<const FloodedBody> bodies,
                       std::span<Load> loads, const Execution& execution) {
  const FloatMode mode;
  require_positive(to_seconds(dt), "dt");
  if (loads.size() != bodies.size()) throw Error("there must be one load for each body");
  for (const FloodedBody& body : bodies) {
    if (body.flood == nullptr) throw Error("each body needs a flood");
    require_finite(body.motion.position, "a body's position");
    require_between(body.flood_rate, 0, 1000, "flood_rate");
  }
  const Simd simd = checked_simd(execution.simd);
  // With no threads, every run can use the same memory while it is warm.
  const bool alone = execution.tasks == nullptr;
  const std::size_t runs = alone ? 1 : (bodies.size() + ships_in_a_task - 1) / ships_in_a_task;
  if (tasks_.size() < runs) tasks_.resize(runs);
  parallel_ranges(
      execution.tasks, bodies.size(), ships_in_a_task, [&](std::size_t begin, std::size_t end) {
        step_ships(sea, static_cast<float>(to_seconds(dt)), bodies.subspan(begin, end - begin),
                   &loads[begin], simd, tasks_[alone ? 0 : begin / ships_in_a_task]);
      });
}

}  // namespace keel
