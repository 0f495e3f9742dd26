#include <array>
#include <bit>

#include "io/scene_fixture.h"
#include "support/tool.h"

namespace keel {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Four lines. Keys that follow belong to the rail.
const std::string fighter = cube + "name = 'fighter'\n[body.rail]\n";

std::string rail_input(double time, const std::string& keys) {
  return "[[input]]\nbody = 'fighter'\ntime = " + std::to_string(time) + "\n" + keys + "\n";
}

TEST_F(SceneFile, EachRailKeyReachesItsSetting) {
  const Scene scene = load(fighter + R"(
    throttle = 1
    boost_factor = 2.5
    kick = 0.3
    reset_factor = 4
    drain_seconds = 5
    refill_seconds = 6
    axis_rise = 7
    axis_fall = 8
    side_speed = 9
    half_width = 10
    half_height = 11
    softness = 0.12
    bank = 0.5
    full_bank_turn = 0.25
    lean_deg = 0
    path = [[0, 0, 0], [90, 0, 0], [0, 90, 0]]
    closed = true
    up = [0, 0, 1]
    start = 13
    [body.rail.camera]
    distance = 14
    height = 15
    look_ahead = 16
    follow = 0.17
    stretch = 0.18
    hertz = 19
    bank_share = 0.21
    field_of_view = 1.5
    boost_widening = 0.125)");
  const Rail rail = scene.world().rail(scene.body("fighter"));
  using Numbers = std::array<double, sizeof(RailDef) / sizeof(double)>;
  EXPECT_EQ(std::bit_cast<Numbers>(rail.def()),
            (Numbers{1,  2.5, 0.3, 4,    5,    6,  7,    8,   9,    10, 11, 0.12, 0.5, 0.25, 0,  //
                     14, 15,  16,  0.17, 0.18, 19, 0.21, 1.5, 0.125}));
  EXPECT_TRUE(rail.path().def().closed);
  EXPECT_EQ(rail.path().at(13).up.z, 1);
  EXPECT_EQ(scene.world().pose(scene.body("fighter")).position, rail.path().at(13).position);
}

TEST_F(SceneFile, ARailInputChangesOnlyTheControlsThatItNames) {
  Scene scene =
      load(fighter + rail_input(2, "brake = true") + rail_input(1, "boost = true\nright = 0.5") +
           rail_input(1.5, "throttle = 100"));
  const BodyId body = scene.body("fighter");
  run(scene, 120);
  EXPECT_NEAR(scene.world().pose(body).position.z, 200 + (200 - 25) + 100, 1e-9);
  run(scene, 1);
  EXPECT_EQ(scene.world().rail_state(body).phase, RailPhase::resetting);
  EXPECT_EQ(scene.world().rail_input(body).right, 0.5f);
}

TEST_F(SceneFile, AGridFliesAPathInFormation) {
  Scene scene = load(fighter + "path = [[5, 0, 0], [6, 0, 0]]\n" +
                     "[body.grid]\ncount = [1, 2, 1]\nspacing = [0, 30, 0]\n" +
                     rail_input(0, "throttle = 60"));
  run(scene, 10);
  EXPECT_THAT(scene.world().pose(scene.body("fighter-2")).position, IsNear(DVec3{15, 30, 0}, 1e-9));
}

TEST_F(SceneFile, ARailErrorNamesItsLineAndCause) {
  EXPECT_THAT(refusal(fighter + "kick = 1\nboost_factor = 0.5"),
              StartsWith("6: boost_factor must be from 1"));
  EXPECT_THAT(refusal(fighter + "camera.follow = 2"), StartsWith("5: follow must be from 0 to 1"));
  EXPECT_THAT(refusal(fighter + "path = [[0, 0, 0]]"), StartsWith("5: path must have from 2"));
  EXPECT_THAT(refusal(fighter + "closed = true"), StartsWith("5: closed needs a path"));
  EXPECT_THAT(refusal(fighter + "trottle = 1"), HasSubstr("nearest known key is \"throttle\""));
  EXPECT_THAT(refusal(cube + "static = true\n[body.rail]"), StartsWith("4: a static body cannot"));
  EXPECT_THAT(refusal(fighter + rail_input(0, "bost = true")), HasSubstr("known key is \"boost\""));
  EXPECT_THAT(refusal(fighter + rail_input(0, "right = 3")),
              StartsWith("8: right must be from -1"));
  EXPECT_THAT(refusal(fighter + rail_input(0, "force = [1, 0, 0]")),
              HasSubstr("on a rail takes no"));
  EXPECT_THAT(refusal(cube + "name = 'fighter'\n" + rail_input(0, "boost = true")),
              HasSubstr("a body with a [body.rail]"));
}

TEST_F(SceneFile, TheToolGivesTheRailOffsetAndPlotsIt) {
  const std::string svg = folder / "rail.svg";
  const std::string file =
      folder.write("rail.toml", fighter + "drain_seconds = 1\naxis_rise = 1e6\n" +
                                    rail_input(0, "boost = true"));
  const std::string out = run_tool({"run", file, "--seconds", "0.5", "--json", "--plot", svg}).out;
  const std::string key = "\"rail_offset\":";
  ASSERT_THAT(out, HasSubstr(key));
  EXPECT_NEAR(std::stod(out.substr(out.find(key) + key.size())), 200 * (0.5 + 0.25) / 2 * 0.5,
              1e-3);
  EXPECT_THAT(out, HasSubstr("\"phase\":\"accelerating\""));
  EXPECT_THAT(read_file(svg), HasSubstr("rail offset (m)"));
}

TEST(ShippedScenes, TheCorridorsFighterMeetsTheRingTheCratesAndTheWallAlikeAt30And240Hz) {
  std::vector<DVec3> ends;
  for (const double rate : {30, 240}) {
    Scene scene(source_file("scenes/corridor.toml"), {.rate = rate, .threads = 1});
    const BodyId ship = scene.body("fighter");
    std::string met;
    for (std::int64_t step = 0; step < scene.step_count(); ++step) {
      scene.step();
      for (const ContactEvent& event : scene.world().events().begins) {
        if (event.a.body != ship && event.b.body != ship) continue;
        const char kind = event.sensor ? 'r' : event.a.body == ship ? 'c' : 'w';
        if (!met.ends_with(kind)) met += kind;
      }
    }
    EXPECT_EQ(met, "rcw");
    ends.push_back(scene.world().pose(ship).position);
  }
  EXPECT_THAT(ends[0], IsNear(ends[1], 1e-6));
}

}  // namespace
}  // namespace keel
