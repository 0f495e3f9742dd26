// Four floats at a time, within one test of one pair. That is the width which every processor has,
// so this uses the compiler's own target, and must not share a source file with core/targets.h.
#pragma once

#include <hwy/highway.h>

#include <bit>

#include "geometry/collision/vectors.h"

namespace keel::four {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 4>;

/// One vector holds all four, unless the processor has no vectors.
inline constexpr int vectors = 4 / static_cast<int>(hn::MaxLanes(Tag()));

template <class Result, class Make>
KEEL_INLINE Result each(Make make) {
  Result result;
  for (int i = 0; i < vectors; ++i) result.raw[i] = make(i);
  return result;
}

struct Four {
  hn::Vec<Tag> raw[vectors];

  Four() = default;
  KEEL_INLINE Four(float value) {
    for (auto& vector : raw) vector = Set(Tag(), value);
  }
  KEEL_INLINE Four(float a, float b, float c, float d) {
    const float values[4] = {a, b, c, d};
    for (int i = 0; i < vectors; ++i) raw[i] = Dup128VecFromValues(Tag(), values[i], b, c, d);
  }
  KEEL_INLINE static Four load(const float* values) {
    return each<Four>([&](int i) { return LoadU(Tag(), values + i); });
  }
  KEEL_INLINE float operator[](int lane) const {
    float values[4];
    for (int i = 0; i < vectors; ++i) StoreU(raw[i], Tag(), values + i);
    return values[lane];
  }
};

struct Mask {
  hn::Mask<Tag> raw[vectors];
};

#define KEEL_FOUR_BINARY(Result, name, Operand, operation)                     \
  KEEL_INLINE Result name(Operand a, Operand b) {                              \
    return each<Result>([&](int i) { return operation(a.raw[i], b.raw[i]); }); \
  }
KEEL_FOUR_BINARY(Four, operator+, Four, Add)
KEEL_FOUR_BINARY(Four, operator-, Four, Sub)
KEEL_FOUR_BINARY(Four, operator*, Four, Mul)
KEEL_FOUR_BINARY(Four, operator/, Four, Div)
KEEL_FOUR_BINARY(Mask, operator<, Four, Lt)
KEEL_FOUR_BINARY(Mask, operator>, Four, Gt)
KEEL_FOUR_BINARY(Mask, operator<=, Four, Le)
KEEL_FOUR_BINARY(Mask, operator>=, Four, Ge)
KEEL_FOUR_BINARY(Mask, operator&, Mask, And)
KEEL_FOUR_BINARY(Mask, operator|, Mask, Or)
KEEL_FOUR_BINARY(Mask, operator^, Mask, Xor)
// Processors differ on signed zeros and NaNs in these, so the results are only for comparing.
KEEL_FOUR_BINARY(Four, min, Four, Min)
KEEL_FOUR_BINARY(Four, max, Four, Max)
#undef KEEL_FOUR_BINARY

KEEL_INLINE Four operator-(Four a) {
  return each<Four>([&](int i) { return Neg(a.raw[i]); });
}
KEEL_INLINE Four abs(Four a) {
  return each<Four>([&](int i) { return Abs(a.raw[i]); });
}
KEEL_INLINE Four square_root(Four a) {
  return each<Four>([&](int i) { return Sqrt(a.raw[i]); });
}
KEEL_INLINE Four select(Mask mask, Four yes, Four no) {
  return each<Four>([&](int i) { return IfThenElse(mask.raw[i], yes.raw[i], no.raw[i]); });
}

/// Zero where the mask is clear.
KEEL_INLINE Four where(Mask mask, Four yes) {
  return each<Four>([&](int i) { return IfThenElseZero(mask.raw[i], yes.raw[i]); });
}

/// Adding zero makes any zero positive, and so the bits alike everywhere.
KEEL_INLINE Four clamp(Four x, Four low, Four high) { return min(max(x, low), high) + 0.0f; }

/// The greatest of the four, in each place. Like `max`, it is only for comparing.
KEEL_INLINE Four greatest(Four a) {
  auto top = a.raw[0];
  for (int i = 1; i < vectors; ++i) top = Max(top, a.raw[i]);
  return each<Four>([&](int) { return MaxOfLanes(Tag(), top); });
}

/// Bit i is lane i.
KEEL_INLINE unsigned bits(Mask mask) {
  unsigned set = 0;
  for (int i = 0; i < vectors; ++i) {
    set |= static_cast<unsigned>(BitsFromMask(Tag(), mask.raw[i])) << i;
  }
  return set;
}

/// The first lane that holds the greatest value.
KEEL_INLINE int greatest_lane(Four values) {
  return std::countr_zero(bits(values >= greatest(values)) | 0b1000);
}

template <class T>
concept Number = std::same_as<T, Four>;

#include "keel/detail/algebra.inc"

}  // namespace keel::four

namespace keel {

using four::Four;
using Four3 = Vector3<Four>;

KEEL_INLINE Four3 splat(const Vec3& v) { return {v.x, v.y, v.z}; }
KEEL_INLINE Matrix3<Four> splat(const Mat3& m) { return {splat(m.x), splat(m.y), splat(m.z)}; }
KEEL_INLINE Vec3 lane_of(const Four3& v, int lane) { return {v.x[lane], v.y[lane], v.z[lane]}; }

}  // namespace keel
