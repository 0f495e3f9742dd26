// Sweeps a box through a complete tree of boxes, in which child c of node n is node `Ways` × n + c
// of the level below, or in level 0 that item.
//
// Going depth first would make each node wait for the last one's answer, and guess wrongly at a
// branch or two. This opens all the nodes that it has met in a level at once, and takes the nearer
// ones first only when there are too many.
#if defined(KEEL_CORE_SWEEP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_CORE_SWEEP_INL_H
#undef KEEL_CORE_SWEEP_INL_H
#else
#define KEEL_CORE_SWEEP_INL_H
#endif

#include <bit>
#include <cmath>
#include <span>

#include "core/lanes-inl.h"
#include "core/scalar_math.h"
#include "core/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// Tests a moving box against a node's children, as the overlap of three spans of time. It gives
/// the same bits on every target. Rounding is allowed for in proportion to the distance travelled,
/// so the children's boxes must allow for that of their own numbers.
template <std::uint32_t Ways>
class Slabs {
 public:
  Slabs() = default;
  KEEL_INLINE Slabs(const Vec3& half, const Vec3& travel) {
    constexpr float slack = 2e-6f;
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
      // Standing still along an axis counts as creeping, which keeps 0 × ∞ out.
      const float rate = 1 / std::copysign(std::abs(travel[axis]) + 1e-18f, travel[axis]);
      const std::uint32_t back = std::signbit(travel[axis]);
      first_[axis] = (3 * back + axis) * Ways;
      last_[axis] = (3 - 3 * back + axis) * Ways;
      lead_[axis] = std::copysign(half[axis] * (1 + slack), travel[axis]);
      early_[axis] = rate * (1 - slack);
      late_[axis] = rate * (1 + slack);
    }
  }

  /// From the box's centre to the corner that leads.
  KEEL_INLINE Vec3 lead() const { return {lead_[0], lead_[1], lead_[2]}; }

  /// Sets a bit for each child that is met by the fraction `limit`, and gives when each is. The
  /// sides are the low ones and then the high ones, by axis and child. `front` and `rear` are where
  /// the leading corner and its opposite start.
  template <class Side>
  KEEL_INLINE unsigned meet(const Side (&by_child)[2][3][Ways], const Vec3& front, const Vec3& rear,
                            float limit, float* entries) const {
    const Tag tag;
    const auto* sides = reinterpret_cast<const Side*>(&by_child);
    unsigned met = 0;
    HWY_UNROLL(2)
    for (std::uint32_t c = 0; c < Ways; c += width) {
      auto enter = hn::Zero(tag), leave = hn::Set(tag, limit);
      HWY_UNROLL(3)
      for (int axis = 0; axis < 3; ++axis) {
        const auto first = load(sides + first_[axis] + c) - hn::Set(tag, front[axis]);
        const auto last = load(sides + last_[axis] + c) - hn::Set(tag, rear[axis]);
        enter = hn::Max(first * hn::Set(tag, early_[axis]), enter);
        leave = hn::Min(last * hn::Set(tag, late_[axis]), leave);
      }
      hn::StoreU(enter, tag, entries + c);
      met |= static_cast<unsigned>(hn::BitsFromMask(tag, hn::Le(enter, leave))) << c;
    }
    return met;
  }

 private:
  using Tag = hn::CappedTag<float, Ways>;
  static constexpr auto width = static_cast<std::uint32_t>(hn::MaxLanes(Tag()));

  KEEL_INLINE static hn::Vec<Tag> load(const float* sides) { return hn::LoadU(Tag(), sides); }
  KEEL_INLINE static hn::Vec<Tag> load(const std::int16_t* sides) {
    return hn::ConvertTo(Tag(), hn::PromoteTo(hn::RebindToSigned<Tag>(),
                                              hn::LoadU(hn::Rebind<std::int16_t, Tag>(), sides)));
  }

  float lead_[3], early_[3], late_[3];
  std::uint32_t first_[3], last_[3];  ///< Where the sides are that the box meets first and last.
};

/// The children of the nodes that are open in one level. Each has a bit, and so 64 fit.
template <std::uint32_t Ways>
struct Front {
  static constexpr std::uint32_t max_nodes = 64 / Ways;

  alignas(64) float entries[64];
  std::uint32_t nodes[max_nodes];
  std::uint64_t waiting;

  KEEL_INLINE std::uint32_t index(unsigned bit) const {
    return nodes[bit / Ways] * Ways + bit % Ways;
  }

  /// Takes the nearest child that is waiting, unless it is beyond the limit.
  KEEL_INLINE bool take_nearest(float limit, unsigned& bit) {
    if (waiting == 0) return false;
    // Fractions that are not negative sort as their bits do.
    std::uint64_t nearest = ~std::uint64_t{0};
    for (std::uint64_t rest = waiting; rest != 0; rest &= rest - 1) {
      const auto next = static_cast<unsigned>(std::countr_zero(rest));
      const std::uint64_t entry = std::bit_cast<std::uint32_t>(entries[next]) << 1;
      nearest = math::min(nearest, entry << 6 | next);
    }
    bit = nearest & 63;
    waiting ^= std::uint64_t{1} << bit;
    return entries[bit] <= limit;
  }

