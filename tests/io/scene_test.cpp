#include <cmath>

#include "io/scene_fixture.h"

namespace keel {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ShapeId shape_of(const Scene& scene, std::size_t body) {
  const World& world = scene.world();
  return world.part(world.parts(scene.bodies()[body].id).front()).shape;
}

TEST_F(SceneFile, DefaultsToTenSecondsAtSixtyHertzWithNoSea) {
  const Scene scene = load(cube);
  EXPECT_EQ(scene.step_count(), 600);
  EXPECT_EQ(scene.world().sea(), nullptr);
  EXPECT_EQ(scene.bodies()[0].name, "");
  EXPECT_THAT(scene.notices(), IsEmpty());
}

TEST_F(SceneFile, OptionsOverrideTheRateAndTheLength) {
  const std::string text = "[world]\nrate = 10\nseconds = 2\n";
  EXPECT_EQ(load(text).step_count(), 20);
  EXPECT_EQ(load(text, {.rate = 100, .seconds = 0.07}).step_count(), 7);
}

TEST_F(SceneFile, GivesTheSameWorldAsTheSameDefinitionsInCode) {
  Scene scene = load(R"(
    world = { gravity = [0, -9, 0], sleep = false }
    [material.oak]
    density = 750
    static_friction = 0.7
    dynamic_friction = 0.4
    restitution = 0.2
    [sea]
    density = 1000
    wave_height = 2
    wave_period = 6
    wave_direction_deg = 90
    wave_spread = 0.25
    spectrum = "pierson-moskowitz"
    swell_height = 1
    swell_period = 12
    swell_direction = 2
    swell_spread_deg = 10
    depth = 40
    choppiness = 0.5
    current = [1, 0, 0]
    seed = 7
    resolution = 128
    [[body]]
    shape = { capsule = [1, 3] }
    material = "oak"
    mass = 6_000
    center_of_mass = [0, -0.5, 0]
    position = [1, 0.5, 3]
    rotation_deg = [10, 20, 30]
    velocity = [1, 2, 3]
    spin = [0.1, 0.2, 0.3]
    force = [0, 0, 500]
    damping = 0.1
    tag = 42
    [body.water]
    buoyancy = 1.1
    drag = 2
    friction = 3
    added_mass = 0.5
    wave_damping = 4
    slamming = 0.75
    [[body.part]]
    shape = { sphere = 0.5 }
    position = [2, 0, 0]
    rotation = [0, 1, 0, 0]
    tag = 43
  )");

  World world({.gravity{0, -9, 0}, .sleep = false});
  world.set_sea({1000, 2, 6, static_cast<float>(90 * degree), 0.25f, Spectrum::pierson_moskowitz, 1,
                 12, 2, static_cast<float>(10 * degree), 40, 0.5f, Vec3{1, 0, 0}, 7, 128});
  const MaterialId oak = world.add_material({750, 0.7f, 0.4f, 0.2f});
  const ShapeId ball = world.add_shape(Sphere{0.5f});
  world.add_body({.shape = world.add_shape(Capsule{1, 3}),
                  .parts{{.shape = ball, .position{2, 0, 0}, .rotation{0, 1, 0, 0}, .tag = 43}},
                  .material = oak,
                  .mass = 6000,
                  .center_of_mass = Vec3{0, -0.5f, 0},
                  .position{1, 0.5, 3},
                  .rotation = rotation_from_angles(DVec3{10, 20, 30} * degree),
                  .velocity{1, 2, 3},
                  .spin{0.1f, 0.2f, 0.3f},
                  .force{0, 0, 500},
                  .damping = 0.1f,
                  .water{1.1f, 2, 3, 0.5f, 4, 0.75f},
                  .tag = 42});
  for (int i = 0; i < 3; ++i) world.step(step_length(60));
  run(scene, 3);
  EXPECT_EQ(scene.world().hash(), world.hash());
}

TEST_F(SceneFile, MassIsEachPartsDensityTimesItsVolume) {
  const Scene scene = load(R"(
    material = { oak.density = 750, lead.density = 11_000 }
    [[body]]
    name = "raft"
    material = "oak"
    [[body.part]]
    shape = { box = [1, 2, 3] }
    [[body.part]]
    shape = { convex = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] }
    material = "lead"
    position = [5, 0, 0]
  )");
  EXPECT_NEAR(scene.world().mass(scene.body("raft")), 750 * 6 + 11'000 / 6.0, 0.01);
}

TEST_F(SceneFile, BodiesMayBeStaticOrKinematic) {
  const Scene scene = load(cube + "static = true\n" + cube + "kinematic = true\n");
  EXPECT_EQ(scene.world().type(scene.bodies()[0].id), BodyType::fixed);
  EXPECT_EQ(scene.world().type(scene.bodies()[1].id), BodyType::kinematic);
}

TEST_F(SceneFile, EqualShapesAndTheSameMeshFileShareAnId) {
  write_mesh("ships/hull.obj");
  const Scene scene = load(R"(body = [
    { shape = { box = [1, 2, 3] } },
    { shape = { box = [1.0, 2.0, 3.0] } },
    { shape = { box = [3, 2, 1] } },
    { shape = { mesh = "ships/hull.obj" } },
    { shape = { mesh = "./ships/../ships/hull.obj", up = "y", scale = 1, triangles = 200 } },
    { shape = { mesh = "ships/hull.obj", scale = 2 } },
  ])");
  EXPECT_EQ(shape_of(scene, 0), shape_of(scene, 1));
  EXPECT_NE(shape_of(scene, 0), shape_of(scene, 2));
  EXPECT_EQ(shape_of(scene, 3), shape_of(scene, 4));
  EXPECT_NEAR(scene.world().shape(shape_of(scene, 5)).solid().volume, 8 / 6.0, 1e-5);
}

