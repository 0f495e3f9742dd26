// 32-bit integers in the same lanes as Float. Their arithmetic wraps around.
#if defined(KEEL_PIXEL_INTEGERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_PIXEL_INTEGERS_INL_H
#undef KEEL_PIXEL_INTEGERS_INL_H
#else
#define KEEL_PIXEL_INTEGERS_INL_H
#endif

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

struct Int {
  hn::Vec<IntTag> raw;

  Int(std::int32_t value) : raw(hn::Set(IntTag(), value)) {}
  Int(hn::Vec<IntTag> vector) : raw(vector) {}
};

struct IntMask {
  hn::Mask<IntTag> raw;
};

KEEL_INLINE Int operator+(Int a, Int b) { return hn::Add(a.raw, b.raw); }
KEEL_INLINE Int operator-(Int a, Int b) { return hn::Sub(a.raw, b.raw); }
KEEL_INLINE Int operator*(Int a, Int b) { return hn::Mul(a.raw, b.raw); }
KEEL_INLINE Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
KEEL_INLINE Int operator-(Int a) { return hn::Neg(a.raw); }
KEEL_INLINE Int operator~(Int a) { return hn::Not(a.raw); }
KEEL_INLINE Int operator<<(Int a, int by) { return hn::ShiftLeftSame(a.raw, by); }
KEEL_INLINE Int operator>>(Int a, int by) { return hn::ShiftRightSame(a.raw, by); }
KEEL_INLINE IntMask operator<(Int a, Int b) { return {hn::Lt(a.raw, b.raw)}; }
KEEL_INLINE IntMask operator>(Int a, Int b) { return {hn::Gt(a.raw, b.raw)}; }
KEEL_INLINE IntMask operator==(Int a, Int b) { return {hn::Eq(a.raw, b.raw)}; }
KEEL_INLINE IntMask operator&(IntMask a, IntMask b) { return {hn::And(a.raw, b.raw)}; }
KEEL_INLINE IntMask operator|(IntMask a, IntMask b) { return {hn::Or(a.raw, b.raw)}; }
KEEL_INLINE IntMask operator~(IntMask a) { return {hn::Not(a.raw)}; }

KEEL_INLINE bool any(IntMask mask) { return !hn::AllFalse(IntTag(), mask.raw); }
KEEL_INLINE IntMask for_ints(Mask mask) { return {hn::RebindMask(IntTag(), mask.raw)}; }
KEEL_INLINE Mask for_floats(IntMask mask) { return {hn::RebindMask(FloatTag(), mask.raw)}; }
KEEL_INLINE Int select(IntMask mask, Int yes, Int no) {
  return hn::IfThenElse(mask.raw, yes.raw, no.raw);
}
KEEL_INLINE Int where(IntMask mask, Int yes) { return hn::IfThenElseZero(mask.raw, yes.raw); }
KEEL_INLINE Int min(Int a, Int b) { return hn::Min(a.raw, b.raw); }
KEEL_INLINE Int max(Int a, Int b) { return hn::Max(a.raw, b.raw); }
KEEL_INLINE Int clamp(Int x, Int low, Int high) { return min(max(x, low), high); }
KEEL_INLINE Int abs(Int x) { return hn::Abs(x.raw); }
KEEL_INLINE IntMask has_bit(Int word, Int bit) {
  return {hn::TestBit(word.raw, hn::Shl(Int(1).raw, bit.raw))};
}

/// `first` in the first lane, and one more in each after it.
KEEL_INLINE Int iota(int first) { return Int(hn::Iota(IntTag(), 0)) + first; }
/// Towards zero. It must fit.
KEEL_INLINE Int truncated(Float x) { return hn::ConvertInRangeTo(IntTag(), x.raw); }
/// To the nearest, and a half away from zero. It must fit.
KEEL_INLINE Int rounded(Float x) { return truncated(x + copy_sign(0.5f, x)); }
KEEL_INLINE Int bits_of(Float x) { return hn::BitCast(IntTag(), x.raw); }
KEEL_INLINE Float to_float(Int x) { return hn::ConvertTo(FloatTag(), x.raw); }

KEEL_INLINE Int load(const std::int32_t* values) { return hn::LoadU(IntTag(), values); }
KEEL_INLINE void store(Int x, std::int32_t* values) { hn::StoreU(x.raw, IntTag(), values); }
KEEL_INLINE Int gather(const std::uint32_t* words, Int index) {
  return hn::GatherIndex(IntTag(), reinterpret_cast<const std::int32_t*>(words), index.raw);
}
/// Reads three bytes past each.
KEEL_INLINE Int gather_bytes(const std::uint8_t* bytes, Int index) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  return Int(hn::GatherOffset(IntTag(), reinterpret_cast<const std::int32_t*>(bytes), index.raw)) &
         0xff;
#else
  std::int32_t values[lanes];
  store(index, values);
  for (std::int32_t& value : values) value = bytes[value];
  return load(values);
#endif
}
/// Stores the chosen lanes side by side, and returns how many. It may write a whole vector.
KEEL_INLINE int pack(Int x, IntMask chosen, std::int32_t* values) {
  store(hn::Compress(x.raw, chosen.raw), values);
  return static_cast<int>(hn::CountTrue(IntTag(), chosen.raw));
}
KEEL_INLINE void pack(Float x, IntMask chosen, float* values) {
  store(Float(hn::Compress(x.raw, for_floats(chosen).raw)), values);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
