// The first cuts among what may meet, in lanes: bodies by their tracks, and atoms by a bitmap's
// box.
#include "pixel/sprites/sifting.h"

#include <bit>

#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/sprites/sifting.cpp"
#include <hwy/foreach_target.h>

#include "core/records-inl.h"
#include "pixel/integers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

/// One coordinate of a Transfer.
struct Row {
  Float origin, x, y;

  KEEL_INLINE Row(double from, double along_x, double along_y)
      : origin(float(from)), x(float(along_x)), y(float(along_y)) {}
  KEEL_INLINE Float operator()(Float across, Float up) const {
    return origin + x * across + y * up;
  }
};

/// Narrows the shares of a move to those within `half` of zero.
KEEL_INLINE void clip(Float from, Float to, float half, Float& first, Float& last) {
  const Float way = to - from, rate = 1.0f / copy_sign(max(abs(way), 1e-6f), way);
  const Float middle = -from * rate, reach = abs(rate) * half;
  first = max(first, middle - reach);
  last = min(last, middle + reach);
}

/// A Track, some of whose fields are only bits.
struct TrackLanes {
  Float from_x, from_y, way_x, way_y, begin, end, radius, layers;
};
static_assert(sizeof(pixel::Track) == 8 * sizeof(float));

/// In pixels, by the shortest way.
KEEL_INLINE Float between(const pixel::Axis& axis, std::int32_t from, Float to_bits) {
  Int way = bits_of(to_bits) - from;
  if (axis.wraps) {
    const std::int32_t period = axis.size * pixel::unit;
    way = way - rounded(to_float(way) / float(period)) * period;
  }
  return to_float(way) * (1.0f / pixel::unit);
}

}  // namespace

void sift_track_lanes(const pixel::Space& space, const pixel::Track& a, const pixel::Track* tracks,
                      pixel::Shortlist& list) {
  const int count = list.count;
  store(Int(list.bodies[0]), list.bodies + count);
  pixel::Track in_mask;  // Its mask where layers are, whatever the order of bytes.
  in_mask.layers = a.mask;
  const std::int32_t mask = std::bit_cast<std::array<std::int32_t, 8>>(in_mask)[7];
  int kept = 0;
  for (int i = 0; i < count; i += lanes) {
    const auto b = gather<TrackLanes>([&](int lane) { return tracks + list.bodies[i + lane]; });
    const Float begin = max(b.begin, a.begin), span = min(b.end, a.end) - begin;
    const Float since_a = begin - a.begin, since_b = begin - b.begin;
    const Float x = between(space.x, a.from.x, b.from_x) + b.way_x * since_b - since_a * a.way_x;
    const Float y = between(space.y, a.from.y, b.from_y) + b.way_y * since_b - since_a * a.way_y;
    const Float dx = b.way_x - a.way_x, dy = b.way_y - a.way_y;
    const Float time = max(min(-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-12f), span), 0.0f);
    const Float near_x = x + dx * time, near_y = y + dy * time, reach = b.radius + a.radius;
    const Mask misses = (near_x * near_x + near_y * near_y > reach * reach) | (span < 0.0f);
    const IntMask meets =
        for_ints(~misses) & ~((bits_of(b.layers) & mask) == 0) & (iota(i) < count);
    kept += pack(load(list.bodies + i), meets, list.bodies + kept);
  }
  list.count = kept;
}

void sift_lanes(const pixel::Shape& shape, int first, const pixel::Transfer& before,
                const pixel::Transfer& after, const pixel::Shape& target, float margin,
                pixel::NearAtoms& near) {
  const float half_x = 0.5f * float(target.bitmap.width),
              half_y = 0.5f * float(target.bitmap.height);
  const Row from_x(before.origin.x - half_x, before.x.x, before.y.x);
  const Row from_y(before.origin.y - half_y, before.x.y, before.y.y);
  const Row to_x(after.origin.x - half_x, after.x.x, after.y.x);
  const Row to_y(after.origin.y - half_y, after.x.y, after.y.y);
  const int end = std::min(first + pixel::batch_size, shape.atom_count());
  int count = 0;
  for (int i = first; i < end; i += lanes) {
    const Float x = load(shape.x.data() + i), y = load(shape.y.data() + i);
    Float entry = 0.0f, exit = 1.0f;
    clip(from_x(x, y), to_x(x, y), half_x + margin, entry, exit);
    clip(from_y(x, y), to_y(x, y), half_y + margin, entry, exit);
    const IntMask meets = for_ints(~(entry > exit)) & (iota(i) < end);
    pack(entry, meets, near.entry + count);
    count += pack(iota(i), meets, near.atom + count);
  }
  near.count = count;
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void pixel::sift_tracks(const Space& space, const Track& track, const Track* tracks, Simd simd,
                        Shortlist& list) {
  KEEL_KERNEL(sift_track_lanes)[simd](space, track, tracks, list);
}

void pixel::sift_atoms(const Shape& shape, int first, const Transfer& before, const Transfer& after,
                       const Shape& target, float margin, Simd simd, NearAtoms& near) {
  KEEL_KERNEL(sift_lanes)[simd](shape, first, before, after, target, margin, near);
}

}  // namespace keel
#endif
