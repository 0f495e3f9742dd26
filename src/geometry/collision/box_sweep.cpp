// Sweeps through a BoxHierarchy, as many children at a time as the processor can.
#include "core/targets.h"
#include "geometry/collision/vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/collision/box_sweep.cpp"
#include <hwy/foreach_target.h>

#include "core/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

void sweep_boxes(const BoxHierarchy& tree, const Aabb& box, const Vec3& travel, float max_fraction,
                 FunctionRef<float(std::uint32_t)> visit) {
  const Vec3 slack = (absolute(box.low) + absolute(box.high) + absolute(travel)) * rounding;
  const Slabs<BoxHierarchy::ways> slabs(tree.in_lines((box.high - box.low) * 0.5f + slack),
                                        tree.in_lines(travel));
  const Vec3 start = tree.on_grid((box.low + box.high) * 0.5f);
  // The whole travel is tested, so that what was hit before does not change the order.
  const auto open = [&](std::uint32_t level, std::uint32_t node, float* entries) HWY_ATTR {
    return slabs.meet(tree.node(level, node).sides, start, 1, entries) & tree.children(level, node);
  };
  Descent<BoxHierarchy::ways> descent;
  descent.start(tree.top(), tree.top_count());
  descent.finish(max_fraction, open, visit);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void BoxHierarchy::sweep(const Aabb& box, const Vec3& travel, float max_fraction,
                         FunctionRef<float(std::uint32_t)> visit, Simd simd) const {
  KEEL_KERNEL(sweep_boxes)[simd](*this, box, travel, max_fraction, visit);
}

}  // namespace keel
#endif
