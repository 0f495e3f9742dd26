// Fits the tree's nodes and finds the pairs among them, eight children at a time.
#include <bit>
#include <cmath>

#include "core/scalar_math.h"
#include "core/slots.h"
#include "core/targets.h"
#include "dynamics/proxy_tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/proxy_search.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

using Node = ProxyTree::Node;
constexpr std::uint32_t ways = ProxyTree::ways;
using Tag = hn::CappedTag<float, ways>;
constexpr auto width = static_cast<std::uint32_t>(hn::MaxLanes(Tag()));

// Boxes grow by this share of their numbers, which covers every rounding on the way down the tree.
constexpr float slack = 2e-6f;
constexpr float far = 1e30f;

/// The nodes still to visit. Eight levels hold every body that a world can.
struct Stack {
  struct Entry {
    std::uint32_t level, index;
  };
  Entry entries[8 * ways + 1];
  int size = 0;
};

KEEL_INLINE void fit_node(Node& node, Proxy& bounds, const Proxy* const* children) {
  int count = 0;
  Vec3 travel;
  for (std::uint32_t c = ways; c-- > 0;) {
    if (children[c] == nullptr) continue;
    node.origin = children[c]->center;
    travel += children[c]->travel;
    ++count;
  }
  node.travel = travel * (1 / static_cast<float>(HWY_MAX(count, 1)));

  alignas(32) float place[3][ways], half[3][ways], drift[3][ways];
  for (std::uint32_t c = 0; c < ways; ++c) {
    const Proxy child =
        children[c] != nullptr ? *children[c] : Proxy{node.origin, {-far, -far, -far}, {}};
    for (int axis = 0; axis < 3; ++axis) {
      place[axis][c] = static_cast<float>(child.center[axis] - node.origin[axis]);
      half[axis][c] = child.half[axis];
      drift[axis][c] = child.travel[axis] - node.travel[axis];
    }
  }
  const Tag tag;
  HWY_UNROLL(3)
  for (int axis = 0; axis < 3; ++axis) {
    auto least = hn::Set(tag, far), most = hn::Set(tag, -far);
    for (std::uint32_t c = 0; c < ways; c += width) {
      const auto start = hn::Load(tag, place[axis] + c), moved = hn::Load(tag, drift[axis] + c);
      const auto end = start + moved, size = hn::Load(tag, half[axis] + c);
      const auto reach = size + (hn::Abs(start) + hn::Abs(moved) + size) * hn::Set(tag, slack);
      const auto low = hn::Min(start, end) - reach, high = hn::Max(start, end) + reach;
      hn::Store(low, tag, node.sides[0][axis] + c);
      hn::Store(high, tag, node.sides[1][axis] + c);
      least = hn::Min(least, low);
      most = hn::Max(most, high);
    }
    const float low = hn::ReduceMin(tag, least), high = hn::ReduceMax(tag, most);
    bounds.center[axis] = node.origin[axis] + (double{low} + high) / 2;
    bounds.half[axis] = (high - low) / 2;
  }
  bounds.travel = node.travel;
}

/// One bit for each child that the proxy may meet.
KEEL_INLINE unsigned children_met(const Node& node, const Proxy& proxy) {
  const Tag tag;
  const Vec3 place = to_float(proxy.center - node.origin), drift = proxy.travel - node.travel;
  unsigned met = 0;
  for (std::uint32_t c = 0; c < ways; c += width) {
    auto gap = hn::Set(tag, -far);
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
      const float middle = place[axis] + drift[axis] / 2;
      const float size = proxy.half[axis] + std::abs(drift[axis]) / 2;
      const auto at = hn::Set(tag, middle),
                 reach = hn::Set(tag, size + (size + std::abs(middle)) * slack);
      const auto apart = hn::Max(hn::Load(tag, node.sides[0][axis] + c) - at,
                                 at - hn::Load(tag, node.sides[1][axis] + c));
      gap = hn::Max(gap, apart - reach);
    }
    met |= static_cast<unsigned>(hn::BitsFromMask(tag, hn::Le(gap, hn::Zero(tag)))) << c;
  }
  return met;
}

// Bit 8j + i stands for child i of one node and child j of another.
constexpr std::uint64_t diagonal = 0x8040'2010'0804'0201, below = 0x7f3f'1f0f'0703'0100;

