#include <nlohmann/json.hpp>

#include "io/scene_fixture.h"
#include "support/tool.h"

namespace keel {
namespace {

using DamageScene = SceneFile;

const std::string bar = R"([world]
gravity = [0, 0, 0]
seconds = 1
[material.oak]
strength = 1e6
[material.lead]
density = 11000
[[body]]
name = "bar"
shape = { box = [1, 1, 6], parts = 6 }
material = "oak"
)";

TEST_F(DamageScene, InputsHarmMendAndChangeTheParts) {
  Scene scene = load(bar + R"([[input]]
time = 0
body = "bar"
damage = 0.5
point = [0, 0, 2.5]
[[input]]
time = 0.1
body = "bar"
repair = 1
material = "lead"
automatic_damage = false
)");
  const World& world = scene.world();
  run(scene, 1);
  EXPECT_EQ(std::ranges::min(world.bonds(scene.body("bar")), {}, &Bond::health).health, 0.5f);
  run(scene, 10);
  EXPECT_EQ(std::ranges::min(world.bonds(scene.body("bar")), {}, &Bond::health).health, 1);
  EXPECT_FLOAT_EQ(world.mass(scene.body("bar")), 66'000);
  EXPECT_FALSE(world.has_automatic_damage(scene.body("bar")));
}

TEST_F(DamageScene, ABodyDocksAndUndocksUnderItsNameEvenAfterARestore) {
  Scene scene = load(bar + R"([[body]]
name = "pod"
shape = { box = [1, 1, 1] }
position = [1, 0, 0.5]
[[input]]
time = 0.1
body = "pod"
dock_with = "bar"
[[input]]
time = 0.2
body = "pod"
undock = true
)");
  World& world = scene.world();
  const Snapshot start = world.snapshot();
  for (int round = 0; round < 2; ++round) {
    world.restore(start);
    run(scene, 9);
    EXPECT_EQ(world.mass(scene.body("bar")), 3500);
    EXPECT_FALSE(world.contains(scene.bodies()[1].id));
    run(scene, 9);
    EXPECT_EQ(world.mass(scene.body("pod")), 500);
  }
}

TEST_F(DamageScene, FaultsAreRefusedWithTheirLine) {
  const std::string loose = bar + "[[body.part]]\nshape = { sphere = 1 }\nposition = [0, 5, 0]\n";
  EXPECT_THAT(refusal(loose), testing::HasSubstr("12: part 1 is bonded to nothing"));
  EXPECT_EQ(refusal(loose + "[[body.bond]]\nparts = [0, 1]\n"), "loaded");
  const std::string input = bar + "[[input]]\ntime = 0\nbody = \"bar\"\n";
  EXPECT_THAT(refusal(input + "blast = { radius = -1 }"), testing::HasSubstr("15: radius must"));
  EXPECT_THAT(refusal(input + "damage = 1"), testing::HasSubstr("15: damage needs a point"));
  EXPECT_THAT(refusal(input + "undock = true"), testing::HasSubstr("no earlier input docks"));
  EXPECT_THAT(refusal(input + "dock_with = \"bar\""), testing::HasSubstr("with itself"));
}

TEST_F(DamageScene, TheToolListsEachFragmentWithItsParent) {
  const auto file = folder.write("scene.toml", bar + R"([[input]]
time = 0.5
blast = { position = [0, 1, 2], radius = 1, pressure = 1e7 }
)");
  const auto bodies =
      nlohmann::json::parse(run_tool({"run", file.string(), "--json"}).out)["bodies"];
  ASSERT_EQ(bodies.size(), 2u);
  EXPECT_EQ(bodies[1]["name"], "bar/1");
  EXPECT_EQ(bodies[1]["parent"], "bar");
  EXPECT_EQ(bodies[1]["cause"], "blast");
  EXPECT_EQ(bodies[0]["mass"].get<double>() + bodies[1]["mass"].get<double>(), 3000);
}

TEST_F(DamageScene, TheMinedTankerBreaksInTwoUnderTheWavesAtAnyRate) {
  for (const double rate : {10, 60}) {
    Scene scene(source_file("scenes/broken-back.toml"), {.rate = rate});
    const World& world = scene.world();
    while (world.events().breaks.empty() && world.time() < from_seconds(60)) scene.step();
    ASSERT_EQ(world.events().breaks.size(), 1u);
    EXPECT_EQ(world.events().breaks[0].cause, BreakCause::load);
    EXPECT_NEAR(world.mass(scene.body("tanker")), 132.4e6 / 2, 1e4);
  }
}

}  // namespace
}  // namespace keel
