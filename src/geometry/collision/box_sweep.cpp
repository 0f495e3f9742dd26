// Sweeps through a BoxHierarchy, as many children at a time as the processor can.
#include "core/targets.h"
#include "geometry/collision/small_list.h"
#include "geometry/collision/vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/collision/box_sweep.cpp"
#include <hwy/foreach_target.h>

#include "core/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

void sweep_boxes(const BoxHierarchy& tree, std::span<BoxSweep> sweeps,
                 SweepVisitor<std::uint32_t> visit) {
  Slabs<BoxHierarchy::ways> slabs[max_sweeps];
  SmallList<std::pair<Vec3, Vec3>, max_sweeps> corners;
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const auto& [box, travel, limit] = sweeps[i];
    const Vec3 slack = (absolute(box.low) + absolute(box.high) + absolute(travel)) * rounding;
    slabs[i] = {tree.in_lines((box.high - box.low) * 0.5f + slack), tree.in_lines(travel)};
    const Vec3 center = tree.on_grid((box.low + box.high) * 0.5f), lead = slabs[i].lead();
    corners.emplace([&] { return std::pair(center + lead, center - lead); });
  }
  // The whole travel is tested, so that what was hit before does not change the order.
  const auto open = [&](std::size_t i, std::uint32_t level, std::uint32_t node,
                        float* entries) HWY_ATTR {
    const auto& [front, rear] = corners.begin()[i];
    return slabs[i].meet(tree.node(level, node).sides, front, rear, 1, entries) &
           tree.children(level, node);
  };
  sweep_tree<BoxHierarchy::ways>(tree.top(), tree.top_count(), sweeps, open, visit);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void BoxHierarchy::sweep(std::span<BoxSweep> sweeps, SweepVisitor<std::uint32_t> visit,
                         Simd simd) const {
  KEEL_KERNEL(sweep_boxes)[simd](*this, sweeps, visit);
}

}  // namespace keel
#endif
