// Boats and the wind in scene files.
#include "boats/fleet.h"
#include "io/scene_fixture.h"

namespace keel {
namespace {

using BoatScene = SceneFile;

/// Five lines.
const std::string punt =
    "[sea]\ndepth = 5\n[[body]]\nname = \"punt\"\nshape = { box = [2, 1, 6] }\n";

TEST_F(BoatScene, ReadsEveryFitting) {
  const Scene scene = load(punt + R"(
    boat = { rudder_time = 2, max_heel_deg = 20, close_hauled_deg = 60, throttle = 0.5, heading_deg = 90, sheet = 0.25, reef = 0.5, right = -1 }
    propeller = [{ thrust = 900, position = [0, -1, -3], direction = [0, 0, 2], diameter = 0.4, astern = 0.7, max_angle = 0.5, spool_time = 3 }]
    rudder = [{ area = 0.2, span = 0.5, max_angle_deg = 45 }]
    keel = [{ area = 0.6 }]
    hydrofoil = [{ area = 0.3, position = [0, -1, 0], incidence = 0.05, ride_depth = 0.4, rotation_deg = [0, 0, 30] }]
    sail = [{ area = 9, height = 4, min_angle = 0.6 }]
    anchor = [{ holding = 500, rode = 30, scope = 4, winch_speed = 2 }]
    grid = { count = [2, 1, 1], spacing = [9, 0, 0] })");
  const BodyId second = scene.body("punt-2");
  const BoatDef def = scene.world().boat(second);
  EXPECT_EQ(def.rudder_time, 2);
  EXPECT_FLOAT_EQ(def.close_hauled, radians(60));
  EXPECT_EQ(def.propellers.at(0).direction, (Vec3{0, 0, 1}));
  EXPECT_EQ(def.propellers[0].spool_time, 3);
  EXPECT_FLOAT_EQ(def.rudders.at(0).max_angle, radians(45));
  EXPECT_LT(def.keels.at(0).position.y, -0.5);
  EXPECT_NEAR(def.hydrofoils.at(0).rotation.z, std::sin(15 * degree), 1e-6);
  EXPECT_EQ(def.sails.at(0).min_angle, 0.6f);
  EXPECT_EQ(def.anchors.at(0).scope, 4);
  EXPECT_EQ(scene.world().boat_controls(second),
            (BoatControls{0.5f, 0, -1, radians(90), 0.25f, 0.5f}));
}

TEST_F(BoatScene, InputsChangeOnlyWhatTheyName) {
  Scene scene = load(R"(input = [
    { time = 0, body = "punt", throttle = 1, waypoints = [[0, 0, 90]], loop = true, sheet = 1 },
    { time = 1, body = "punt", heading = 2, anchor = "drop", anchor_index = 1 },
    { time = 2, body = "punt", rudder = -1, sheet = "auto" },
    { time = 2, body = "punt", water = { righting = 2 } },
    { time = 2, body = "punt", force = [0, 0, 1] }]
    )" + punt + "water = { leeway = 3 }\nanchor = [{}, {}]\n");
  const World& world = scene.world();
  const BodyId body = scene.body("punt");
  run(scene, 60);
  EXPECT_TRUE(world.route(body).loop);
  run(scene, 60);
  EXPECT_THAT(world.route(body).waypoints, testing::IsEmpty());
  EXPECT_EQ(world.boat_controls(body),
            (BoatControls{.throttle = 1, .heading = 2.0f, .sheet = 1.0f}));
  EXPECT_EQ(world.boat_status(body).anchors[0].phase, AnchorPhase::stowed);
  EXPECT_EQ(world.boat_status(body).anchors[1].phase, AnchorPhase::falling);
  run(scene, 1);
  EXPECT_EQ(world.boat_controls(body), (BoatControls{.throttle = 1, .rudder = -1}));
  EXPECT_EQ(world.water_scales(body), (WaterScales{.righting = 2, .leeway = 3}));
}

TEST_F(BoatScene, TheWindChangesAndGustsOnCue) {
  Scene scene = load(R"([wind]
    speed = 4
    gustiness = 0
    change = [{ time = 1, blend = 1, direction_deg = 90 }]
    gust = [{ time = 1, position = [500, 10, 0], velocity = [0, 3, 0], duration = 2 }])");
  EXPECT_THAT(scene.world().wind_at({0, 10, 0}), IsNear(Vec3{0, 0, 4}, 1e-5));
  run(scene, 120);
  EXPECT_THAT(scene.world().wind_at({500, 10, 0}), IsNear(Vec3{4, 3, 0}, 1e-5));
}

TEST_F(BoatScene, FaultsAreRefusedWithTheirLines) {
  using testing::StartsWith;
  const std::string order = punt + "[body.boat]\n[[input]]\ntime = 1\nbody = \"punt\"\n";
  EXPECT_THAT(refusal(punt + "[[body.sail]]\narea = -1"), StartsWith("7: area"));
  EXPECT_THAT(refusal(punt + "[[body.propeller]]\npowr = 1"), testing::HasSubstr("\"power\""));
  EXPECT_THAT(refusal(cube + "[body.boat]"), StartsWith("3: a boat needs a [sea]"));
  EXPECT_THAT(refusal(order + "throttle = 2"), StartsWith("10: throttle"));
  EXPECT_THAT(refusal(order + "rudder = 1\nheading = 0"), StartsWith("10: give waypoints"));
  EXPECT_THAT(refusal(order + "anchor = \"drop\""), StartsWith("10: anchor needs"));
  EXPECT_THAT(refusal(order + "sheet = \"in\""), StartsWith("10: sheet must be"));
  EXPECT_THAT(refusal(order + "water = { drag = -1 }"), StartsWith("10: drag"));
  EXPECT_THAT(refusal("[wind]\ngustiness = 2"), StartsWith("2: gustiness"));
  EXPECT_THAT(refusal(punt + "[[input]]\ntime = 1\nbody = \"punt\"\nthrottle = 1"),
              testing::HasSubstr("boat"));
}

}  // namespace
}  // namespace keel
