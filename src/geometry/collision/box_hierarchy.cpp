#include "geometry/collision/box_hierarchy.h"

#include <algorithm>
#include <bit>

#include "geometry/collision/four.h"

namespace keel {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::uint32_t ways = BoxHierarchy::ways;

/// The boxes lie within ± `span` lines. An empty child is inside out, at ± `edge`.
constexpr float span = 32'000;
constexpr std::int16_t edge = 32'767;

constexpr std::size_t max_top_count = 64 / ways;

struct Item {
  std::array<float, 3> center;
  std::uint32_t index;
};

/// Halves along the axis of widest spread, between whole nodes.
void split(std::span<Item> items, std::size_t group) {
  if (items.size() <= group) {
    std::ranges::sort(items, {}, &Item::index);
    return;
  }
  Aabb spread = no_bounds;
  for (const Item& item : items) include(spread, {item.center[0], item.center[1], item.center[2]});
  const int axis = largest_axis(spread.high - spread.low);
  std::size_t share = group;
  while (share * ways < items.size()) share *= ways;
  const std::size_t half = (items.size() + share - 1) / share / 2 * share;
  std::ranges::nth_element(items, items.begin() + half, {}, [axis](const Item& item) {
    return std::pair(item.center[axis], item.index);
  });
  split(items.first(half), group);
  split(items.subspan(half), group);
}

}  // namespace

std::vector<std::uint32_t> BoxHierarchy::clustered(std::span<const Aabb> boxes, std::size_t group) {
  std::vector<Item> items(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    const Vec3 center = boxes[i].low + boxes[i].high;
    items[i] = {{center.x, center.y, center.z}, i};
  }
  split(items, group);
  std::vector<std::uint32_t> order(boxes.size());
  std::ranges::transform(items, order.begin(), &Item::index);
  return order;
}

BoxHierarchy::BoxHierarchy(std::span<const Aabb> boxes, std::size_t spare) {
  if (boxes.empty()) return;
  Aabb all = no_bounds;
  for (const Aabb& box : boxes) all = joined(all, box);
  center_ = (all.low + all.high) * 0.5f;
  const Vec3 half = math::max(all.high - center_, center_ - all.low);
  const float thinnest = 1e-4f * half[largest_axis(half)] + 1e-9f;
  const float room = spare > 0 ? half[largest_axis(half)] : 0;
  spacing_ = (math::max(half, {thinnest, thinnest, thinnest}) + Vec3{room, room, room}) / span;
  scale_ = {1 / spacing_.x, 1 / spacing_.y, 1 / spacing_.z};

  counts_[0] = static_cast<std::uint32_t>(boxes.size() + spare);
  for (;; ++top_) {
    counts_[top_ + 1] = (counts_[top_] + ways - 1) / ways;
    if (top_count() <= max_top_count) break;
    first_[top_ + 1] = first_[top_] + top_count();
  }
  Node empty;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::fill(empty.sides[0][axis], edge);
    std::ranges::fill(empty.sides[1][axis], -edge);
  }
  nodes_.assign(first_[top_] + top_count(), empty);
  for (std::uint32_t i = 0; i < boxes.size(); ++i) put(i, {lines(boxes[i], 0), lines(boxes[i], 1)});
  for (std::uint32_t level = 0; level < top_; ++level) {
    for (std::uint32_t i = 0; i < counts_[level + 1]; ++i) enclose(level, i);
  }
}

void BoxHierarchy::put(std::uint32_t index, const std::array<Lines, 2>& sides) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const int side : {0, 1})
      nodes_[index / ways].sides[side][axis][index % ways] = sides[side][axis];
  }
}

void BoxHierarchy::enclose(std::uint32_t level, std::uint32_t index) {
  auto& sides = nodes_[first_[level + 1] + index / ways].sides;
  for (int axis = 0; axis < 3; ++axis) {
    sides[0][axis][index % ways] = std::ranges::min(node(level, index).sides[0][axis]);
    sides[1][axis][index % ways] = std::ranges::max(node(level, index).sides[1][axis]);
  }
}

void BoxHierarchy::change(std::uint32_t index, const std::array<Lines, 2>& sides) {
  put(index, sides);
  for (std::uint32_t level = 0; level < top_; ++level) enclose(level, index /= ways);
}

bool BoxHierarchy::set(std::uint32_t index, const Aabb& box) {
  const Vec3 reach = math::max(on_grid(box.high), -on_grid(box.low));
  if (reach[largest_axis(reach)] > span) return false;
  change(index, {lines(box, 0), lines(box, 1)});
  return true;
}

void BoxHierarchy::clear(std::uint32_t index) {
  change(index, {Lines{edge, edge, edge}, Lines{-edge, -edge, -edge}});
}

KEEL_INLINE BoxHierarchy::Lines BoxHierarchy::lines(const Aabb& box, int side) const {
  // A tenth of a line more than covers rounding. The bias makes the cast round down.
  constexpr int bias = 1 << 15;
  const Vec3 at = on_grid(side == 0 ? box.low : box.high);
  const Four within(at.x, at.y, at.z, 0), limit = span + 100;
  const Four beyond =
      select(within > -limit, min(within, limit), -limit) + (bias + (side == 0 ? -0.1f : 1.1f));
  const auto line = [&](int axis) {
    return static_cast<std::int16_t>(static_cast<int>(beyond[axis]) - bias);
  };
  return {line(0), line(1), line(2)};
}

Aabb BoxHierarchy::box(std::uint32_t index) const {
  const auto& sides = nodes_[index / ways].sides;
  const auto corner = [&](int side) {
    const auto along = [&](int axis) { return sides[side][axis][index % ways] * spacing_[axis]; };
    return center_ + Vec3{along(0), along(1), along(2)};
  };
  return {corner(0), corner(1)};
}

void BoxHierarchy::find(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
  const hn::CappedTag<std::int16_t, ways> tag;
  const auto corner = [&](int side) {
    const auto [x, y, z] = lines(box, side);
    return std::array{hn::Set(tag, x), hn::Set(tag, y), hn::Set(tag, z)};
  };
  const auto low = corner(0), high = corner(1);
  const auto children_met = [&](const Node& node) {
    unsigned met = 0;
    for (std::size_t c = 0; c < ways; c += hn::MaxLanes(tag)) {
      const auto along = [&](int axis) {
        return hn::And(hn::Lt(hn::LoadU(tag, node.sides[0][axis] + c), high[axis]),
                       hn::Lt(low[axis], hn::LoadU(tag, node.sides[1][axis] + c)));
      };
      met |= hn::BitsFromMask(tag, hn::And(along(0), hn::And(along(1), along(2)))) << c;
    }
    return met;
  };
  const auto search = [&](const auto& self, std::uint32_t level, std::uint32_t index) -> void {
    for (unsigned met = children_met(node(level, index)); met != 0; met &= met - 1) {
      const std::uint32_t child = index * ways + std::countr_zero(met);
      level == 0 ? visit(child) : self(self, level - 1, child);
    }
  };
  for (std::uint32_t index = 0; index < top_count(); ++index) search(search, top_, index);
}

}  // namespace keel
