// Eight doubles, in as many vectors as that takes. Being eight on every target, they can be summed
// across in one order everywhere.
#if defined(KEEL_FLIGHT_EIGHT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_FLIGHT_EIGHT_INL_H
#undef KEEL_FLIGHT_EIGHT_INL_H
#else
#define KEEL_FLIGHT_EIGHT_INL_H
#endif

#include "core/targets.h"
// Highway's headers follow the choice of targets.
#include <hwy/highway.h>

#include "flight/allocation/columns.h"

HWY_BEFORE_NAMESPACE();
namespace keel::flight::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using DoubleTag = hn::CappedTag<double, 8>;
using Doubles = hn::Vec<DoubleTag>;
inline constexpr int width = static_cast<int>(hn::MaxLanes(DoubleTag()));
inline constexpr int pieces = 8 / width;

struct Eight {
  Doubles piece[pieces];

  Eight() = default;
  KEEL_INLINE Eight(double value) {
    for (Doubles& each : piece) each = hn::Set(DoubleTag(), value);
  }
  KEEL_INLINE Eight(const Block::Field& field) {
    for (int i = 0; i < pieces; ++i) piece[i] = hn::Load(DoubleTag(), &field[i * width]);
  }
  KEEL_INLINE void store(Block::Field& field) const {
    for (int i = 0; i < pieces; ++i) hn::Store(piece[i], DoubleTag(), &field[i * width]);
  }
};

KEEL_INLINE Eight operator+(Eight a, const Eight& b) {
  for (int i = 0; i < pieces; ++i) a.piece[i] = hn::Add(a.piece[i], b.piece[i]);
  return a;
}
KEEL_INLINE Eight operator-(Eight a, const Eight& b) {
  for (int i = 0; i < pieces; ++i) a.piece[i] = hn::Sub(a.piece[i], b.piece[i]);
  return a;
}
KEEL_INLINE Eight operator*(Eight a, const Eight& b) {
  for (int i = 0; i < pieces; ++i) a.piece[i] = hn::Mul(a.piece[i], b.piece[i]);
  return a;
}
KEEL_INLINE Eight operator/(Eight a, const Eight& b) {
  for (int i = 0; i < pieces; ++i) a.piece[i] = hn::Div(a.piece[i], b.piece[i]);
  return a;
}
KEEL_INLINE Eight abs(Eight a) {
  for (Doubles& each : a.piece) each = hn::Abs(each);
  return a;
}
/// a < b ? yes : no.
KEEL_INLINE Eight if_below(const Eight& a, const Eight& b, Eight yes, const Eight& no) {
  for (int i = 0; i < pieces; ++i)
    yes.piece[i] = hn::IfThenElse(hn::Lt(a.piece[i], b.piece[i]), yes.piece[i], no.piece[i]);
  return yes;
}
KEEL_INLINE Eight min(const Eight& a, const Eight& b) { return if_below(a, b, a, b); }
KEEL_INLINE Eight clamp(const Eight& x, const Eight& low, const Eight& high) {
  return if_below(x, low, low, min(x, high));
}
/// a == b ? yes : 0.
KEEL_INLINE Eight where_equal(const Eight& a, const Eight& b, Eight yes) {
  for (int i = 0; i < pieces; ++i)
    yes.piece[i] = hn::IfThenElseZero(hn::Eq(a.piece[i], b.piece[i]), yes.piece[i]);
  return yes;
}
/// Bit i is for the ith of the eight.
KEEL_INLINE unsigned equal_bits(const Eight& a, const Eight& b) {
  std::uint64_t bits = 0;
  for (int i = 0; i < pieces; ++i)
    bits |= hn::BitsFromMask(DoubleTag(), hn::Eq(a.piece[i], b.piece[i])) << i * width;
  return static_cast<unsigned>(bits);
}

/// Joins the upper half to the lower, and so on down to one number.
template <class Tag, class Join>
KEEL_INLINE double fold(Tag, hn::Vec<Tag> v, [[maybe_unused]] const Join& join) {
  if constexpr (hn::MaxLanes(Tag()) == 1) {
    return hn::GetLane(v);
  } else {
#if HWY_TARGET != HWY_SCALAR
    const hn::Half<Tag> half;
    return fold(half, join(hn::LowerHalf(half, v), hn::UpperHalf(half, v)), join);
#endif
  }
}
template <class Join>
KEEL_INLINE double fold(Eight a, const Join& join) {
  for (int half = pieces / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) a.piece[i] = join(a.piece[i], a.piece[i + half]);
  }
  return fold(DoubleTag(), a.piece[0], join);
}
KEEL_INLINE double sum(const Eight& a) {
  return fold(a, [](auto x, auto y) HWY_ATTR { return hn::Add(x, y); });
}
/// Of numbers above zero, on which every processor's minimum agrees.
KEEL_INLINE double least(const Eight& a) {
  return fold(a, [](auto x, auto y) HWY_ATTR { return hn::Min(x, y); });
}

/// The product of `prices` with each column's wrench.
KEEL_INLINE Eight worth_of(const Block& block, const Wrench& prices) {
  const auto part = [&](int i) HWY_ATTR { return Eight(block.wrench[i]) * prices[i]; };
  return (part(0) + part(1)) + (part(2) + part(3)) + (part(4) + part(5));
}

/// Adds up columns' wrenches, each times its throttle.
class Tally {
 public:
  KEEL_INLINE Tally() : parts_{0.0, 0.0, 0.0, 0.0, 0.0, 0.0} {}

  KEEL_INLINE void add(const Block& block, const Eight& throttle) {
    for (int i = 0; i < 6; ++i) parts_[i] = parts_[i] + Eight(block.wrench[i]) * throttle;
  }
  KEEL_INLINE Wrench total() const {
    Wrench result;
    for (int i = 0; i < 6; ++i) result[i] = sum(parts_[i]);
    return result;
  }

 private:
  Eight parts_[6];
};

}  // namespace keel::flight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