  /// Those in the nearer half of the span that is waiting, or none if it all is beyond the limit.
  KEEL_INLINE std::uint64_t nearer_half(float limit) const {
    const auto each_vector = [&](const auto& use) HWY_ATTR {
      for (int i = 0; i < 64; i += lanes) {
        const auto own = static_cast<unsigned>(waiting >> i) & ((1u << lanes) - 1);
        use(i, mask_of(own), load(entries + i));
      }
    };
    Float least = 1e30f, most = 0.0f;
    each_vector([&](int, Mask waits, Float entry) HWY_ATTR {
      least = min(least, select(waits, entry, 1e30f));
      most = max(most, where(waits, entry));
    });
    const float nearest = hn::ReduceMin(FloatTag(), least.raw);
    if (nearest > limit) return 0;
    const Float middle = (nearest + hn::ReduceMax(FloatTag(), most.raw)) / 2;
    std::uint64_t further = 0;
    each_vector([&](int i, Mask, Float entry)
                    HWY_ATTR { further |= std::uint64_t{bits(entry > middle)} << i; });
    return waiting & ~further;
  }
};

/// One box's way through a tree. `open(level, node, entries)` is as Slabs::meet.
template <std::uint32_t Ways>
class Descent {
 public:
  /// From the first `count` nodes of the level `top`, which fit in one Front.
  KEEL_INLINE void start(std::uint32_t top, std::uint32_t count) {
    level_ = top + 1;
    fronts_[level_].nodes[0] = 0;
    chosen_ = (std::uint64_t{1} << count) - 1;
    unfinished_ = 0;
  }

  /// Goes down a level, if there is one to go to.
  template <class Open>
  KEEL_INLINE void step(float limit, const Open& open) {
    if (chosen_ == 0) return;
    const std::uint32_t level = --level_;
    Front<Ways>&above = fronts_[level + 1], &front = fronts_[level];
    std::uint64_t met = 0, chosen = chosen_;
    for (std::uint32_t i = 0; chosen != 0; chosen &= chosen - 1, ++i) {
      const std::uint32_t node = front.nodes[i] = above.index(std::countr_zero(chosen));
      met |= std::uint64_t{open(level, node, front.entries + i * Ways)} << i * Ways;
    }
    front.waiting = met;
    chosen_ = level > 0 ? met : 0;
    if (is_crowd(chosen_)) choose(limit);
  }

  /// Goes the rest of the way. `visit(item)` returns the fraction that is still of interest. That
  /// only cuts the visits short: unless `open` heeds it, it does not change their order.
  template <class Open, class Visit>
  KEEL_INLINE void finish(float& limit, const Open& open, const Visit& visit) {
    while (true) {
      while (chosen_ != 0) step(limit, open);
      if (level_ == 0) {
        Front<Ways>& items = fronts_[0];
        for (unsigned bit = 0; items.take_nearest(limit, bit);) limit = visit(items.index(bit));
      }
      if (unfinished_ == 0) return;
      level_ = std::countr_zero(unfinished_);
      choose(limit);
    }
  }

 private:
  static constexpr std::uint32_t max_levels = 8;

  KEEL_INLINE static bool is_crowd(std::uint64_t nodes) {
    return static_cast<std::uint32_t>(std::popcount(nodes)) > Front<Ways>::max_nodes;
  }

  /// Picks the nodes to open next, from a level that has met too many.
  void choose(float limit) {
    Front<Ways>& front = fronts_[level_];
    chosen_ = front.nearer_half(limit);
    while (is_crowd(chosen_)) chosen_ &= chosen_ - 1;
    front.waiting ^= chosen_;
    unfinished_ &= ~(1u << level_);
    unfinished_ |= std::uint32_t{chosen_ != 0 && front.waiting != 0} << level_;
  }

  std::uint64_t chosen_;
  std::uint32_t level_;
  std::uint32_t unfinished_;  ///< One bit for each level that has nodes waiting.
  Front<Ways> fronts_[max_levels + 1];
};

/// Takes a few sweeps, each with a `limit`, through a tree. They go down by turns, and so hide each
/// other's waits for memory and arithmetic. `open` and `visit` take a sweep's index first.
template <std::uint32_t Ways, class Sweep, class Open, class Visit>
KEEL_INLINE void sweep_tree(std::uint32_t top, std::uint32_t count, std::span<Sweep> sweeps,
                            const Open& open, const Visit& visit) {
  Descent<Ways> descents[max_sweeps];
  const auto opener = [&](std::size_t i) HWY_ATTR {
    return [&open, i](std::uint32_t level, std::uint32_t node, float* entries)
               HWY_ATTR { return open(i, level, node, entries); };
  };
  for (std::size_t i = 0; i < sweeps.size(); ++i) descents[i].start(top, count);
  for (std::uint32_t level = 0; level <= top; ++level) {
    for (std::size_t i = 0; i < sweeps.size(); ++i) descents[i].step(sweeps[i].limit, opener(i));
  }
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    descents[i].finish(sweeps[i].limit, opener(i),
                       [&](std::uint32_t item) HWY_ATTR { return visit(i, item); });
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
