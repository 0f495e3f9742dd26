// Flooding as scene files give it.
#include <nlohmann/json.hpp>

#include "flooding/ships.h"
#include "io/scene_fixture.h"
#include "support/tool.h"

namespace keel {
namespace {

using FloodScene = SceneFile;

const std::string barge_text = R"([sea]
[[body]]
name = "barge"
shape = { box = [10, 6, 40] }
mass = 820_000
center_of_mass = [0, -1, 0]
position = [0, 1, 0]
)";

const std::string holed_hold = R"([[body.compartment]]
name = "hold"
box = [10, 6, 8]
position = [0, 0, 0]
[[body.hole]]
compartment = "hold"
position = [0, -3, 0]
area = 0.5
discharge = 0.6
)";

TEST_F(FloodScene, AFixedTankFillsInTorricellisTimeAtAnyRate) {
  for (const double rate : {10, 30, 60, 240, 1000}) {
    Scene scene = load(R"([sea]
      [[body]]
      name = "tank"
      shape = { box = [2, 4, 3] }
      position = [0, -1, 0]
      static = true
      compartment = [{ name = "tank", box = [2, 4, 3] }]
      hole = [{ compartment = "tank", position = [0, -2, 0], area = 0.3, discharge = 0.6 }])",
                       {.rate = rate, .threads = 1});
    const double exact = 2 * 6 * std::sqrt(3.0) / (0.6 * 0.3 * std::sqrt(2 * g));
    const auto time = [&] { return to_seconds(scene.world().time()); };
    // The last hundredth of the time brings in the last ten-thousandth of the water.
    while (scene.world().flood(scene.body("tank")).volume() < 18 * 0.9999 && time() < 2 * exact)
      scene.step();
    EXPECT_NEAR(report("time over theory's", time() / (0.99 * exact)), 1, 0.01) << rate;
  }
}

TEST_F(FloodScene, ABargeHoledAmidshipsSettlesByLostBuoyancyAndSleeps) {
  for (const double rate : {10, 60, 240}) {
    Scene scene = load(barge_text + holed_hold, {.rate = rate, .threads = 1});
    const World& world = scene.world();
    const BodyId barge = scene.body("barge");
    while (!world.is_asleep(barge) && world.time() < from_seconds(400)) scene.step();
    EXPECT_TRUE(world.is_asleep(barge));
    EXPECT_NEAR(report("draft", 3 - world.pose(barge).position.y), 2.5, 0.001);
    EXPECT_NEAR(report("water", world.flood(barge).volume()), 200, 0.1);
  }
}

TEST_F(FloodScene, InputsWorkDoorsPumpsAndPatches) {
  Scene scene = load(barge_text + R"(
    compartment = [{ name = "hold", count = 3 }]
    hole = [{ name = "gash", position = [0, -3, 0], open = false }]
    door = [{ name = "aft", from = "hold-1", to = "hold-2", open = false }]
    pump = [{ name = "bilge", from = "hold-3", rate = 2, power = 0 }]
    [[input]]
    time = 1
    body = "barge"
    hole = "gash"
    open = true
    [[input]]
    time = 2
    body = "barge"
    patch = true
    [[input]]
    time = 2
    body = "barge"
    compartment = "hold-3"
    add_water = 5
    [[input]]
    time = 3
    body = "barge"
    door = "aft"
    open = 0.5
    [[input]]
    time = 3
    body = "barge"
    pump = "bilge"
    power = 1)");
  const auto water = [&](std::uint32_t i) {
    return water_in(scene.world(), scene.body("barge"), i);
  };
  run(scene, 60);
  EXPECT_EQ(water(1), 0);
  run(scene, 120);
  EXPECT_NEAR(water(1), 0.06 * std::sqrt(4 * g), 0.002);
  EXPECT_EQ(water(0), 0);
  EXPECT_EQ(water(2), 5);
  run(scene, 60);
  EXPECT_NEAR(water(2), 3, 1e-6);
  EXPECT_EQ(scene.world().flood(scene.body("barge")).doors()[0].open, 0.5f);
}

TEST_F(FloodScene, EachMistakeIsRefusedAtItsLine) {
  const std::pair<std::string, std::string> cases[] = {
      {holed_hold + "[[body.compartment]]\nname = 'bow'\nbox = [2, 2, 2]\nposition = [0, 0, 25]",
       "17: compartment \"bow\" is outside its hull"},
      {"[[body.hole]]\narea = 1", "8: the hole is in no compartment"},
      {holed_hold + "[[body.hole]]\nposition = [0, -3, 12]",
       "17: the hole at [0, -3, 12] is in no compartment"},
      {holed_hold + "[[body.hole]]\ncompartment = 'hole'", "18: unknown compartment"},
      {holed_hold + "[[body.hole]]\narea = 0", "18: area must be"},
      {"[[body.compartment]]\npermeability = 2", "9: permeability must be"},
      {"[body.flooding]\nplating = -1", "9: plating must"},
      {holed_hold + "[[body.door]]\nfrom = 'hold'\nto = 'hold'", "17: a door must join two"},
      {holed_hold + "[[input]]\ntime = 1\nbody = 'barge'\ndoor = 'aft'", "20: unknown door"},
      {"[[input]]\ntime = 1\nbody = 'barge'\npatch = true", "10: this body has no"}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(refusal(barge_text + text), testing::StartsWith(message));
}

TEST_F(FloodScene, TheSeaHasAFloorUnlessItSaysNot) {
  EXPECT_TRUE(load("[sea]\ndepth = 9").world().sea_floor());
  EXPECT_FALSE(load("[sea]\ndepth = 9\nfloor = false").world().sea_floor());
}

TEST(ShippedScene, OpenDoorsSinkOneFrigateAndAShutOneSavesHerSister) {
  Scene scene(source_file("scenes/flooding.toml"), {.rate = 10.0, .threads = 1});
  run(scene, scene.step_count());
  EXPECT_TRUE(scene.world().fate(scene.body("frigate-1")).sunk);
  EXPECT_FALSE(scene.world().fate(scene.body("frigate-2")).sunk);
  EXPECT_EQ(water_in(scene.world(), scene.body("frigate-2"), 3), 0);
}

TEST_F(FloodScene, TheToolGivesTheFloodVolume) {
  const std::string file = folder.write("barge.toml", barge_text + holed_hold).string();
  const std::vector<std::string> command{"run", file, "--seconds", "300", "--rate", "10"};
  EXPECT_THAT(run_tool(command).out, testing::HasSubstr("water in 1 of 1 compartments"));
  std::vector<std::string> with_json = command;
  with_json.emplace_back("--json");
  const auto body = nlohmann::json::parse(run_tool(with_json).out)["bodies"][0];
  EXPECT_NEAR(body["flood_volume"].get<double>(), 200, 0.1);
  EXPECT_EQ(body["mass"], 820'000);
}

}  // namespace
}  // namespace keel
