#include "io/scene_fixture.h"
#include "support/tool.h"

namespace keel {
namespace {

using testing::HasSubstr;

/// Six lines.
const std::string ship = "[world]\ngravity = [0, 0, 0]\n" + cube + "name = 'ship'\nmass = 100\n";
const std::string flight = ship + "[body.flight]\nthrust = 1000\n";
const std::string input = "[[input]]\ntime = 1\nbody = 'ship'\n";

TEST_F(SceneFile, ReadsEveryKeyOfAFlightComputer) {
  const Scene scene = load(ship + R"([body.flight]
    thrust = { x = [1, 2], y = 3, z = [4, 5] }
    envelope = "ellipsoid"
    torque = 6
    g_limit = 7
    fuel = 8
    exhaust_speed = 9
    boost_factor = 10
    burn_seconds = 11
    cool_seconds = 12
    mode = "anti-drift"
    piloting = "dock"
    velocity = [1, 0, 0]
    steer = [2, 0, 0]
    strafe = [0.5, 0, 0]
    speed_limit = 3
    brake = true
    boost = true
    spin = [4, 0, 0]
    spin_limit = 5
    attitude_deg = [180, 0, 0]
    position = [6, 0, 0]
    approach = [7, 0, 0]
    target = "later"
  )" + cube + "name = 'later'\n");
  const CraftDef d = scene.world().craft(scene.body("ship"));
  EXPECT_EQ(d.thrust.negative, (Vec3{1, 3, 4}));
  EXPECT_EQ(d.thrust.positive, (Vec3{2, 3, 5}));
  EXPECT_EQ(d.envelope, EnvelopeShape::ellipsoid);
  EXPECT_THAT(
      (std::vector<double>{d.torque->negative.y, d.g_limit->positive.z, *d.fuel, d.exhaust_speed,
                           d.boost_factor, d.burn_seconds, d.cool_seconds}),
      testing::ElementsAre(6, 7, 8, 9, 10, 11, 12));
  const FlightControls c = scene.world().controls(scene.body("ship"));
  EXPECT_THAT((std::vector<double>{c.velocity.x, c.steer.x, c.strafe.x, c.speed_limit, c.spin.x,
                                   c.spin_limit, c.attitude->x, c.position.x, c.approach.x}),
              testing::ElementsAre(1, 2, 0.5, 3, 4, 5, 1, 6, 7));
  EXPECT_TRUE(c.mode == FlightMode::anti_drift && c.piloting == Piloting::dock && c.brake &&
              c.boost);
  EXPECT_EQ(c.target, scene.body("later"));
}

TEST_F(SceneFile, ThrustersAloneMakeACraft) {
  const Scene scene = load(ship + R"([[body.thruster]]
    position = [1, 0, -4]
    direction = [0, 2, 0]
    force = 2
    gimbal_deg = 90
    spool_time = 3
    exhaust_speed = 4
    boost_factor = 5
    health = 0.5
    [[body.thruster]]
    force = 1
    reverse_force = 6)");
  const std::vector<Thruster> t = scene.world().craft(scene.body("ship")).thrusters;
  EXPECT_THAT((std::vector<float>{t[0].position.z, t[0].direction.y, t[0].force, t[0].gimbal,
                                  t[0].spool_time, t[0].exhaust_speed, t[0].boost_factor,
                                  t[0].health, t[1].reverse_force}),
              testing::ElementsAre(-4, 1, 2, static_cast<float>(pi / 2), 3, 4, 5, 0.5f, 6));
}

TEST_F(SceneFile, AnInputChangesOnlyTheControlsThatItNames) {
  Scene scene = load(flight + "mode = 'stable'\nvelocity = [0, 0, 4]\nspeed_limit = 3\nfuel = 5\n" +
                     input + "strafe = [1, 0, 0]\nfuel = 9\n" + input + "impulse = [0, 100, 0]\n");
  const BodyId body = scene.body("ship");
  run(scene, 60);
  EXPECT_THAT(scene.world().velocity(body), IsNear(DVec3{0, 0, 4}, 1e-6));
  run(scene, 60);
  EXPECT_THAT(scene.world().velocity(body), IsNear(DVec3{3, 0, 4}, 1e-5));
  EXPECT_GT(scene.world().pose(body).position.y, 0.01);
  EXPECT_NEAR(*scene.world().flight_status(body).fuel, 9 - 400.0 / 3000, 0.02);
}

TEST_F(SceneFile, RefusesBadFlightKeysAtTheirLines) {
  const std::string thruster = ship + "[[body.thruster]]\nforce = 1\n";
  EXPECT_THAT(refusal(thruster + "direction = [0, 0, 0]"),
              HasSubstr("9: direction must not be zero"));
  EXPECT_THAT(refusal(ship + "[body.flight]\nthrust = { x = [-1, 1] }"),
              HasSubstr("8: thrust must be from 0"));
  EXPECT_THAT(refusal(flight + "velocity = [nan, 0, 0]"), HasSubstr("9: velocity must be"));
  EXPECT_THAT(refusal(flight + "mode = 'fast'"), HasSubstr("9: mode must be \"least-drift\""));
  EXPECT_THAT(refusal(flight + "stear = [0, 0, 1]"), HasSubstr("steer"));
  EXPECT_THAT(refusal(ship + "[body.flight]"), HasSubstr("7: a craft needs thrust or thrusters"));
  EXPECT_THAT(refusal(flight + input + "strafe = [2, 0, 0]"),
              HasSubstr("12: strafe must be from -1 to 1"));
  EXPECT_THAT(refusal(flight + input + "target = 'ship'"),
              HasSubstr("12: target must be another body"));
  EXPECT_THAT(refusal(flight + input + "force = [0, 0, 1]\nbrake = true"),
              HasSubstr("12: force needs an input of its own"));
  EXPECT_THAT(refusal(flight + input + "fuel = 1"), HasSubstr("12: fuel cannot be set"));
  EXPECT_THAT(refusal(thruster + input + "thruster = 1\nhealth = 0"),
              HasSubstr("12: thruster must be below 1"));
  EXPECT_THAT(refusal(thruster + input + "health = 0"), HasSubstr("go together"));
}

TEST(ShippedScenes, TheTugDocksAndTheLanderLands) {
  Scene docking(source_file("scenes/docking.toml"), {.rate = 10});
  run(docking, docking.step_count());
  EXPECT_TRUE(docking.world().flight_status(docking.body("tug")).arrived);

  Scene moon(source_file("scenes/lander.toml"), {.rate = 10});
  for (std::int64_t step = 0; step < moon.step_count(); ++step) {
    moon.step();
    EXPECT_THAT(moon.world().events().hits, testing::IsEmpty());
  }
  EXPECT_THAT(moon.world().pose(moon.body("lander")).position, IsNear(DVec3{0, 1.5, 0}, 0.05));
}

}  // namespace
}  // namespace keel