/// Visits those of the `wanted` pairs of children that may meet.
template <class Visit>
KEEL_INLINE void for_each_meeting(const Node& a, const Node& b, std::uint64_t wanted,
                                  const Visit& visit) {
  const Tag tag;
  const Vec3 start = to_float(b.origin - a.origin), end = start + (b.travel - a.travel);
  std::uint64_t met = 0;
  for (std::uint32_t i = 0; i < ways; i += width) {
    hn::Vec<Tag> low[3], high[3];  // a's children, as b sees them through the step.
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
      const auto from = hn::Set(tag, start[axis]), to = hn::Set(tag, end[axis]);
      const auto rounding = (hn::Abs(from) + hn::Abs(to)) * hn::Set(tag, slack);
      low[axis] = hn::Load(tag, a.sides[0][axis] + i) - (hn::Max(from, to) + rounding);
      high[axis] = hn::Load(tag, a.sides[1][axis] + i) - (hn::Min(from, to) - rounding);
    }
    HWY_UNROLL(8)
    for (std::uint32_t j = 0; j < ways; ++j) {
      const auto along = [&](int axis) HWY_ATTR {
        return hn::And(hn::Le(low[axis], hn::Set(tag, b.sides[1][axis][j])),
                       hn::Le(hn::Set(tag, b.sides[0][axis][j]), high[axis]));
      };
      met |= hn::BitsFromMask(tag, hn::And(along(0), hn::And(along(1), along(2))))
             << (ways * j + i);
    }
  }
  for (met &= wanted; met != 0; met &= met - 1) {
    const auto bit = static_cast<std::uint32_t>(std::countr_zero(met));
    visit(bit % ways, bit / ways);
  }
}

/// What makes two bodies a pair. Unlike the tree, it is the same on every run.
KEEL_INLINE bool meet(const Proxy& a, const Proxy& b) {
  const Vec3 start = to_float(b.center - a.center), end = start + (b.travel - a.travel);
  const Vec3 gap = math::max(math::min(start, end), -math::max(start, end)) - (a.half + b.half);
  return math::max(gap.x, math::max(gap.y, gap.z)) <= 0;
}

}  // namespace

void fit_nodes(ProxyTree::Level& level, std::size_t begin, std::size_t end,
               std::span<const Proxy> children, const std::uint32_t* items) {
  for (std::size_t n = begin; n < end; ++n) {
    const Proxy* own[ways];
    for (std::uint32_t c = 0; c < ways; ++c) {
      const std::size_t child = items != nullptr ? items[n * ways + c] : n * ways + c;
      own[c] = child < children.size() && children[child].half.x >= 0 ? &children[child] : nullptr;
    }
    fit_node(level.nodes[n], level.bounds[n], own);
  }
}

void find_pairs(const ProxyTree& tree, std::size_t first_branch, std::size_t end_branch,
                const ProxyTree& other, const Proxy* proxies, std::vector<std::uint64_t>& keys) {
  const bool self = &tree == &other;
  const auto meet_leaves = [&](std::uint32_t own, std::uint32_t theirs) HWY_ATTR {
    for_each_meeting(tree.levels[0].nodes[own], other.levels[0].nodes[theirs],
                     self && own == theirs ? below : ~std::uint64_t{0},
                     [&](std::uint32_t i, std::uint32_t j) HWY_ATTR {
                       const std::uint32_t a = tree.items[own * ways + i],
                                           b = other.items[theirs * ways + j];
                       if (meet(proxies[HWY_MIN(a, b)], proxies[HWY_MAX(a, b)]))
                         keys.push_back(pair_key(a, b));
                     });
  };
  for (auto branch = static_cast<std::uint32_t>(first_branch); branch < end_branch; ++branch) {
    const Proxy& bounds = tree.levels[1].bounds[branch];
    Stack stack;
    if (bounds.half.x >= 0)
      stack.entries[stack.size++] = {static_cast<std::uint32_t>(other.levels.size() - 1), 0};
    while (stack.size > 0) {
      const Stack::Entry top = stack.entries[--stack.size];
      const Node& node = other.levels[top.level].nodes[top.index];
      const bool above = self && branch >> (3 * top.level - 3) == top.index;
      if (top.level == 1) {
        for_each_meeting(tree.levels[1].nodes[branch], node,
                         above ? below | diagonal : ~std::uint64_t{0},
                         [&](std::uint32_t i, std::uint32_t j)
                             HWY_ATTR { meet_leaves(branch * ways + i, top.index * ways + j); });
        continue;
      }
      unsigned met = children_met(node, bounds);
      if (above)
        met &= ~0u << (branch >> (3 * top.level - 6) & 7);  // Earlier branches found the rest.
      for (; met != 0; met &= met - 1) {
        stack.entries[stack.size++] = {top.level - 1, top.index * ways + std::countr_zero(met)};
      }
    }
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void fit_nodes(ProxyTree::Level& level, std::size_t begin, std::size_t end,
               std::span<const Proxy> children, const std::uint32_t* items, Simd simd) {
  KEEL_KERNEL(fit_nodes)[simd](level, begin, end, children, items);
}

void ProxyTree::find_pairs(std::size_t first_branch, std::size_t end_branch, const ProxyTree& other,
                           const Proxy* proxies, std::vector<std::uint64_t>& keys,
                           Simd simd) const {
  if (!other.levels.empty())
    KEEL_KERNEL(find_pairs)[simd](*this, first_branch, end_branch, other, proxies, keys);
}

}  // namespace keel
#endif
