// One clearance dismisses most rays. The rest walk a cell at a time: a lane fetches its cell's 32
// pixels once and takes Path's steps through them in registers. After each cell the rays still
// going are packed together, so that lanes stay full.
#include "pixel/terrain/trace.h"

#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/terrain/trace.cpp"
#include <hwy/foreach_target.h>

#include "pixel/integers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

using pixel::Axis;
using pixel::fraction_bits;

/// The rays still going. Sizes are signed, to carry their directions.
struct Walkers {
  using Column = std::int32_t[pixel::batch_size + pixel::max_lanes];
  Column ray, x, y, dx, dy, error, left;
  int count = 0;

  /// Spare lanes are never kept, but must hold numbers.
  void pad() {
    for (std::int32_t* column : {ray, x, y, dx, dy, error, left}) store(Int(0), column + count);
  }
};

/// The tiles that a move spans along one axis: the middle one, and how far the rest reach from it.
struct Span {
  Int middle, reach;
};

KEEL_INLINE Span span_of(const Axis& axis, Int at, Int stride) {
  const Int from = at >> fraction_bits, to = (at + stride) >> fraction_bits;
  const Int low = min(from, to), high = max(from, to);
  const Int first = clamp(low, 0, axis.size - 1) >> 3, last = clamp(high, 0, axis.size - 1) >> 3;
  const Int middle = (first + last) >> 1;
  if (!axis.wraps) return {middle, last - middle};
  const IntMask crosses = (low < 0) | (high > axis.size - 1);
  return {middle, select(crosses, pixel::Occupancy::max_clearance, last - middle)};
}

KEEL_INLINE void sift(const pixel::Occupancy& terrain, const pixel::Rays& rays, Walkers& out) {
  const pixel::Space space = terrain.space();
  int count = 0;
  for (int i = 0; i < rays.count; i += lanes) {
    const Int x = load(rays.x + i), y = load(rays.y + i);
    const Int dx = load(rays.dx + i), dy = load(rays.dy + i), ray = iota(i);
    const Span across = span_of(space.x, x, dx), up = span_of(space.y, y, dy);
    const Int clearance =
        gather_bytes(terrain.clearances(), up.middle * terrain.row_length() + across.middle);
    const IntMask near = (clearance < max(across.reach, up.reach) + 1) & (ray < rays.count);
    pack(x, near, out.x + count);
    pack(y, near, out.y + count);
    pack(dx, near, out.dx + count);
    pack(dy, near, out.dy + count);
    count += pack(ray, near, out.ray + count);
  }
  out.count = count;
}

KEEL_INLINE Int wrapped(const Axis& axis, Int at) {
  if (!axis.wraps) return at;
  const Float turns = floor((to_float(at) + 0.5f) * (1.0f / static_cast<float>(axis.size)));
  return at - truncated(turns) * axis.size;
}

/// Path's constructor. Its products need 45 bits, so they are taken in two parts.
KEEL_INLINE void start(Walkers& walkers) {
  for (int i = 0; i < walkers.count; i += lanes) {
    const Int x = load(walkers.x + i), y = load(walkers.y + i);
    const Int dx = load(walkers.dx + i), dy = load(walkers.dy + i);
    const Int a = ((select(dx < 0, x, ~x) & (pixel::unit - 1)) << 1) + 1;
    const Int b = ((select(dy < 0, y, ~y) & (pixel::unit - 1)) << 1) + 1;
    const Int high = a * (abs(dy) >> 14) - b * (abs(dx) >> 14);
    const Int low = a * (abs(dy) & 0x3fff) - b * (abs(dx) & 0x3fff);
    const Int column = x >> fraction_bits, row = y >> fraction_bits;
    store((high + (low >> 14)) >> 3, walkers.error + i);
    store(abs(((x + dx) >> fraction_bits) - column) + abs(((y + dy) >> fraction_bits) - row),
          walkers.left + i);
    store(column, walkers.x + i);
    store(row, walkers.y + i);
  }
}

/// The steps along one axis that take a walker out of its cell, which a seam may cut short.
KEEL_INLINE Int room_in_cell(const Axis& axis, int side, Int at, IntMask backward) {
  const Int within = at & (side - 1), ahead = side - within;
  return select(backward, within + 1, axis.wraps ? min(ahead, axis.size - at) : ahead);
}