TEST_F(SceneFile, LoadsAsWindowsSavesIt) {
  write_mesh(u8"my ships/skrøg.obj");
  const Scene scene = load(
      "\xEF\xBB\xBF[[body]]\r\nname = \"Ægir 号\"\r\n"
      "shape = { mesh = 'my ships\\skrøg.obj' }\r\n");
  EXPECT_NEAR(scene.world().mass(scene.body("Ægir 号")), 500 / 6.0, 1e-3);
}

TEST_F(SceneFile, AGridNumbersItsCopiesAlongXThenZThenY) {
  const Scene scene = load(cube + R"(name = "crate"
    position = [100, 0, 0]
    grid = { count = [3, 2, 2], spacing = [10, 20, 30] })");
  const auto place = [&](const char* name) {
    return scene.world().pose(scene.body(name)).position;
  };
  EXPECT_EQ(scene.bodies().size(), 12);
  EXPECT_EQ(place("crate-1"), (DVec3{100, 0, 0}));
  EXPECT_EQ(place("crate-4"), (DVec3{100, 0, 30}));
  EXPECT_EQ(place("crate-12"), (DVec3{120, 20, 30}));
  EXPECT_THAT([&] { scene.body("crate"); }, refuses("its first copy is \"crate-1\""));
}

TEST_F(SceneFile, ScatterIsSeededAndUniformAndShipsStillGoBowFirst) {
  const std::string text = cube + R"(velocity = [0, 0, 5]
    [body.grid]
    count = [1000, 1, 1]
    spacing = [0, 0, 0]
    scatter = [3, 0, 0]
    heading_scatter_deg = 30
  )";
  const Scene scene = load(text);
  const World& world = scene.world();
  double offsets = 0, headings = 0;
  for (const SceneBody& body : scene.bodies()) {
    const auto [position, rotation] = world.pose(body.id);
    ASSERT_THAT(world.velocity(body.id), IsNear(rotate(rotation, Vec3{0, 0, 5}), 1e-5));
    offsets += std::pow(position.x, 2);
    headings += std::pow(angles_of(rotation).y / degree, 2);
  }
  // The variance of a uniform spread over ±a is a² / 3.
  EXPECT_NEAR(offsets / 1000, 3, 0.3);
  EXPECT_NEAR(headings / 1000, 300, 30);
  EXPECT_EQ(load(text).world().hash(), world.hash());
  EXPECT_NE(load(text + "seed = 2").world().hash(), world.hash());
}

TEST_F(SceneFile, AMassThatWillSinkIsANotice) {
  const Scene scene = load("[sea]\n" + cube + "mass = 1025\n" + cube + "mass = 1100\n");
  EXPECT_THAT(scene.notices(), ElementsAre(HasSubstr("scene.toml:5: This body will sink")));
}

TEST_F(SceneFile, AMeshInMillimetresIsANotice) {
  write_mesh("hull.obj", 4000);
  EXPECT_THAT(load("[[body]]\nshape.mesh = 'hull.obj'").notices(),
              ElementsAre(HasSubstr("scale = 0.001")));
  EXPECT_THAT(load("[[body]]\nshape = { mesh = 'hull.obj', scale = 0.001 }").notices(), IsEmpty());
}

TEST_F(SceneFile, ARepairIsNoticedOnceForEachMesh) {
  folder.write("inverted.obj",
               "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
  const std::string body = "[[body]]\nshape.mesh = 'inverted.obj'\n";
  EXPECT_THAT(load(body + body).notices(), ElementsAre(HasSubstr("scene.toml:2: inverted.obj: ")));
}

}  // namespace
}  // namespace keel
