// Floats as wide as the processor. A kernel gives each lane its own body, point or contact, and
// never sums across lanes, so that the width cannot change a result. Only operations that round
// alike on every target are here: no fused multiply-add, no estimates, no hardware min or max.
#if defined(KEEL_CORE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_CORE_LANES_INL_H
#undef KEEL_CORE_LANES_INL_H
#else
#define KEEL_CORE_LANES_INL_H
#endif

#include "core/targets.h"
// Highway's headers follow the choice of targets.
#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "keel/math.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(FloatTag()));

struct Float {
  hn::Vec<FloatTag> raw;

  Float() = default;
  Float(float value) : raw(hn::Set(FloatTag(), value)) {}
  Float(hn::Vec<FloatTag> vector) : raw(vector) {}
};

struct Mask {
  hn::Mask<FloatTag> raw;
};

KEEL_INLINE Float operator+(Float a, Float b) { return hn::Add(a.raw, b.raw); }
KEEL_INLINE Float operator-(Float a, Float b) { return hn::Sub(a.raw, b.raw); }
KEEL_INLINE Float operator*(Float a, Float b) { return hn::Mul(a.raw, b.raw); }
KEEL_INLINE Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
KEEL_INLINE Float operator-(Float a) { return hn::Neg(a.raw); }
KEEL_INLINE Float& operator+=(Float& a, Float b) { return a = a + b; }
KEEL_INLINE Float& operator-=(Float& a, Float b) { return a = a - b; }
KEEL_INLINE Float& operator*=(Float& a, Float b) { return a = a * b; }
KEEL_INLINE Mask operator<(Float a, Float b) { return {hn::Lt(a.raw, b.raw)}; }
KEEL_INLINE Mask operator>(Float a, Float b) { return {hn::Gt(a.raw, b.raw)}; }
KEEL_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
KEEL_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
KEEL_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
KEEL_INLINE Mask operator~(Mask a) { return {hn::Not(a.raw)}; }

/// For skipping work whose result would be thrown away in every lane, and for nothing else.
KEEL_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask.raw); }
KEEL_INLINE bool all(Mask mask) { return hn::AllTrue(FloatTag(), mask.raw); }
/// Bit i is lane i.
KEEL_INLINE unsigned bits(Mask mask) {
  return static_cast<unsigned>(hn::BitsFromMask(FloatTag(), mask.raw));
}

KEEL_INLINE Mask mask_of(unsigned lane_bits) {
  const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(lane_bits),
                                 static_cast<std::uint8_t>(lane_bits >> 8)};
  return {hn::LoadMaskBits(FloatTag(), bytes)};
}

KEEL_INLINE Float select(Mask mask, Float yes, Float no) {
  return hn::IfThenElse(mask.raw, yes.raw, no.raw);
}
/// Zero where the mask is clear.
KEEL_INLINE Float where(Mask mask, Float yes) { return hn::IfThenElseZero(mask.raw, yes.raw); }
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
// x86's instructions are exactly the compare-and-select below, signed zeros and NaNs included.
KEEL_INLINE Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
KEEL_INLINE Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
#else
KEEL_INLINE Float min(Float a, Float b) { return select(a < b, a, b); }
KEEL_INLINE Float max(Float a, Float b) { return select(a > b, a, b); }
#endif
KEEL_INLINE Float clamp(Float x, Float low, Float high) { return min(max(x, low), high); }
KEEL_INLINE Float abs(Float x) { return hn::Abs(x.raw); }
KEEL_INLINE Float floor(Float x) { return hn::Floor(x.raw); }
KEEL_INLINE Float square_root(Float x) { return hn::Sqrt(x.raw); }
KEEL_INLINE Float copy_sign(Float size, Float sign) { return hn::CopySign(size.raw, sign.raw); }

template <class T>
concept Number = std::same_as<T, Float>;

#include "keel/detail/algebra.inc"

using Float3 = Vector3<Float>;
using Float6 = Vector6<Float>;

KEEL_INLINE Float3 splat(const Vec3& v) { return {v.x, v.y, v.z}; }
KEEL_INLINE Float6 splat(const Vec6& v) { return {splat(v.linear), splat(v.angular)}; }
KEEL_INLINE Symmetric3<Float> splat(const Sym3& s) { return {s.xx, s.yy, s.zz, s.xy, s.xz, s.yz}; }

KEEL_INLINE Float3 select(Mask mask, const Float3& yes, const Float3& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
KEEL_INLINE Float6 select(Mask mask, const Float6& yes, const Float6& no) {
  return {select(mask, yes.linear, no.linear), select(mask, yes.angular, no.angular)};
}
KEEL_INLINE Quaternion<Float> select(Mask mask, const Quaternion<Float>& yes,
                                     const Quaternion<Float>& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z),
          select(mask, yes.w, no.w)};
}

struct SineCosine {
  Float sine, cosine;
};

/// Of an angle in whole turns.
KEEL_INLINE SineCosine sine_cosine(Float turns) {
  const Float halves = floor(turns * 2.0f + 0.5f);
  const Float x = (turns - halves * 0.5f) * static_cast<float>(2 * pi), xx = x * x;
  Float sine = 1.0f, cosine = 1.0f;
  for (int n = 12; n > 0; n -= 2) {  // Taylor's series, for |x| ≤ π/2.
    sine = 1.0f - sine * (xx * (1.0f / static_cast<float>(n * (n + 1))));
    cosine = 1.0f - cosine * (xx * (1.0f / static_cast<float>(n * (n - 1))));
  }
  const Float sign = 1.0f - (halves - floor(halves * 0.5f) * 2.0f) * 2.0f;
  return {sine * x * sign, cosine * sign};
}

/// Of any angle.
KEEL_INLINE Quaternion<Float> rotation_by(const Float3& rotation_vector) {
  const Float angle = max(length(rotation_vector), 1e-12f);
  const auto [sine, cosine] = sine_cosine(angle * static_cast<float>(1 / (4 * pi)));
  const Float3 axis = rotation_vector * (sine / angle);
  return {axis.x, axis.y, axis.z, cosine};
}

/// The lanes of a Float, one by one.
struct alignas(Float) PerLane {
  float values[lanes];

  PerLane() = default;
  explicit PerLane(Float x) { hn::Store(x.raw, FloatTag(), values); }
  float& operator[](int lane) { return values[lane]; }
  float operator[](int lane) const { return values[lane]; }
  Float joined() const { return hn::Load(FloatTag(), values); }
};

struct PerLane3 {
  PerLane x, y, z;

  PerLane3() = default;
  explicit PerLane3(const Float3& v) : x(v.x), y(v.y), z(v.z) {}
  Vec3 operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
  void set(int lane, const Vec3& v) {
    x[lane] = v.x;
    y[lane] = v.y;
    z[lane] = v.z;
  }
  Float3 joined() const { return {x.joined(), y.joined(), z.joined()}; }
};

KEEL_INLINE Float load(const float* values) { return hn::LoadU(FloatTag(), values); }
KEEL_INLINE void store(Float x, float* values) { hn::StoreU(x.raw, FloatTag(), values); }

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
