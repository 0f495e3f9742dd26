// Sweeps a box through the broad phase's trees.
#include "core/targets.h"
#include "dynamics/proxy_tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/proxy_sweep.cpp"
#include <hwy/foreach_target.h>

#include "core/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t ways = ProxyTree::ways;

/// Tests the endless line of a moving box against the balls about the centres of a leaf's boxes.
class Line {
 public:
  Line() = default;
  KEEL_INLINE Line(const Vec3& half, const Vec3& travel)
      : travel_{travel.x, travel.y, travel.z},
        speed_(std::sqrt(dot(travel, travel)) + 1e-18f),
        radius_(std::sqrt(dot(half, half))) {}

  /// One bit for each ball that it may meet. A box that stands still has no line, and meets all.
  KEEL_INLINE unsigned meet(const ProxyTree::Node& leaf, const Vec3& start,
                            const float* radii) const {
    const hn::CappedTag<float, ways> tag;
    const auto all = [&](float value) HWY_ATTR { return hn::Set(tag, value); };
    unsigned met = 0;
    for (std::size_t c = 0; c < ways; c += hn::MaxLanes(tag)) {
      const auto to_center = [&](int axis) HWY_ATTR {
        return hn::MulSub(
            hn::Load(tag, leaf.sides[0][axis] + c) + hn::Load(tag, leaf.sides[1][axis] + c),
            all(0.5f), all(start[axis]));
      };
      const auto x = to_center(0), y = to_center(1), z = to_center(2);
      const auto aside_x = hn::MulSub(y, all(travel_[2]), z * all(travel_[1])),
                 aside_y = hn::MulSub(z, all(travel_[0]), x * all(travel_[2])),
                 aside_z = hn::MulSub(x, all(travel_[1]), y * all(travel_[0]));
      const auto squared =
          hn::MulAdd(aside_x, aside_x, hn::MulAdd(aside_y, aside_y, aside_z * aside_z));
      // The radii allow for the rounding of the leaf's own numbers, and this for the start's.
      const float far = std::abs(start.x) + std::abs(start.y) + std::abs(start.z);
      const auto reach = (hn::LoadU(tag, radii + c) + all(far * 4e-6f + radius_)) * all(speed_);
      met |= static_cast<unsigned>(hn::BitsFromMask(tag, hn::Le(squared, reach * reach))) << c;
    }
    return met;
  }

 private:
  float travel_[3], speed_, radius_;
};

/// Points, as of rays, save a fifth of the work on each node.
template <bool Sized>
void sweep_trees(std::span<const ProxyTree* const> trees, std::span<Sweep> sweeps,
                 SweepVisitor<std::uint32_t> visit) {
  Slabs<ways> slabs[max_sweeps];
  Line lines[max_sweeps];
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    slabs[i] = {sweeps[i].box.half, sweeps[i].box.travel};
    lines[i] = {sweeps[i].box.half, sweeps[i].box.travel};
  }
  for (const ProxyTree* tree : trees) {
    if (tree->levels.empty()) continue;
    const auto open = [&](std::size_t i, std::uint32_t level, std::uint32_t index,
                          float* entries) HWY_ATTR {
      const ProxyTree::Node& node = tree->levels[level].nodes[index];
      const Vec3 start = to_float(sweeps[i].box.center - node.origin);
      const Vec3 lead = slabs[i].lead();
      const unsigned met = slabs[i].meet(node.sides, Sized ? start + lead : start,
                                         Sized ? start - lead : start, sweeps[i].limit, entries);
      if (level > 0 || tree->radii.empty()) return met;
      return met & lines[i].meet(node, start, &tree->radii[index * ways]);
    };
    sweep_tree<ways>(
        tree->top, static_cast<std::uint32_t>(tree->levels[tree->top].nodes.size()), sweeps, open,
        [&](std::size_t i, std::uint32_t slot) HWY_ATTR { return visit(i, tree->items[slot]); });
  }
}

}  // namespace

void sweep_proxies(std::span<const ProxyTree* const> trees, std::span<Sweep> sweeps,
                   SweepVisitor<std::uint32_t> visit) {
  float size = 0;
  for (const Sweep& sweep : sweeps) size += sweep.box.half.x + sweep.box.half.y + sweep.box.half.z;
  (size > 0 ? sweep_trees<true> : sweep_trees<false>)(trees, sweeps, visit);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void sweep(std::span<const ProxyTree* const> trees, std::span<Sweep> sweeps,
           SweepVisitor<std::uint32_t> visit, Simd simd) {
  KEEL_KERNEL(sweep_proxies)[simd](trees, sweeps, visit);
}

}  // namespace keel
#endif
