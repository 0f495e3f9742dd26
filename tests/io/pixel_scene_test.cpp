#include "keel/io/pixel_scene.h"

#include <nlohmann/json.hpp>

#include "keel/io/image_file.h"
#include "pixel/fixture.h"
#include "support/outside_data.h"
#include "support/temp_folder.h"
#include "support/tool.h"

namespace keel::pixel {
namespace {

class PixelFiles : public testing::Test {
 protected:
  void SetUp() override {
    map.fill({0, 0, 40, 10}, sand);
    map.fill({3, 2, 5, 1}, metal);
    save_bitmap(folder / "map.png", map);
  }

  PixelScene load(const std::string& text) const {
    return PixelScene(folder.write("scene.toml", text));
  }

  TempFolder folder;
  Bitmap map{40, 30};
};

TEST_F(PixelFiles, APngGivesItsMaterialsByIndexByPaletteOrByAlpha) {
  EXPECT_EQ(load_bitmap(folder / "map.png", {.indexed = true}), map);
  const Bitmap mapped = load_bitmap(folder / "map.png", {.palette = {{sand, snow}, {metal, wood}}});
  EXPECT_TRUE(mapped(0, 0) == snow && mapped(3, 2) == wood && mapped(0, 29) == air);
  EXPECT_EQ(count_of(load_bitmap(folder / "map.png", {.material = earth}), earth), 400);
}

TEST_F(PixelFiles, ABadImageIsRefusedWithItsNameAndCause) {
  EXPECT_THAT([&] { load_bitmap(folder / "none.png"); }, refuses("none.png: No such file"));
  EXPECT_THAT([&] { load_bitmap(folder.write("text.png", "not a picture")); },
              refuses("text.png: not a sound PNG"));
  const std::string bytes = encode_png(map);
  EXPECT_THAT([&] { load_bitmap(folder.write("cut.png", bytes.substr(0, bytes.size() - 30))); },
              refuses("cut.png: not a sound PNG"));
  Bitmap wide(16'384, 1);
  wide.pixels.resize(++wide.width);
  save_bitmap(folder / "wide.png", wide);
  EXPECT_THAT([&] { load_bitmap(folder / "wide.png"); },
              refuses("wide.png: width must be from 1 to 16384"));
  const ImageOptions partial{.palette = {{sand, snow}}};
  EXPECT_THAT([&] { load_bitmap(folder / "map.png", partial); },
              refuses("palette index 8 has no material; it is at column 3, row 27"));
}

TEST_F(PixelFiles, ASceneGivesTerrainMaterialsSpritesAndParticles) {
  const PixelScene scene = load(R"(
    [terrain]
    image = "map.png"
    palette = { 3 = "clay", 8 = "stone" }
    pixels_per_meter = 10
    [material.clay]
    penetration_impulse = 30
    [material.stone]
    density = 1000
    [[sprite]]
    name = "slab"
    image = "map.png"
    material = "stone"
    position = [2, 5]
    angle_deg = 90
    [[particle]]
    name = "shot"
    velocity = [300, 0]
    owner = "slab")");
  EXPECT_THAT(scene.notices(),
              testing::ElementsAre(testing::HasSubstr("particle starts inside terrain")));
  const World& world = scene.world();
  EXPECT_EQ(world.material(world.material_at({0.5, 0.5})).penetration_impulse, 30);
  EXPECT_NEAR(world.sprite(scene.sprite("slab")).mass, 400, 1e-9);
  EXPECT_NEAR(world.sprite(scene.sprite("slab")).angle, pi / 2, 1e-6);
  EXPECT_EQ(world.particle(scene.particle("shot")).owner, scene.sprite("slab"));
}

TEST_F(PixelFiles, ASceneErrorNamesItsLine) {
  const std::string start = "[terrain]\nimage = \"map.png\"\n";
  const auto loading = [&](const std::string& more) { return [=, this] { load(start + more); }; };
  EXPECT_THAT(loading("material = \"stoen\""), refuses("scene.toml:3: "));
  EXPECT_THAT(loading("wrap = true"), refuses("wrap_x"));
  EXPECT_THAT(loading("[[particle]]\nmass = -1"), refuses("scene.toml:4: mass"));
  EXPECT_THAT(loading("[[sprite]]\nsize = [2, 2]\nmaterial = \"air\""), refuses("no solid pixel"));
  EXPECT_THAT(loading("[[blast]]\nradius = 1e6"), refuses("scene.toml:4: radius"));
  EXPECT_THAT([&] { return Scene(folder.write("flat.toml", start)); }, refuses("PixelScene"));
}

TEST_F(PixelFiles, PaintCoversTheAreasOfItsShapesInOrder) {
  const PixelScene scene = load(R"(
    [terrain]
    size = [200, 100]
    paint = [
      { polygon = [[0, 0], [80, 0], [0, 30]], material = "sand" },
      { box = [100, 0, 100, 100] },
      { disc = [150, 50, 20], material = "air" },
    ])");
  EXPECT_NEAR(count_of(scene.world().terrain(), sand), 80 * 30 / 2.0, 3);
  EXPECT_NEAR(count_of(scene.world().terrain(), stone), 100 * 100 - pi * 20 * 20, 10);
}

TEST_F(PixelFiles, AScriptDigsFillsLaunchesAndPushesAndRepeatsAfterARestore) {
  PixelScene scene = load(R"(
    world = { gravity = [0, 0] }
    terrain = { size = [200, 200] }
    sprite = [{ name = "box", size = [4, 4], position = [1, 1], mass = 2, grid = { count = [2, 1], spacing = [3, 0] } }]
    particle = [{ time = 0.5, position = [8, 8], grid = { count = [5, 4], velocity_scatter = [1, 1] } }]
    fill = [{ center = [2, 8], radius = 1, material = "snow" }]
    dig = [{ time = 0.2, center = [2, 8], radius = 0.5 }]
    input = [
      { time = 0, body = "box-1", force = [0, 4] },
      { time = 0.5, body = "box-1", force = [0, 0] },
      { time = 0.1, body = "box-2", angle_deg = 90, fire = { velocity = [3, 0], mass = 0.5 } },
    ])");
  const World& world = scene.world();
  const Snapshot start = world.snapshot();
  for (int step = 0; step < 60; ++step) scene.step();
  EXPECT_NEAR(count_of(world.terrain(), snow), pi * (20 * 20 - 10 * 10), 10);
  EXPECT_EQ(world.particle_count(), 21);
  EXPECT_THAT(world.sprite(scene.sprite("box-1")).velocity, IsAt(Vec2{0, 1}, 1e-9));
  EXPECT_THAT(world.sprite(scene.sprite("box-2")).velocity, IsAt(Vec2{0, -0.75}, 1e-6));
  const std::uint64_t end = world.hash();
  scene.world().restore(start);
  for (int step = 0; step < 60; ++step) scene.step();
  EXPECT_EQ(world.hash(), end);
}

TEST_F(PixelFiles, ABadInputIsRefusedAtItsLineAndOneThatTheRunSpoilsGetsANotice) {
  const std::string start = R"(terrain = { size = [4000, 99] }
    sprite = [{ name = "a", size = [2, 2] }, { name = "b", size = [2, 2], position = [190, 0] }]
    [[input]]
    time = 0
    body = "a"
  )";
  const auto loading = [&](const std::string& more) { return [=, this] { load(start + more); }; };
  EXPECT_THAT(loading(""), refuses("needs something to do"));
  EXPECT_THAT(loading("aim = 1"), refuses("only an attachment can aim"));
  EXPECT_THAT(loading("mass = -1"), refuses("scene.toml:6: mass"));
  EXPECT_THAT(loading("point = [0, 1]"), refuses("scene.toml:6: point needs impulse"));
  EXPECT_THAT(loading("grab = \"a\""), refuses("cannot grab itself"));
  EXPECT_THAT(loading("fire = { sharpnes = 2 }"), refuses("sharpness"));
  PixelScene scene = load(start + "grab = \"b\"");
  scene.step();
  EXPECT_THAT(scene.notices(), testing::ElementsAre(testing::HasSubstr("scene.toml:3: It could")));
}

/// To its end, with no notice on the way.
PixelScene played(const char* name, double rate) {
  PixelScene scene(source_file("scenes/pixel") / name, {.rate = rate, .threads = 1});
  for (std::int64_t step = 0; step < scene.step_count(); ++step) scene.step();
  EXPECT_THAT(scene.notices(), testing::IsEmpty());
  return scene;
}

TEST(PixelScenes, TheWalkerCrossesThePlankTurnsAndLosesALeg) {
  for (const double rate : {30, 60, 240}) {
    const PixelScene scene = played("walker.toml", rate);
    const auto state = [&](const char* name) { return scene.world().sprite(scene.sprite(name)); };
    EXPECT_GT(state("walker").position.x, 12) << rate;
    EXPECT_TRUE(state("gun").mirrored && state("gun").parent);
    EXPECT_EQ(bool(state("front leg").parent) + bool(state("back leg").parent), 1) << rate;
  }
}

TEST(PixelScenes, TheLanderLiftsItsCargoOntoTheLedge) {
  for (const double rate : {30, 60, 240}) {
    const PixelScene scene = played("lander.toml", rate);
    const SpriteState cargo = scene.world().sprite(scene.sprite("cargo"));
    EXPECT_TRUE(cargo.asleep && !cargo.parent);
    EXPECT_NEAR(cargo.position.y, 4.3, 0.01) << rate;
  }
}

TEST_F(PixelFiles, TheToolRunsTheQuarryAndKeepsItsGround) {
  const std::string scene = source_file("scenes/pixel/quarry.toml").string();
  const ToolResult result =
      run_tool({"run", scene, "--seconds", "2.5", "--json", "--csv",
                (folder / "motion.csv").string(), "--picture", (folder / "end.png").string()});
  ASSERT_EQ(result.status, 0) << result.err;
  const auto report = nlohmann::json::parse(result.out);
  PixelScene same(scene);
  EXPECT_GE(report["ground_mass"].get<double>(), same.world().ground_mass());  // Crates shed some.
  for (int step = 0; step < 150; ++step) same.step();
  EXPECT_EQ(report["bodies"][1]["position"][0].get<double>(),
            same.world().sprite(same.sprite("low")).position.x);
  EXPECT_TRUE(load_bitmap(folder / "end.png", {.indexed = true}) == picture_of(same.world()));
  EXPECT_THAT(read_file(folder / "motion.csv"),
              testing::HasSubstr("\n0,shot,1,7.2,0,0,0,0,1,400,0,0,0,0,0\n"));
}

TEST_F(OutsideData, TheIslandsMapIsAsSolidAsItsNotesSay) {
  const Bitmap islands = load_bitmap(map_file("islands.png"));
  EXPECT_NEAR(double(count_of(islands, stone)) / (4096 * 2048), 0.147, 0.0005);
}

}  // namespace
}  // namespace keel::pixel
