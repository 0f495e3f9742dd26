// Four floats at a time, within one test of one pair. That is the width which every processor has,
// so this uses the compiler's own target, and must not share a source file with core/targets.h.
#pragma once

#include <hwy/highway.h>

#include "geometry/collision/vectors.h"

namespace keel {

class Four {
  using Tag = hwy::HWY_NAMESPACE::CappedTag<float, 4>;
  using Raw = hwy::HWY_NAMESPACE::Vec<Tag>;
  /// One vector holds all four, unless the processor has no vectors.
  static constexpr int width = static_cast<int>(hwy::HWY_NAMESPACE::MaxLanes(Tag()));

  template <class Make>
  KEEL_INLINE static Four each(Make make) {
    Four result;
    for (int i = 0; i < 4 / width; ++i) result.raw_[i] = make(i);
    return result;
  }

  Raw raw_[4 / width];

 public:
  Four() = default;
  KEEL_INLINE explicit Four(float value) {
    for (Raw& raw : raw_) raw = Set(Tag(), value);
  }
  KEEL_INLINE Four(float a, float b, float c, float d) {
    const float values[4] = {a, b, c, d};
    for (int i = 0; i < 4 / width; ++i) raw_[i] = Dup128VecFromValues(Tag(), values[i], b, c, d);
  }
  KEEL_INLINE static Four load(const float* values) {
    return each([&](int i) { return LoadU(Tag(), values + i); });
  }
  KEEL_INLINE void store(float* values) const {
    for (int i = 0; i < 4 / width; ++i) StoreU(raw_[i], Tag(), values + i);
  }

  KEEL_INLINE friend Four operator+(Four a, Four b) {
    return each([&](int i) { return Add(a.raw_[i], b.raw_[i]); });
  }
  KEEL_INLINE friend Four operator-(Four a, Four b) {
    return each([&](int i) { return Sub(a.raw_[i], b.raw_[i]); });
  }
  KEEL_INLINE friend Four operator*(Four a, Four b) {
    return each([&](int i) { return Mul(a.raw_[i], b.raw_[i]); });
  }
  /// Processors differ on signed zeros here, so the results are only for comparing.
  KEEL_INLINE friend Four min(Four a, Four b) {
    return each([&](int i) { return Min(a.raw_[i], b.raw_[i]); });
  }
  KEEL_INLINE friend Four max(Four a, Four b) {
    return each([&](int i) { return Max(a.raw_[i], b.raw_[i]); });
  }
  /// The greatest of the four, in each place.
  KEEL_INLINE Four greatest() const {
    Raw top = raw_[0];
    for (int i = 1; i < 4 / width; ++i) top = Max(top, raw_[i]);
    return each([&](int) { return MaxOfLanes(Tag(), top); });
  }
  /// Bit i is set where a[i] ≤ b[i].
  KEEL_INLINE friend unsigned at_most(Four a, Four b) {
    unsigned bits = 0;
    for (int i = 0; i < 4 / width; ++i) {
      bits |= static_cast<unsigned>(BitsFromMask(Tag(), Le(a.raw_[i], b.raw_[i]))) << i;
    }
    return bits;
  }
};

/// Tests a moving box against four fixed ones, as the overlap of three spans of time.
class Slabs {
 public:
  KEEL_INLINE Slabs(const Aabb& box, const Vec3& travel) {
    for (int axis = 0; axis < 3; ++axis) {
      // Standing still along an axis counts as creeping, which keeps 0 × ∞ out. The far side is
      // then pushed out, so that a box that only touches it is met.
      const bool still = std::abs(travel[axis]) < 1e-20f;
      const bool back = !still && travel[axis] < 0;
      const float slack =
          rounding * (std::abs(box.low[axis]) + std::abs(box.high[axis]) + std::abs(travel[axis])) +
          1e-12f;
      const float low = box.low[axis] - slack, high = box.high[axis] + slack;
      back_[axis] = back;
      rate_[axis] = Four(still ? 1e20f : 1 / travel[axis]);
      front_[axis] = Four(back ? low : high);
      rear_[axis] = Four(back ? high : low);
    }
  }

  /// Sets a bit for each box that is met by `limit`, and gives the fractions at which they are.
  KEEL_INLINE unsigned meet(const Four (&low)[3], const Four (&high)[3], float limit,
                            float (&entries)[4]) const {
    Four entry(0), exit(limit);
    for (int axis = 0; axis < 3; ++axis) {
      const Four first = back_[axis] ? high[axis] : low[axis];
      const Four last = back_[axis] ? low[axis] : high[axis];
      entry = max(entry, (first - front_[axis]) * rate_[axis]);
      exit = min(exit, (last - rear_[axis]) * rate_[axis]);
    }
    entry.store(entries);
    return at_most(entry, exit);
  }

 private:
  Four rate_[3], front_[3], rear_[3];
  bool back_[3];
};

}  // namespace keel
