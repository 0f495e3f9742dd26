#include "pixel/sprites/sifting.h"

#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/sprites/sifting.cpp"
#include <hwy/foreach_target.h>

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

}  // namespace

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
void pixel::sift_atoms(const Shape& shape, int first, const Transfer& before, const Transfer& after,
                       const Shape& target, float margin, Simd simd, NearAtoms& near) {
  KEEL_KERNEL(sift_lanes)[simd](shape, first, before, after, target, margin, near);
}
}  // namespace keel
#endif
