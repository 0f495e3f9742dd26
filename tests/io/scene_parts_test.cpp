// The keys for joints, characters and collisions.
#include "io/scene_fixture.h"

namespace keel {
namespace {

using testing::StartsWith;

const std::string space = "[world]\ngravity = [0, 0, 0]\n";
const std::string floor_body = R"([[body]]
  name = "floor"
  shape.box = [100, 1, 100]
  position = [0, -0.5, 0]
  static = true
)";
/// Five lines. Keys that follow belong to the joint.
const std::string joined = cube + "name = 'a'\n[[joint]]\nbody = 'a'\n";

TEST_F(SceneFile, AHingeTakesItsLimitsAndItsMotorInDegrees) {
  Scene scene = load(joined + R"(name = "door"
    type = "hinge"
    pivot = [1, 0, 0]
    upper_deg = 30
    motor = { speed_deg = 60 }
    [[input]]
    time = 1
    joint = "door"
    motor = { speed = 9, max_force = 1e5, target_deg = -90 })");
  run(scene, 60);
  EXPECT_NEAR(scene.world().joint(scene.joint("door")).position, 30 * degree, 1e-3);
  run(scene, 120);
  EXPECT_THAT(scene.world().pose(scene.body("a")).position, IsNear(DVec3{1, 0, -1}, 0.01));
}

TEST_F(SceneFile, AnInputSetsARopesLengthUnlessItHasBroken) {
  const std::string rest = R"(name = "line"
    type = "rope"
    base_pivot = [0, 5, 0]
    [[input]]
    time = 0.5
    joint = "line"
    length = 6)";
  Scene sound = load(joined + rest), weak = load(joined + "break_force = 10\n" + rest);
  run(sound, 120);
  run(weak, 120);
  EXPECT_NEAR(sound.world().pose(sound.body("a")).position.y, -1, 1e-3);
  EXPECT_FALSE(weak.world().contains(weak.joints()[0].id));
}

TEST_F(SceneFile, ABadJointOrJointInputIsRefusedAtItsLine) {
  EXPECT_THAT(refusal(joined + "type = 'hing'"), StartsWith("6: type must be \"weld\""));
  EXPECT_THAT(refusal(joined + "base = 'b'"), StartsWith("6: unknown body"));
  EXPECT_THAT(refusal(joined + "length = 1"), StartsWith("6: length is only for"));
  EXPECT_THAT(refusal(joined + "type = 'slider'\nupper_deg = 1"), StartsWith("7: unknown key"));
  EXPECT_THAT(refusal("[[joint]]"), StartsWith("1: joint needs the key \"body\""));
  const std::string input = joined + "name = 'j'\n[[input]]\ntime = 1\njoint = 'j'\n";
  EXPECT_THAT(refusal(input), StartsWith("7: input needs a motor or a length"));
  EXPECT_THAT(refusal(input + "motor.speed = 1"), StartsWith("10: motor is only for"));
  EXPECT_THAT(refusal(input + "body = 'a'"), StartsWith("7: an input is for one"));
}

TEST_F(SceneFile, FiltersAndSensorsLetABodyThroughTheFloor) {
  const auto falls = [&](const std::string& keys) {
    Scene scene = load(floor_body + cube + "name = 'a'\nposition = [0, 0.5, 0]\n" + keys);
    run(scene, 30);
    return scene.world().pose(scene.body("a")).position.y < 0;
  };
  EXPECT_FALSE(falls("layers = 0x8000_0000"));
  for (const char* keys : {"layers = 0", "mask = 2", "ignore = 'floor'", "sensor = true"}) {
    EXPECT_TRUE(falls(keys)) << keys;
  }
  EXPECT_THAT(refusal(cube + "mask = 0x1_0000_0000"), StartsWith("3: mask must be within 32"));
}

TEST_F(SceneFile, TrianglesAreTheFilesOwnAfterUpAndScale) {
  folder.write("roof.obj", "v -1 -1 2\nv 1 -1 2\nv 0 1 2\nf 1 2 3\n");
  const Scene scene =
      load("[[body]]\nstatic = true\nshape = { triangles = 'roof.obj', up = 'z', scale = 3 }");
  const auto hit = scene.world().cast_ray({{0, 10, 0}, {0, -1, 0}});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->point.y, 6, 1e-4);
}

