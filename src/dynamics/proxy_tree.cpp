// Keeps the tree's items in a good order.
#include "dynamics/proxy_tree.h"

#include <algorithm>
#include <bit>

#include "core/parallel.h"
#include "core/scalar_math.h"
#include "core/slots.h"

namespace keel {
namespace {

float size_of(const Proxy& box) { return box.half.x + box.half.y + box.half.z; }

}  // namespace

void ProxyTree::set_items(std::span<const std::uint32_t> wanted, std::size_t proxy_count) {
  marks_.assign(proxy_count, false);
  for (const std::uint32_t item : wanted) marks_[item] = true;
  for (std::uint32_t& item : items) {
    if (item < proxy_count && marks_[item]) {
      marks_[item] = false;
    } else {
      item = none;
    }
  }
  while (!items.empty() && items.back() == none) items.pop_back();
  for (const std::uint32_t item : wanted) {
    if (marks_[item]) items.push_back(item);
  }
  items.resize((items.size() + ways - 1) / ways * ways, none);
}

/// Halves along the longest side, at a power of two so that every node's items lie together.
void ProxyTree::split(std::span<Spot> spots) {
  if (spots.size() <= ways) return;
  DVec3 low = spots[0].center, high = low;
  for (const Spot& spot : spots) {
    low = math::min(low, spot.center);
    high = math::max(high, spot.center);
  }
  const DVec3 size = high - low;
  const auto axis = size.x >= size.y && size.x >= size.z ? &DVec3::x
                    : size.z >= size.y                   ? &DVec3::z
                                                         : &DVec3::y;
  const std::size_t half = std::bit_floor(spots.size() - 1);
  std::ranges::nth_element(spots, spots.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [axis](const Spot& spot) { return spot.center.*axis; });
  split(spots.first(half));
  split(spots.subspan(half));
}

void ProxyTree::sort_items(std::span<const Proxy> proxies) {
  spots_.clear();
  spots_.reserve(items.size());
  for (const std::uint32_t item : items) {
    if (item != none) spots_.push_back({proxies[item].center, item});
  }
  split(spots_);
  items.assign((spots_.size() + ways - 1) / ways * ways, none);
  std::ranges::transform(spots_, items.begin(), &Spot::item);
}

void ProxyTree::fit(std::span<const Proxy> proxies, const Execution& execution) {
  std::size_t depth = 0;
  for (std::size_t count = leaf_count(); count > 0;
       count = count > 1 || depth < 2 ? (count + ways - 1) / ways : 0) {
    if (levels.size() == depth) levels.emplace_back();
    Level& level = levels[depth];
    level.nodes.resize(count);
    level.bounds.resize(count);
    parallel_ranges(execution.tasks, count, 128, [&](std::size_t begin, std::size_t end) {
      fit_nodes(level, begin, end, depth == 0 ? proxies : levels[depth - 1].bounds,
                depth == 0 ? items.data() : nullptr, execution.simd);
    });
    ++depth;
  }
  levels.resize(depth);
  for (top = 0; top < depth && levels[top].nodes.size() > ways / 2;) ++top;
}

void ProxyTree::refit(std::span<const Proxy> proxies, const Execution& execution) {
  radii.clear();
  fit(proxies, execution);
  // A leaf that is new, empty or far larger counts as 4, so that no one leaf decides.
  float growth = 0;
  for (std::size_t leaf = 0; leaf < leaf_count(); ++leaf) {
    const float size = size_of(levels[0].bounds[leaf]);
    growth +=
        leaf < sorted_sizes_.size() && size > 0 ? math::min(4.0f, size / sorted_sizes_[leaf]) : 4;
  }
  if (growth <= 1.3f * static_cast<float>(leaf_count())) return;
  sort_items(proxies);
  fit(proxies, execution);
  sorted_sizes_.resize(leaf_count());
  for (std::size_t leaf = 0; leaf < leaf_count(); ++leaf)
    sorted_sizes_[leaf] = size_of(levels[0].bounds[leaf]);
}

}  // namespace keel
