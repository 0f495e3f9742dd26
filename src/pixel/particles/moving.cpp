// The particles' part of a step. Tasks move all that changes nothing else: free flight and bounces
// off terrain. What digs, meets a sprite or ends then goes in order on one thread.
#include <hwy/cache_control.h>

#include "core/parallel.h"
#include "pixel/particles/flight.h"

namespace keel::pixel {
namespace {

constexpr std::size_t blocks_a_task = 16;

/// Asks early for the scattered memory that a block's hits will read, so that the waits overlap.
void prefetch(const WorldImpl& world, const ParticleBlock& block, const Moves& moves) {
  for (const int i : std::span(moves.troubled, moves.troubled_count)) {
    hwy::Prefetch(&block.traits[i]);
    hwy::Prefetch(&block.material[i]);
    hwy::Prefetch(&block.generation[i]);
    if (moves.trouble[i] <= 0) continue;
    Path path({moves.x[i], moves.y[i]}, {moves.dx[i], moves.dy[i]});
    path.skip(path.steps_left() - (moves.trouble[i] - 1));
    if (world.space().holds(path.pixel())) hwy::Prefetch(&world.state.terrain.at(path.pixel()));
  }
}

void move_block(WorldImpl& world, const Drift& drift, std::size_t index, FlightLog& log) {
  ParticleBlock& block = world.state.particles.block(index);
  Moves moves;
  aim(world.ground.occupancy, drift, block, moves);
  for (int i = 0; i < batch_size && !world.ground.grid.empty(); ++i) {
    if (moves.trouble[i] != 0 || block.life[i] == 0) continue;
    const Point from{moves.x[i], moves.y[i]}, stride{moves.dx[i], moves.dy[i]};
    if (first_sprite(world, block.traits[i], from, stride, 0, 1))
      moves.trouble[i] = Moves::sprite_only;
  }
  drift_on(world.space(), drift, block, moves);
  prefetch(world, block, moves);
  for (const int i : std::span(moves.troubled, moves.troubled_count)) {
    const auto particle = std::uint32_t(index * batch_size + i);
    if (moves.trouble[i] != Moves::sprite_only) {
      Flight flight(world, drift, particle, log, false);
      flight.start_with({moves.dx[i], moves.dy[i]}, moves.trouble[i]);
      if (flight.run()) continue;
    }
    log.deferred.push_back(particle);
  }
}

}  // namespace

void WorldImpl::move_particles(double dt) {
  ground.occupancy.refresh();
  const Drift drift{float(dt), float(gravity().x * dt), float(gravity().y * dt), execution.simd};
  const std::size_t blocks = state.particles.block_count();
  const std::size_t tasks = (blocks + blocks_a_task - 1) / blocks_a_task;
  if (flight_logs.size() < tasks) flight_logs.resize(tasks);
  parallel_ranges(execution.tasks, blocks, blocks_a_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      move_block(*this, drift, i, flight_logs[begin / blocks_a_task]);
    }
  });
  for (FlightLog& log : std::span(flight_logs).first(tasks)) {
    for (const std::uint32_t particle : log.deferred)
      Flight(*this, drift, particle, log, true).run();
    events.hits.insert(events.hits.end(), log.hits.begin(), log.hits.end());
    state.resting.insert(state.resting.end(), log.resting.begin(), log.resting.end());
    log.deferred.clear();
    log.hits.clear();
    log.resting.clear();
  }
}

}  // namespace keel::pixel
