#include <cmath>

#include "io/scene_fixture.h"
#include "support/tool.h"

namespace keel {
namespace {

TEST(ShippedScenes, EachLoadsWithoutNotices) {
  for (const auto& file : std::filesystem::directory_iterator(source_file("scenes"))) {
    if (file.path().extension() != ".toml") continue;
    const Scene scene(file);
    EXPECT_THAT(scene.notices(), testing::IsEmpty()) << file;
  }
}

TEST(ShippedScenes, TheArmadaIsAThousandShipsThatFloatOnTheirDesignWaterlines) {
  Scene scene(source_file("scenes/armada.toml"));
  World& world = scene.world();
  ASSERT_EQ(world.body_count(), 1000);

  world.set_sea({});
  for (const SceneBody& ship : scene.bodies()) {
    world.set_velocity(ship.id, {});
    world.set_constant_force(ship.id, {});
    if (!ship.name.ends_with("-1")) world.remove_body(ship.id);
  }
  run(scene, 240);  // Time for even a tanker to swing to its true draft and trim.
  for (const BodyId ship : world.bodies()) {
    const Pose pose = world.pose(ship);
    const double volume = world.mass(ship) / world.sea()->def().density;
    EXPECT_NEAR(pose.position.y, 0, 0.005 * std::cbrt(volume)) << volume;
    EXPECT_THAT(rotate(pose.rotation, Vec3{0, 1, 0}), IsNear(Vec3{0, 1, 0}, 0.3 * degree));
  }
}

}  // namespace
}  // namespace keel
