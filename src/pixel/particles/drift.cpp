#include "pixel/particles/drift.h"

#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/particles/drift.cpp"
#include <hwy/foreach_target.h>

#include "pixel/integers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

void find_moves(const pixel::Drift& drift, const pixel::ParticleBlock& block, pixel::Moves& moves) {
  const float scale = drift.dt * pixel::unit, most = float{pixel::max_stride} * pixel::unit;
  const Float half_x = drift.kick_x * 0.5f, half_y = drift.kick_y * 0.5f;
  for (int i = 0; i < pixel::batch_size; i += lanes) {
    // The mean velocity over the step puts a particle exactly on its parabola.
    const Float dx = (load(block.vx + i) + half_x) * scale;
    const Float dy = (load(block.vy + i) + half_y) * scale;
    const Mask alive = load(block.life + i) > 0.0f, fits = max(abs(dx), abs(dy)) < most;
    store(truncated(where(alive & fits, dx + copy_sign(0.5f, dx))), moves.dx + i);
    store(truncated(where(alive & fits, dy + copy_sign(0.5f, dy))), moves.dy + i);
    // A free slot waits outside the terrain, where it strikes nothing.
    store(select(for_ints(alive), load(block.x + i), -pixel::unit), moves.x + i);
    store(select(for_ints(alive), load(block.y + i), -pixel::unit), moves.y + i);
    store(where(for_ints(~fits), pixel::Moves::unsure), moves.trouble + i);
  }
}

void sift_moves(const pixel::Space& space, const std::uint8_t* marks, int columns,
                pixel::Moves& moves) {
  const auto square = [](const pixel::Axis& axis, Int at) {
    return clamp(at >> pixel::fraction_bits, 0, axis.size - 1) >> pixel::Grid::side_bits;
  };
  int count = 0;
  for (int i = 0; i < pixel::batch_size; i += lanes) {
    const Int mark = gather_bytes(
        marks, square(space.y, load(moves.y + i)) * columns + square(space.x, load(moves.x + i)));
    const IntMask is_long =
        max(abs(load(moves.dx + i)), abs(load(moves.dy + i))) > pixel::Grid::side * pixel::unit;
    count += pack(iota(i), ((mark > 0) | is_long) & (load(moves.trouble + i) == 0),
                  moves.troubled + count);
  }
  moves.troubled_count = count;
}

void make_moves(const pixel::Space& space, const pixel::Drift& drift, pixel::ParticleBlock& block,
                pixel::Moves& moves) {
  const Int right = space.x.size * pixel::unit - 1;
  const Int top = (space.y.size + (space.y.wraps ? 0 : pixel::outer_margin)) * pixel::unit - 1;
  const Float dt = drift.dt, kick_x = drift.kick_x, kick_y = drift.kick_y;
  int count = 0;
  for (int i = 0; i < pixel::batch_size; i += lanes) {
    const Int x = load(block.x + i), to_x = x + load(moves.dx + i);
    const Int y = load(block.y + i), to_y = y + load(moves.dy + i);
    const Float life = load(block.life + i), vx = load(block.vx + i), vy = load(block.vy + i);
    const IntMask leaves = (min(to_x, to_y) < 0) | (to_x > right) | (to_y > top);
    const IntMask flies = (load(moves.trouble + i) == 0) & ~leaves & for_ints(life > dt);
    store(select(flies, to_x, x), block.x + i);
    store(select(flies, to_y, y), block.y + i);
    store(select(for_floats(flies), vx + kick_x, vx), block.vx + i);
    store(select(for_floats(flies), vy + kick_y, vy), block.vy + i);
    store(select(for_floats(flies), life - dt, life), block.life + i);
    count += pack(iota(i), ~flies & for_ints(life > 0.0f), moves.troubled + count);
  }
  moves.troubled_count = count;
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void pixel::aim(const Occupancy& terrain, const Drift& drift, const ParticleBlock& block,
                Moves& moves) {
  KEEL_KERNEL(find_moves)[drift.simd](drift, block, moves);
  Strikes strikes;
  trace(terrain, {moves.x, moves.y, moves.dx, moves.dy, batch_size}, strikes, drift.simd);
  for (int i = 0; i < strikes.count; ++i) {
    std::int32_t& trouble = moves.trouble[strikes.ray[i]];
    if (trouble == 0) trouble = strikes.steps_left[i] + 1;
  }
}

void pixel::list_near_sprites(const Space& space, const std::uint8_t* marks, int columns, Simd simd,
                              Moves& moves) {
  KEEL_KERNEL(sift_moves)[simd](space, marks, columns, moves);
}

void pixel::drift_on(const Space& space, const Drift& drift, ParticleBlock& block, Moves& moves) {
  KEEL_KERNEL(make_moves)[drift.simd](space, drift, block, moves);
}

}  // namespace keel
#endif
