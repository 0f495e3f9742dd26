#include "geometry/collision/box_hierarchy.h"

#include <algorithm>
#include <set>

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

TEST(BoxHierarchy, VisitsTheBoxesThatASearchOfAllFinds) {
  Random random(1);
  for (const std::uint32_t count : {0, 1, 4, 5, 17, 300}) {
    std::vector<Aabb> boxes(count);
    for (Aabb& box : boxes) box = random_box(random);
    const BoxHierarchy tree(boxes);
    for (int trial = 0; trial < 40; ++trial) {
      const Aabb box = random_box(random);
      Vec3 travel = random.vector(8);
      if (trial % 2 == 0) travel[trial % 3] = 0;
      std::multiset<std::uint32_t> found, swept, overlapped, met;
      tree.find(box, [&](std::uint32_t i) { found.insert(i); });
      tree.sweep(box, travel, 1, [&](std::uint32_t i) {
        swept.insert(i);
        return 1.0f;
      });
      for (std::uint32_t i = 0; i < count; ++i) {
        if (meets(box, {}, boxes[i])) overlapped.insert(i);
        if (meets(box, travel, boxes[i])) met.insert(i);
      }
      EXPECT_EQ(found, overlapped);
      EXPECT_EQ(swept, met);
    }
  }
}

}  // namespace
}  // namespace keel
