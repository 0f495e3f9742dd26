#include "keel/io/scene.h"
#include "support/testing.h"
#include "support/tool.h"

namespace keel {
namespace {

TEST(Broadside, HolesTheTargetAndSendsHerToTheSeaFloor) {
  Scene scene(source_file("scenes/broadside.toml"), {.rate = 20, .threads = 1});
  std::vector<BodyId> sunk;
  for (std::int64_t step = 0; step < scene.step_count(); ++step) {
    scene.step();
    for (const auto& event : scene.world().events().sinkings) sunk.push_back(event.body);
  }
  const BodyId target = scene.body("target");
  EXPECT_THAT(sunk, testing::ElementsAre(target));
  EXPECT_LT(scene.world().pose(target).position.y, -30);
  EXPECT_LT(length(scene.world().velocity(target)), 0.1);
}

}  // namespace
}  // namespace keel
