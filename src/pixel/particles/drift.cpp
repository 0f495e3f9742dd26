#include "pixel/particles/drift.h"

#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/particles/drift.cpp"
#include <hwy/foreach_target.h>

#include "pixel/integers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

namespace {

/// Which of some still particles lie on terrain. A slanting pull may drag them, and debris must
/// settle, so neither counts.
KEEL_INLINE IntMask find_lying(const pixel::Bits& terrain, const pixel::Drift& drift,
                               const pixel::ParticleBlock& block, int first, IntMask is_still) {
  const auto beyond = [](const std::int32_t* at, float kick) {
    return (load(at) + (kick > 0 ? 1 : kick < 0 ? -1 : 0)) >> pixel::fraction_bits;
  };
  const Int x = beyond(block.x + first, drift.kick_x), y = beyond(block.y + first, drift.kick_y);
  const pixel::Space& space = terrain.space();
  const IntMask counts = is_still & (min(x, y) > -1) & (x < space.x.size) & (y < space.y.size);
  const Int cell =
      gather(terrain.cells(), where(counts, (y >> 2) * terrain.row_length() + (x >> 3)));
  float masses[lanes];
  for (int lane = 0; lane < lanes; ++lane) masses[lane] = block.traits[first + lane].mass;
  return counts & has_bit(cell, ((y & 3) << 3) + (x & 7)) & for_ints(load(masses) > 0.0f);
}

KEEL_INLINE IntMask find_still(const pixel::ParticleBlock& block, int i) {
  return for_ints(~(abs(load(block.vx + i)) + abs(load(block.vy + i)) > 0.0f) &
                  (load(block.life + i) > 0.0f));
}

}  // namespace

void find_moves(const pixel::Bits& terrain, const pixel::Drift& drift,
                const pixel::ParticleBlock& block, pixel::Moves& moves) {
  const float scale = drift.dt * pixel::unit, most = 0.99f * pixel::max_stride * pixel::unit;
  const Float half_x = drift.kick_x * 0.5f, half_y = drift.kick_y * 0.5f;
  const bool pulls_straight = drift.kick_x == 0 || drift.kick_y == 0;
  for (int i = 0; i < pixel::batch_size; i += lanes) {
    // The mean velocity over the step puts a particle exactly on its parabola.
    const Float dx = (load(block.vx + i) + half_x) * scale;
    const Float dy = (load(block.vy + i) + half_y) * scale;
    const Mask alive = load(block.life + i) > 0.0f;
    const Mask fits = max(abs(dx), abs(dy)) + max(abs(half_x), abs(half_y)) * (3 * scale) < most;
    Int trouble = where(for_ints(~fits), pixel::Moves::unsure);
    if (const IntMask is_still = find_still(block, i); pulls_straight && any(is_still)) {
      trouble = select(find_lying(terrain, drift, block, i, is_still), pixel::Moves::lies, trouble);
    }
    const Mask flies = alive & for_floats(trouble == 0);
    store(rounded(where(flies, dx)), moves.dx + i);
    store(rounded(where(flies, dy)), moves.dy + i);
    // A free slot waits outside the terrain, where it strikes nothing.
    store(select(for_ints(alive), load(block.x + i), -pixel::unit), moves.x + i);
    store(select(for_ints(alive), load(block.y + i), -pixel::unit), moves.y + i);
    store(trouble, moves.trouble + i);
  }
}

void sift_still(const pixel::ParticleBlock& block, pixel::LaneList& still) {
  still.count = 0;
  for (int i = 0; i < pixel::batch_size; i += lanes) {
    if (all(abs(load(block.vy + i)) > 0.0f)) continue;  // Which spares reading the rest.
    still.count += pack(iota(i), find_still(block, i), still.lanes + still.count);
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
    const Int trouble = load(moves.trouble + i);
    count +=
        pack(iota(i), ((mark > 0) | is_long) & (trouble < 1) & (trouble > pixel::Moves::unsure),
             moves.listed.lanes + count);
  }
  moves.listed.count = count;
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
    const IntMask lasts = for_ints(life > dt), lies = load(moves.trouble + i) == pixel::Moves::lies;
    const IntMask flies = (load(moves.trouble + i) == 0) & ~leaves & lasts;
    const IntMask is_done = flies | (lies & lasts);
    store(select(flies, to_x, x), block.x + i);
    store(select(flies, to_y, y), block.y + i);
    store(select(for_floats(flies), vx + kick_x, vx), block.vx + i);
    store(select(for_floats(flies), vy + kick_y, vy), block.vy + i);
    store(select(for_floats(is_done), life - dt, life), block.life + i);
    count += pack(iota(i), ~is_done & for_ints(life > 0.0f), moves.listed.lanes + count);
  }
  moves.listed.count = count;
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void pixel::aim(const Occupancy& terrain, const Drift& drift, const ParticleBlock& block,
                Moves& moves) {
  KEEL_KERNEL(find_moves)[drift.simd](terrain.bits(), drift, block, moves);
  trace(terrain, moves.rays(), moves.strikes, drift.simd);
  for (int i = 0; i < moves.strikes.count; ++i) {
    std::int32_t& trouble = moves.trouble[moves.strikes.ray(i)];
    trouble = trouble == 0 ? i + 1 : Moves::unsure;
  }
}

void pixel::list_still(const ParticleBlock& block, Simd simd, LaneList& still) {
  KEEL_KERNEL(sift_still)[simd](block, still);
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
