#include "geometry/collision/box_hierarchy.h"

#include <algorithm>

#include "support/testing.h"

namespace keel {
namespace {

Aabb random_box(Random& random) {
  const Vec3 low = random.vector(5);
  return {low, low + Vec3{1, 1, 1} + random.vector(1)};
}

bool meets(const Aabb& moved, const Vec3& travel, const Aabb& fixed) {
  double entry = 0, exit = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double first = (fixed.low[axis] - moved.high[axis]) / double{travel[axis]};
    const double last = (fixed.high[axis] - moved.low[axis]) / double{travel[axis]};
    entry = std::max(entry, std::min(first, last));
    exit = std::min(exit, std::max(first, last));
  }
  return entry <= exit;
}

Aabb widened(const Aabb& box, float by) {
  return {box.low - Vec3{by, by, by}, box.high + Vec3{by, by, by}};
}

TEST(BoxHierarchy, VisitsTheBoxesThatASearchOfAllFinds) {
  Random random(1);
  for (const std::uint32_t count : {0, 1, 16, 17, 65, 1100}) {
    std::vector<Aabb> boxes(count);
    for (Aabb& box : boxes) box = random_box(random);
    const BoxHierarchy tree(boxes);
    for (int trial = 0; trial < 12; ++trial) {
      const Aabb box = widened(random_box(random), trial == 0 ? 100 : 0);
      Vec3 travel = random.vector(8);
      if (trial % 2 == 0) travel[trial % 3] = 0;
      std::vector<int> found(count), swept(count);
      tree.find(box, [&](std::uint32_t i) { ++found.at(i); });
      const auto visit = [&](std::size_t, std::uint32_t i) {
        ++swept.at(i);
        return 1.0f;
      };
      BoxSweep sweep{box, travel};
      tree.sweep({&sweep, 1}, visit, Simd::best);
      for (std::uint32_t i = 0; i < count; ++i) {
        const Aabb rounded = widened(boxes[i], 12.0f / 20'000);
        ASSERT_TRUE(found[i] >= meets(box, {}, boxes[i]) && found[i] <= meets(box, {}, rounded));
        ASSERT_TRUE(swept[i] >= meets(box, travel, boxes[i]) &&
                    swept[i] <= meets(box, travel, rounded));
      }
    }
  }
}

TEST(BoxHierarchy, SweepsInOneOrderOnEveryTargetWhichALimitOnlyCutsShort) {
  Random random(2);
  std::vector<Aabb> boxes(1100), in_order;
  for (Aabb& box : boxes) box = random_box(random);
  for (const std::uint32_t i : BoxHierarchy::clustered(boxes)) in_order.push_back(boxes[i]);
  const BoxHierarchy tree(in_order);
  for (int trial = 0; trial < 10; ++trial) {
    const Aabb box = random_box(random);
    const Vec3 travel = box.low * -2;
    const auto order = [&](float limit, Simd simd) {
      std::vector<std::uint32_t> visited;
      const auto visit = [&](std::size_t, std::uint32_t i) {
        if (meets(box, travel * 0.3f, in_order[i])) visited.push_back(i);
        return limit;
      };
      BoxSweep sweep{box, travel, limit};
      tree.sweep({&sweep, 1}, visit, simd);
      return visited;
    };
    EXPECT_EQ(order(1, Simd::scalar), order(1, Simd::best));
    EXPECT_EQ(order(0.3f, Simd::best), order(1, Simd::best));
  }
}

}  // namespace
}  // namespace keel