KEEL_INLINE void cross_cells(const pixel::Bits& terrain, Walkers& walkers,
                             pixel::Strikes& strikes) {
  const pixel::Space space = terrain.space();
  const int count = walkers.count;
  int kept = 0;
  for (int i = 0; i < count; i += lanes) {
    const Int from_x = load(walkers.x + i), from_y = load(walkers.y + i);
    const Int x = wrapped(space.x, from_x), y = wrapped(space.y, from_y);
    const Int dx = load(walkers.dx + i), dy = load(walkers.dy + i), ray = load(walkers.ray + i);
    const Int column = clamp(x, 0, space.x.size - 1), row = clamp(y, 0, space.y.size - 1);
    const Int cell =
        where(((column >> 3) == (x >> 3)) & ((row >> 2) == (y >> 2)),
              gather(terrain.cells(), (row >> 2) * terrain.row_length() + (column >> 3)));
    const IntMask leftward = dx < 0, downward = dy < 0, real = iota(i) < count;
    const Int size_x = abs(dx), size_y = abs(dy);
    const Int room_x = room_in_cell(space.x, 8, x, leftward);
    const Int room_y = room_in_cell(space.y, 4, y, downward);

    // One word counts down all that can end the walk, so that one test finds any of it: a field
    // for x, for y and for the steps left, each under a bit that it borrows from when it runs out.
    // The lowest byte follows the pixel's bit in the cell.
    constexpr int guards = 1 << 12 | 1 << 17 | 1 << 22;
    const Int left = load(walkers.left + i), allowed = min(left, 15);
    const Int begun = (((y & 3) << 3) + (x & 7) + 32) + ((room_x - 1) << 8) + ((room_y - 1) << 13) +
                      (allowed << 18) + guards;
    const Int step_x = select(leftward, -1, 1) - (1 << 8) - (1 << 18);
    const Int step_y = select(downward, -8, 8) - (1 << 13) - (1 << 18);
    // The walk does not wait on the cell. It notes its last state inside, or first in a solid.
    Int state = begun, end = begun, error = load(walkers.error + i), running = error;
    IntMask going = real;
    HWY_UNROLL(11)
    for (int step = 0; step < 11; ++step) {
      going = going & ~has_bit(cell, state & 31);
      const IntMask along_x = running < 0;
      running = running + select(along_x, size_y, -size_x);
      state = state + select(along_x, step_x, step_y);
      end = select(going, state, end);
      going = going & ((state & guards) == guards);
      if (lanes == 1 && !any(going)) break;
    }

    const Int taken_x = ((begun >> 8) & 31) - ((end >> 8) & 31);
    const Int taken_y = ((begun >> 13) & 31) - ((end >> 13) & 31);
    const Int remaining = left - taken_x - taken_y;
    const IntMask struck = real & ((end & guards) == guards);
    const Int to_x = from_x + select(leftward, -taken_x, taken_x);
    const Int to_y = from_y + select(downward, -taken_y, taken_y);
    error = error + taken_x * size_y - taken_y * size_x;
    // A step along x leaves the error in the upper part of its range, and one along y in the lower.
    const Int label = (ray << 1) + where(~(error < size_y - size_x), 1);
    pack(to_x, struck, strikes.x + strikes.count);
    pack(to_y, struck, strikes.y + strikes.count);
    strikes.count += pack(label, struck, strikes.label + strikes.count);

    const IntMask on = real & ~struck & (remaining > -1);
    pack(to_x, on, walkers.x + kept);
    pack(to_y, on, walkers.y + kept);
    pack(dx, on, walkers.dx + kept);
    pack(dy, on, walkers.dy + kept);
    pack(error, on, walkers.error + kept);
    pack(remaining, on, walkers.left + kept);
    kept += pack(ray, on, walkers.ray + kept);
  }
  walkers.count = kept;
}

}  // namespace

void trace_rays(const pixel::Occupancy& terrain, const pixel::Rays& rays, pixel::Strikes& strikes) {
  Walkers walkers;
  strikes.count = 0;
  sift(terrain, rays, walkers);
  walkers.pad();
  start(walkers);
  while (walkers.count > 0) cross_cells(terrain.bits(), walkers, strikes);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {
void pixel::trace(const Occupancy& terrain, const Rays& rays, Strikes& strikes, Simd simd) {
  KEEL_KERNEL(trace_rays)[simd](terrain, rays, strikes);
}
}  // namespace keel
#endif
