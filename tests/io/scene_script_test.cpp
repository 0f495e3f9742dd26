#include "io/scene_fixture.h"

namespace keel {
namespace {

/// A cube of 2 kg, so of inertia 1/3 kg m², with nothing acting on it.
const std::string adrift = "world.gravity = [0, 0, 0]\n" + cube + "name = 'a'\nmass = 2\n";

TEST_F(SceneFile, AForceActsFromItsTimeUntilChangedInTheBodysFrame) {
  Scene scene = load(adrift + R"(rotation_deg = [0, 90, 0]
    [[input]]
    time = 3
    body = "a"
    force = [0, 0, 0]
    [[input]]
    time = 1
    body = "a"
    force = [0, 0, 5]
  )");
  run(scene, 240);
  EXPECT_THAT(scene.world().velocity(scene.body("a")), IsNear(DVec3{5, 0, 0}, 1e-4));
}

TEST_F(SceneFile, AnImpulseActsOnceInTheFirstStepAtOrAfterItsTime) {
  struct Case {
    double rate, time;
    int step;
  };
  for (const auto [rate, time, step] :
       {Case{60, 0, 0}, Case{60, 0.02, 2}, Case{100, 0.07, 7}, Case{13, 1, 13}}) {
    Scene scene =
        load(adrift + "[[input]]\nbody = 'a'\nimpulse = [6, 0, 0]\ntime = " + std::to_string(time),
             {.rate = rate});
    run(scene, step);
    for (const double speed : {0, 3, 3}) {
      EXPECT_NEAR(scene.world().velocity(scene.body("a")).x, speed, 1e-6) << rate << " " << time;
      scene.step();
    }
  }
}

TEST_F(SceneFile, OffCentreAndAngularImpulsesGiveSpin) {
  Scene scene = load(adrift + R"([[input]]
    time = 0
    body = "a"
    impulse = [2, 0, 0]
    point = [0, 0, 0.5]
    angular_impulse = [0, 0, 2]
  )");
  scene.step();
  EXPECT_THAT(scene.world().spin(scene.body("a")), IsNear(Vec3{0, 3, 6}, 1e-3));
}

TEST_F(SceneFile, AnInputForAGridReachesEveryCopyThatIsLeft) {
  Scene scene = load(adrift + R"(grid = { count = [3, 1, 1], spacing = [5, 0, 0] }
    [[input]]
    time = 0
    body = "a"
    impulse = [0, 2, 0]
  )");
  scene.world().remove_body(scene.body("a-2"));
  scene.step();
  EXPECT_NEAR(scene.world().velocity(scene.body("a-1")).y, 1, 1e-6);
  EXPECT_NEAR(scene.world().velocity(scene.body("a-3")).y, 1, 1e-6);
}

TEST_F(SceneFile, WeatherKeepsWhatItDoesNotName) {
  Scene scene = load(R"(
    sea = { wave_height = 1, seed = 5, depth = inf }
    weather = [{ time = 0, blend = 1, wave_period = 9 }, { time = 0.05, wave_height = 3 }]
  )");
  run(scene, 3);
  EXPECT_EQ(scene.world().sea()->def().wave_height, 1);
  scene.step();
  const SeaDef& def = scene.world().sea()->def();
  EXPECT_EQ(def.wave_height, 3);
  EXPECT_EQ(def.wave_period, 9);
  EXPECT_EQ(def.seed, 5);
}

TEST_F(SceneFile, TheScriptRepeatsAfterARestore) {
  Scene scene = load(R"(
    sea.wave_height = 1
    weather = [{ time = 0.1, blend = 1, wave_height = 2 }]
    input = [{ time = 0.05, body = "a", impulse = [0, 900, 0] },
             { time = 0.15, body = "a", force = [900, 0, 0] }]
    body = [{ name = "a", shape.sphere = 1 }]
  )");
  run(scene, 3);
  const Snapshot start = scene.world().snapshot();
  run(scene, 12);
  const std::uint64_t end = scene.world().hash();
  scene.world().restore(start);
  run(scene, 12);
  EXPECT_EQ(scene.world().hash(), end);
}

}  // namespace
}  // namespace keel
