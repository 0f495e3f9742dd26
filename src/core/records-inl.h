// Moves records of floats between memory, where each is whole, and lanes, where each has one lane.
// Four floats move at a time and are transposed, which is several times faster than a gather.
#if defined(KEEL_CORE_RECORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_CORE_RECORDS_INL_H
#undef KEEL_CORE_RECORDS_INL_H
#else
#define KEEL_CORE_RECORDS_INL_H
#endif

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// The indices that one pass of a kernel works on. Spare lanes repeat the first, so that they hold
/// sound numbers and write what that lane writes.
struct Batch {
  std::uint32_t index[lanes];
  int count;

  Batch(const std::uint32_t* indices, std::size_t available)
      : count(available < lanes ? static_cast<int>(available) : lanes) {
    for (int lane = 0; lane < lanes; ++lane) index[lane] = indices[lane < count ? lane : 0];
  }
  std::uint32_t operator[](int lane) const { return index[lane]; }
  /// The lane itself, or the one that a spare lane repeats.
  int lane(int any) const { return any < count ? any : 0; }
};

namespace detail {

#if HWY_TARGET != HWY_SCALAR
/// Block b of the result is four floats of lane `first` + 4b.
template <class Tag, class Address>
KEEL_INLINE hn::Vec<Tag> load_blocks(Tag tag, const Address& address, int first, int offset) {
  if constexpr (hn::MaxLanes(tag) == 4) {
    return hn::LoadU(tag, reinterpret_cast<const float*>(address(first)) + offset);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, address, first + int{hn::MaxLanes(half)}, offset),
                       load_blocks(half, address, first, offset));
  }
}

template <class Tag, class Address>
KEEL_INLINE void store_blocks(Tag tag, hn::Vec<Tag> v, const Address& address, int first,
                              int offset) {
  if constexpr (hn::MaxLanes(tag) == 4) {
    hn::StoreU(v, tag, reinterpret_cast<float*>(address(first)) + offset);
  } else {
    const hn::Half<Tag> half;
    store_blocks(half, hn::LowerHalf(half, v), address, first, offset);
    store_blocks(half, hn::UpperHalf(half, v), address, first + int{hn::MaxLanes(half)}, offset);
  }
}

/// Transposes each 4 × 4 block.
KEEL_INLINE void transpose(Float a, Float b, Float c, Float d, Float* out) {
  const FloatTag tag;
  const auto low_ac = hn::InterleaveLower(tag, a.raw, c.raw);
  const auto low_bd = hn::InterleaveLower(tag, b.raw, d.raw);
  const auto high_ac = hn::InterleaveUpper(tag, a.raw, c.raw);
  const auto high_bd = hn::InterleaveUpper(tag, b.raw, d.raw);
  out[0] = hn::InterleaveLower(tag, low_ac, low_bd);
  out[1] = hn::InterleaveUpper(tag, low_ac, low_bd);
  out[2] = hn::InterleaveLower(tag, high_ac, high_bd);
  out[3] = hn::InterleaveUpper(tag, high_ac, high_bd);
}
#endif

template <class Wide>
inline constexpr int fields_of = sizeof(Wide) / sizeof(Float);

}  // namespace detail

/// Reads a record of four or more floats from `address(lane)` into the same layout in Floats.
template <class Wide, class Address>
KEEL_INLINE Wide gather(const Address& address) {
  constexpr int count = detail::fields_of<Wide>;
  static_assert(count >= 4);
  Wide wide;
#if HWY_TARGET == HWY_SCALAR
  std::memcpy(static_cast<void*>(&wide), address(0), sizeof wide);
#else
  Float* const fields = reinterpret_cast<Float*>(&wide);
  HWY_UNROLL(16)
  for (int next = 0; next < count; next += 4) {
    const int at = next + 4 <= count ? next : count - 4;  // The last four may overlap.
    detail::transpose(detail::load_blocks(FloatTag(), address, 0, at),
                      detail::load_blocks(FloatTag(), address, 1, at),
                      detail::load_blocks(FloatTag(), address, 2, at),
                      detail::load_blocks(FloatTag(), address, 3, at), fields + at);
  }
#endif
  return wide;
}

template <class Wide, class Address>
KEEL_INLINE void scatter(const Wide& wide, const Address& address) {
  constexpr int count = detail::fields_of<Wide>;
  static_assert(count >= 4);
#if HWY_TARGET == HWY_SCALAR
  std::memcpy(static_cast<void*>(address(0)), &wide, sizeof wide);
#else
  const Float* const fields = reinterpret_cast<const Float*>(&wide);
  HWY_UNROLL(16)
  for (int next = 0; next < count; next += 4) {
    const int at = next + 4 <= count ? next : count - 4;
    Float rows[4];
    detail::transpose(fields[at], fields[at + 1], fields[at + 2], fields[at + 3], rows);
    HWY_UNROLL(4)
    for (int row = 0; row < 4; ++row) {
      detail::store_blocks(FloatTag(), rows[row].raw, address, row, at);
    }
  }
#endif
}

/// The same for the records of a batch in an array, where one template gives both layouts.
template <template <class> class Record>
KEEL_INLINE Record<Float> gather(const Record<float>* records, const Batch& batch) {
  return gather<Record<Float>>([&](int lane) { return records + batch[lane]; });
}

template <template <class> class Record>
KEEL_INLINE void scatter(const Record<Float>& wide, Record<float>* records, const Batch& batch) {
  scatter(wide, [&](int lane) { return records + batch[lane]; });
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
