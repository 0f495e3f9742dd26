// The particles' part of a step. Tasks move all that changes nothing else: free flight and bounces
// off terrain. What digs or meets a sprite then goes on in order, on one thread.
#include <hwy/cache_control.h>

#include "core/parallel.h"
#include "pixel/particles/flight.h"

namespace keel::pixel {
namespace {

constexpr std::size_t blocks_a_task = 32;

/// Blocks lie apart in memory, so the processor cannot guess which comes next.
KEEL_INLINE void prefetch(const ParticleBlock& block) {
  for (int i = 0; i < batch_size; i += 16) {
    for (const std::int32_t* column : {block.x, block.y}) hwy::Prefetch(column + i);
    for (const float* column : {block.vx, block.vy, block.life}) hwy::Prefetch(column + i);
  }
}

/// Moves a block's particles that only fly, and hands the rest on.
void move_block(WorldImpl& world, const Drift& drift, std::size_t index, Flights& flights,
                std::vector<std::uint32_t>& untraced) {
  ParticleBlock& block = world.state.particles.block(index);
  Moves moves;
  aim(world.ground.occupancy, drift, block, moves);
  if (world.ground.grid.layers() != 0) {
    list_near_sprites(world.space(), world.near_sprites.data(), world.ground.grid.columns(),
                      drift.simd, moves);
    for (const int i : moves.listed) {
      if (block.life[i] > 0 && first_sprite(world, block.traits[i], {moves.x[i], moves.y[i]},
                                            {moves.dx[i], moves.dy[i]}, 0, 1)) {
        moves.trouble[i] = Moves::unsure;
      }
    }
  }
  drift_on(world.space(), drift, block, moves);
  if (moves.listed.count > flights.room()) flights.run(true);
  for (const int i : moves.listed) {
    const auto particle = std::uint32_t(index * batch_size + i);
    // A move that was traced is its first leg, unless that is cut short.
    if (moves.trouble[i] < 0 || block.life[i] < drift.dt) {
      untraced.push_back(particle);
      continue;
    }
    const int lane = flights.add({particle});
    if (moves.trouble[i] > 0) flights.strike(lane, moves.strike(i));
  }
}

void fly(Flights& flights, const auto& particles) {
  for (const auto& particle : particles) {
    if (flights.room() == 0) flights.run(false);
    flights.add({particle});
  }
  flights.run(false);
}

/// Which batch a particle flew in depends on where the map's seam is, so its order must not show.
void put_in_order(FlightLog& log) {
  std::ranges::sort(log.waiting, {}, &Progress::index);
  std::ranges::sort(log.resting);
  std::ranges::sort(log.ended);
}

}  // namespace

void WorldImpl::move_particles(double dt) {
  const std::size_t blocks = state.particles.block_count();
  if (blocks == 0) return;
  ground.occupancy.refresh();
  const Drift drift{float(dt), float(gravity().x * dt), float(gravity().y * dt),
                    float(bounce_speed * scale()), execution.simd};
  if (ground.grid.layers() != 0) ground.grid.mark_surroundings(near_sprites);
  const std::size_t tasks = (blocks + blocks_a_task - 1) / blocks_a_task;
  if (flight_logs.size() < tasks + 1) flight_logs.resize(tasks + 1);
  const auto logs = std::span(flight_logs).first(tasks + 1);
  parallel_ranges(execution.tasks, blocks, blocks_a_task, [&](std::size_t begin, std::size_t end) {
    FlightLog& log = logs[begin / blocks_a_task];
    const bool is_first = execution.tasks == nullptr || begin == 0;
    Flights flights(*this, drift, log, is_first ? events.hits : log.hits, false);
    for (std::size_t i = begin; i < end; ++i) {
      if (i + 1 < end) prefetch(state.particles.block(i + 1));
      move_block(*this, drift, i, flights, log.untraced);
    }
    flights.run(true);
    fly(flights, log.untraced);
    log.untraced.clear();
    put_in_order(log);
  });

  std::vector<Progress>& waiting = logs.back().waiting;
  for (FlightLog& log : logs.first(tasks)) {
    events.hits.insert(events.hits.end(), log.hits.begin(), log.hits.end());
    waiting.insert(waiting.end(), log.waiting.begin(), log.waiting.end());
  }
  Flights flights(*this, drift, logs.back(), events.hits, true);
  fly(flights, waiting);
  for (FlightLog& log : logs) {
    state.resting.insert(state.resting.end(), log.resting.begin(), log.resting.end());
    for (const std::uint32_t index : log.ended) state.particles.remove(index);
    log.clear();
  }
}

}  // namespace keel::pixel