TEST_F(SceneFile, HeightsAreListsAlongXInOrderOfZ) {
  const std::string ground = "[[body]]\nstatic = true\nshape.spacing = 10\nshape.heights = ";
  const Scene scene = load(ground + "[[0, 1, 2], [4, 5, 6]]");
  const auto hit = scene.world().cast_ray({{5, 10, -2.5}, {0, -1, 0}});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->point.y, 2.5, 1e-4);
  EXPECT_THAT(refusal(ground + "[[0, 1],\n[4]]"), StartsWith("5: heights must be a list of 2"));
  EXPECT_THAT(refusal(ground + "[]"), testing::HasSubstr("height field columns must be"));
}

TEST_F(SceneFile, GravityMayBeAPointsOrABodysOwn) {
  Scene scene = load(space + R"([[point_gravity]]
    center = [10, 0, 0]
    strength = 400
    [[point_gravity]]
    center = [0, 0, 20]
    strength = 400
    )" + cube + "name = 'a'\ngravity = [0, 2, 0]");
  EXPECT_THAT(scene.world().gravity_at({}), IsNear(DVec3{4, 0, 1}, 1e-9));
  run(scene, 60);
  EXPECT_THAT(scene.world().velocity(scene.body("a")), IsNear(DVec3{0, 2, 0}, 1e-6));
  EXPECT_THAT(refusal("[[point_gravity]]\nstrength = 1\nradius = -1"), StartsWith("3: radius"));
}

TEST_F(SceneFile, AMaterialPairReplacesTheMix) {
  Scene scene = load(floor_body + "material = 'ice'\n" + cube + R"(name = "a"
    material = "oak"
    position = [0, 0.5, 0]
    velocity = [5, 0, 0]
    [material.ice]
    [material.oak]
    [[material_pair]]
    materials = ["oak", "ice"]
    dynamic_friction = 0.1
    static_friction = 0.1)");
  run(scene, 60);
  EXPECT_NEAR(scene.world().velocity(scene.body("a")).x, 5 - 0.981, 0.02);
}

TEST_F(SceneFile, OnlyAMeetingAboveTheHitSpeedIsAHit) {
  for (const int hit_speed : {2, 4}) {
    Scene scene = load(space + "hit_speed = " + std::to_string(hit_speed) + "\n" + floor_body +
                       cube + "position = [0, 0.51, 0]\nvelocity = [0, -3, 0]");
    scene.step();
    EXPECT_EQ(scene.world().events().hits.size(), hit_speed < 3 ? 1 : 0);
  }
  EXPECT_THAT(refusal("[world]\nhit_speed = -1"), StartsWith("2: hit_speed must be"));
}

TEST_F(SceneFile, ACharacterWalksOnThroughALaterJump) {
  Scene scene = load(R"(input = [{ time = 1, character = "mate", jump = 4 },
                                 { time = 0, character = "mate", walk = [2, 0, 0] }]
    [[character]]
    name = "mate"
    )" + floor_body);
  run(scene, 84);
  EXPECT_NEAR(scene.world().character(scene.character("mate")).position.y, 0.815, 0.05);
  run(scene, 96);
  const CharacterState mate = scene.world().character(scene.character("mate"));
  EXPECT_THAT(mate.position, IsNear(DVec3{6, 0, 0}, 0.1));
  EXPECT_EQ(mate.ground, scene.body("floor"));
}

TEST_F(SceneFile, ABadCharacterOrControlIsRefusedAtItsLine) {
  EXPECT_THAT(refusal("[[character]]\nradius = 0"), StartsWith("2: radius must be"));
  EXPECT_THAT(refusal("[[character]]\ngravity = [0, -1, 0]"),
              StartsWith("2: gravity is a vessel's"));
  const std::string input = "[[character]]\nname = 'c'\n[[input]]\ntime = 1\ncharacter = 'c'\n";
  EXPECT_THAT(refusal(input), StartsWith("3: input needs a walk or a jump"));
  EXPECT_THAT(refusal(input + "jump = 1e30"), StartsWith("6: jump must be"));
}

}  // namespace
}  // namespace keel
