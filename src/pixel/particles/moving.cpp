// The particles' part of a step. Tasks move all that changes nothing else: free flight and bounces
// off terrain. What digs, meets a sprite or ends then goes in order on one thread.
#include <hwy/cache_control.h>

#include "core/parallel.h"
#include "pixel/particles/flight.h"

namespace keel::pixel {
namespace {

using Move = FlightLog::Deferred;

constexpr std::size_t blocks_a_task = 16;
constexpr std::size_t look_ahead = 8;

/// Asks early for the scattered memory that a particle's hit will read, so that the waits overlap.
/// Out of line, g++ would drop it as having no effect.
KEEL_INLINE void prefetch(WorldImpl& world, const Move& move) {
  const ParticleBlock& block = world.state.particles.block(move.index / batch_size);
  const std::uint32_t i = move.index % batch_size;
  for (const void* field : std::initializer_list<const void*>{
           block.x + i, block.y + i, block.vx + i, block.vy + i, block.life + i, block.traits + i,
           block.generation + i, block.material + i}) {
    hwy::Prefetch(static_cast<const char*>(field));
  }
  if (move.trouble <= 0) return;
  Path path(move.from, move.stride);
  path.skip(path.steps_left() - (move.trouble - 1));
  if (world.space().holds(path.pixel())) hwy::Prefetch(&world.state.terrain.at(path.pixel()));
}

/// Moves a block's particles that only fly, and adds the rest to the log.
void move_block(WorldImpl& world, const Drift& drift, std::size_t index, FlightLog& log) {
  ParticleBlock& block = world.state.particles.block(index);
  Moves moves;
  const auto move_of = [&](int i) {
    return Move{std::uint32_t(index * batch_size + i),
                {moves.x[i], moves.y[i]},
                {moves.dx[i], moves.dy[i]},
                moves.trouble[i]};
  };
  aim(world.ground.occupancy, drift, block, moves);
  if (!world.ground.grid.empty()) {
    list_near_sprites(world.space(), world.near_sprites.data(), world.ground.grid.columns(),
                      drift.simd, moves);
    for (const int i : moves.listed()) {
      if (block.life[i] > 0 &&
          first_sprite(world, block.traits[i], move_of(i).from, move_of(i).stride, 0, 1)) {
        moves.trouble[i] = Moves::sprite_only;
      }
    }
  }
  drift_on(world.space(), drift, block, moves);
  for (const int i : moves.listed()) log.deferred.push_back(move_of(i));
}

/// Flies the particles in a log, and leaves in it those that need `may_change`.
void fly(WorldImpl& world, const Drift& drift, FlightLog& log, bool may_change) {
  std::vector<Move>& moves = log.deferred;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (i + look_ahead < moves.size()) prefetch(world, moves[i + look_ahead]);
    const bool waits = !may_change && moves[i].trouble == Moves::sprite_only;
    if (waits || !Flight(world, drift, moves[i], log, may_change).run()) moves[kept++] = moves[i];
  }
  moves.resize(kept);
}

}  // namespace

void WorldImpl::move_particles(double dt) {
  ground.occupancy.refresh();
  const Drift drift{float(dt), float(gravity().x * dt), float(gravity().y * dt), execution.simd};
  const std::size_t blocks = state.particles.block_count();
  const std::size_t tasks = (blocks + blocks_a_task - 1) / blocks_a_task;
  if (blocks > 0 && !ground.grid.empty()) ground.grid.mark_surroundings(near_sprites);
  if (flight_logs.size() < tasks) flight_logs.resize(tasks);
  parallel_ranges(execution.tasks, blocks, blocks_a_task, [&](std::size_t begin, std::size_t end) {
    FlightLog& log = flight_logs[begin / blocks_a_task];
    for (std::size_t i = begin; i < end; ++i) move_block(*this, drift, i, log);
    fly(*this, drift, log, false);
  });
  for (FlightLog& log : std::span(flight_logs).first(tasks)) {
    fly(*this, drift, log, true);
    events.hits.insert(events.hits.end(), log.hits.begin(), log.hits.end());
    state.resting.insert(state.resting.end(), log.resting.begin(), log.resting.end());

    log.hits.clear();
    log.resting.clear();
  }
}

}  // namespace keel::pixel
