#include "geometry/collision/box_hierarchy.h"

#include <algorithm>
#include <bit>

#include "geometry/collision/four.h"
#include "geometry/collision/small_list.h"
#include "geometry/collision/vectors.h"

namespace keel {
namespace {

constexpr std::uint32_t leaf = 1u << 31, no_child = ~0u;

/// The tree is balanced, so it has at most 16 levels, and each leaves three children waiting.
constexpr int max_waiting = 64;

}  // namespace

struct BoxHierarchy::Item {
  Aabb box;
  std::uint32_t index;

  /// Moves the `count` items that are lowest along the axis of widest spread to the front.
  static void split(std::span<Item> items, std::size_t count) {
    if (count >= items.size()) return;
    Aabb spread = no_bounds;
    for (const Item& item : items) include(spread, item.box.low + item.box.high);
    const int axis = largest_axis(spread.high - spread.low);
    std::ranges::nth_element(items, items.begin() + count, {}, [axis](const Item& item) {
      return std::pair(item.box.low[axis] + item.box.high[axis], item.index);
    });
  }
};

BoxHierarchy::BoxHierarchy(std::span<const Aabb> boxes) { build(boxes); }

std::vector<std::uint32_t> BoxHierarchy::clustered(std::span<const Aabb> boxes) {
  std::vector<std::uint32_t> order(boxes.size());
  std::ranges::transform(BoxHierarchy().build(boxes), order.begin(), &Item::index);
  return order;
}

std::vector<BoxHierarchy::Item> BoxHierarchy::build(std::span<const Aabb> boxes) {
  if (boxes.empty()) return {};
  std::vector<Item> items(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) items[i] = {boxes[i], i};
  nodes_.reserve(boxes.size() / 3 + 1);
  add_node(items);
  nodes_.shrink_to_fit();
  return items;
}

Aabb BoxHierarchy::add_node(std::span<Item> items) {
  // Quarters are rounded up to whole nodes, so that few slots stay empty.
  const std::size_t share = items.size() <= 4 ? 1 : (items.size() + 15) / 16 * 4;
  const auto quarters = [&](std::size_t first, std::size_t count) {
    const std::span<Item> rest = items.subspan(math::min(first * share, items.size()));
    return rest.first(math::min(count * share, rest.size()));
  };
  Item::split(items, 2 * share);
  Item::split(quarters(0, 2), share);
  Item::split(quarters(2, 2), share);

  const std::size_t node = nodes_.size();
  nodes_.emplace_back();
  Aabb all = no_bounds;
  for (int slot = 0; slot < 4; ++slot) {
    const std::span<Item> quarter = quarters(slot, 1);
    Aabb box = no_bounds;
    std::uint32_t child = no_child;
    if (quarter.size() == 1) {
      child = quarter[0].index | leaf;
      box = quarter[0].box;
    } else if (!quarter.empty()) {
      child = static_cast<std::uint32_t>(nodes_.size());
      box = add_node(quarter);
    }
    nodes_[node].children[slot] = child;
    for (int axis = 0; axis < 3; ++axis) {
      nodes_[node].low[axis][slot] = box.low[axis];
      nodes_[node].high[axis][slot] = box.high[axis];
    }
    all = joined(all, box);
  }
  return all;
}

void BoxHierarchy::find(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
  SmallList<std::uint32_t, max_waiting> waiting;
  if (!nodes_.empty()) waiting.push(0);
  while (!waiting.empty()) {
    const Node& node = nodes_[waiting.pop()];
    Four gap(-huge);
    for (int axis = 0; axis < 3; ++axis) {
      gap = max(gap, max(Four::load(node.low[axis]) - Four(box.high[axis]),
                         Four(box.low[axis]) - Four::load(node.high[axis])));
    }
    for (unsigned met = at_most(gap, Four(0)); met != 0; met &= met - 1) {
      const std::uint32_t child = node.children[std::countr_zero(met)];
      if ((child & leaf) == 0) {
        waiting.push(child);
      } else if (child != no_child) {
        visit(child & ~leaf);
      }
    }
  }
}

void BoxHierarchy::sweep(const Aabb& box, const Vec3& travel, float max_fraction,
                         FunctionRef<float(std::uint32_t)> visit) const {
  if (nodes_.empty()) return;
  const Slabs slabs(box, travel);
  struct Waiting {
    std::uint32_t child;
    float entry;
  };
  SmallList<Waiting, max_waiting> waiting;
  waiting.push({0, 0});
  while (!waiting.empty()) {
    const Waiting next = waiting.pop();
    if (next.entry > max_fraction) continue;
    if ((next.child & leaf) != 0) {
      if (next.child != no_child) max_fraction = math::min(max_fraction, visit(next.child & ~leaf));
      continue;
    }
    const Node& node = nodes_[next.child];
    const Four low[3] = {Four::load(node.low[0]), Four::load(node.low[1]), Four::load(node.low[2])};
    const Four high[3] = {Four::load(node.high[0]), Four::load(node.high[1]),
                          Four::load(node.high[2])};
    float entries[4];
    const int first = waiting.size();
    for (unsigned met = slabs.meet(low, high, max_fraction, entries); met != 0; met &= met - 1) {
      const int slot = std::countr_zero(met);
      waiting.push_sorted(first, {node.children[slot], entries[slot]},
                          [](const Waiting& a, const Waiting& b) { return a.entry > b.entry; });
    }
  }
}

}  // namespace keel
