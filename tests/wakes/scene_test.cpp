// Waves and coasts in scene files, and their pictures.
#include "io/scene_fixture.h"
#include "keel/io/sea_image.h"
#include "support/tool.h"
#include "wakes/fixture.h"

namespace keel {
namespace {

using WaveScene = SceneFile;

TEST_F(WaveScene, MakesTheSameWaveAsTheCall) {
  Scene scene = load(
      "[sea]\nsmallest_wave = 0.001\n[[wave]]\ntime = 1\nposition = [3, 0, 4]\nheight = -2\nradius "
      "= 3\ndirection = [1, 0, 0]\n");
  run(scene, 240);
  Sea sea({.smallest_wave = 0.001f});
  sea.set_time(from_seconds(1));
  sea.make_wave({{3, 0, 4}, -2, 3, {1, 0, 0}});
  sea.set_time(from_seconds(4));
  EXPECT_EQ(cut_across(*scene.world().sea(), {}, 1, 30), cut_across(sea, {}, 1, 30));
  EXPECT_EQ(load("[sea]\nwakes = 'visual'\n").world().sea()->def().wakes, Wakes::visual);
}

TEST_F(WaveScene, ADepthMapIsGroundUnlessItSaysNot) {
  const std::string map =
      "[sea.depth_map]\ncorner = [-10, 0, 0]\nspacing = 20\nvalues = [[3, 3], [3, 3], [9, 9]]\n";
  const std::string stone = cube + "mass = 3000\nposition = [5, 0, 10]\n";
  Scene solid = load(map + stone), open = load(map + "solid = false\n" + stone);
  run(solid, 240);
  run(open, 240);
  EXPECT_EQ(solid.world().sea()->depth_at({0, 0, 30}), 6);
  EXPECT_NEAR(solid.world().pose(solid.bodies()[0].id).position.y, -2.5, 0.02);
  EXPECT_LT(open.world().pose(open.bodies()[0].id).position.y, -8);
}

TEST_F(WaveScene, ReadsMapsFromGreysOfEightAndSixteenBits) {
  using namespace std::string_literals;
  // Two by two: 0, 51, 102 and 255, and then 0, 1, 1000 and 65535.
  folder.write(
      "eight.png",
      "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00"
      "\x00\x02\x08\x00\x00\x00\x00\x57\xdd\x52\xf8\x00\x00\x00\x0e\x49\x44\x41\x54\x78\x9c\x63"
      "\x60\x30\x66\x48\xfb\x0f\x00\x02\x9d\x01\x99\x32\x06\x3a\x75\x00\x00\x00\x00\x49\x45\x4e"
      "\x44\xae\x42\x60\x82"s);
  folder.write(
      "sixteen.png",
      "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00"
      "\x00\x02\x10\x00\x00\x00\x00\x07\x4d\x8e\xbb\x00\x00\x00\x12\x49\x44\x41\x54\x78\x9c\x63"
      "\x60\x60\x60\x60\x64\x60\x7e\xf1\xff\x3f\x00\x05\xd1\x02\xeb\x30\xb5\x79\x02\x00\x00\x00"
      "\x00\x49\x45\x4e\x44\xae\x42\x60\x82"s);
  const Scene scene = load(
      "[sea.shelter_map]\nspacing = 1\nimage = 'eight.png'\n[sea.depth_map]\nspacing = 1\nimage = "
      "'sixteen.png'\nblack = -5\nwhite = 650.35\n");
  const Coast& coast = scene.world().sea()->coast();
  EXPECT_THAT(coast.shelter.values,
              testing::Pointwise(testing::FloatNear(1e-6f), {0.0f, 0.2f, 0.4f, 1.0f}));
  EXPECT_THAT(coast.depth.values,
              testing::Pointwise(testing::FloatNear(1e-3f), {-5.0f, -4.99f, 5.0f, 650.35f}));
}

TEST_F(WaveScene, RefusesBadEntriesByTheirLines) {
  using testing::HasSubstr, testing::StartsWith;
  EXPECT_THAT(refusal("[[wave]]\ntime = 0\n"), StartsWith("1: a wave needs a [sea]"));
  EXPECT_THAT(refusal("[sea]\n[[wave]]\ntime = 0\nheight = 9\n"), StartsWith("4: height"));
  EXPECT_THAT(refusal("[sea]\nwakes = 'of'\n"), HasSubstr("off"));
  EXPECT_THAT(refusal("[sea.shelter_map]\nspacing = 1\n"), HasSubstr("values or an image"));
  EXPECT_THAT(refusal("[sea.shelter_map]\nspacing = 1\nvalues = [[0, 0],\n[0]]\n"),
              StartsWith("4:"));
  EXPECT_THAT(refusal("[sea.shelter_map]\nspacing = 1\nvalues = [[0, 0], [0, 2]]\n"),
              HasSubstr("row 1, column 1"));
  EXPECT_THAT(refusal("[sea.shelter_map]\nspacing = 1\nimage = 'lost.png'\n"),
              HasSubstr("lost.png"));
  EXPECT_THAT(refusal("[sea.depth_map]\nspacing = 1\nimage = 'a.png'\n"), HasSubstr("needs white"));
  EXPECT_THAT(refusal("[[sea.dry]]\nsize = [1, -1, 1]\n"), StartsWith("2: size"));
}

/// The furthest that each body rolls or pitches, in degrees.
std::vector<double> greatest_tilts(Scene& scene, std::initializer_list<const char*> names) {
  std::vector<double> tilts(names.size());
  for (std::int64_t step = 0; step < scene.step_count(); ++step) {
    scene.step();
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Vec3 up =
          rotate(scene.world().pose(scene.body(names.begin()[i])).rotation, Vec3{0, 1, 0});
      tilts[i] = std::max(tilts[i], std::hypot(up.x, up.z) / degree);
    }
  }
  return tilts;
}

TEST(ShippedWaves, TheTrawlersWakeRocksBothMooredBoats) {
  Scene scene(source_file("scenes/wake.toml"), {.rate = 20, .seconds = 40, .threads = 1});
  EXPECT_THAT(greatest_tilts(scene, {"dinghy", "sloop"}), testing::Each(testing::Gt(3)));
}

TEST(ShippedWaves, TheHarbourSheltersItsSloop) {
  Scene scene(source_file("scenes/harbour.toml"), {.rate = 20, .seconds = 20, .threads = 1});
  const std::vector<double> tilts = greatest_tilts(scene, {"outside", "inside"});
  EXPECT_GT(tilts[0], 10 * tilts[1]);
  EXPECT_TRUE(scene.world().is_asleep(scene.body("docked")));
}

TEST_F(WaveScene, APictureIsLightOnCrestsAndDarkInTroughs) {
  World world = on_a_sea();
  world.make_wave({.position = {-10, 0, 0}, .height = 1});
  world.make_wave({.position = {10, 0, 0}, .height = -1});
  run(world, 0.3, 10);
  const SeaPatch whole = patch_about(world);
  EXPECT_LT(whole.corner.x, -12);
  EXPECT_GT(whole.corner.x + whole.columns * whole.spacing, 12);
  const SeaMap greys =
      load_sea_map(folder.write("sea.png", sea_picture(world, {{-10, 0, 0}, 10, 3, 2})), 0, 1);
  EXPECT_GT(greys.values[0], greys.values[1] + 0.3);
  EXPECT_LT(greys.values[2], greys.values[1] - 0.1);
}

}  // namespace
}  // namespace keel
