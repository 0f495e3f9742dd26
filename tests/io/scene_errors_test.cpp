#include "io/scene_fixture.h"

namespace keel {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(SceneFile, AnUnknownKeyNamesItsLineAndTheNearestKnownKey) {
  const auto unknown = [](int line, const std::string& key, const std::string& nearest) {
    return std::to_string(line) + ": unknown key \"" + key + "\"; the nearest known key is \"" +
           nearest + "\"";
  };
  EXPECT_EQ(refusal(cube + "mas = 1"), unknown(3, "mas", "mass"));
  EXPECT_EQ(refusal(cube + "centre_of_mass = 1"), unknown(3, "centre_of_mass", "center_of_mass"));
  EXPECT_EQ(refusal(cube + "[body.water]\nDrag = 1"), unknown(4, "Drag", "drag"));
  EXPECT_EQ(refusal("[sea]\n\nperiod = 1"), unknown(3, "period", "wave_period"));
  EXPECT_EQ(refusal("[[body]]\nshpae = { sphere = 1 }"), unknown(2, "shpae", "shape"));
  EXPECT_EQ(refusal("[[body]]\nshape = { spere = 1 }"), unknown(2, "spere", "sphere"));
  EXPECT_EQ(refusal("\n[[bodies]]"), unknown(2, "bodies", "body"));
}

TEST_F(SceneFile, AWrongTypeSaysWhatWasWanted) {
  EXPECT_EQ(refusal(cube + "mass = '5'"), "3: mass must be a number, not \"5\"");
  EXPECT_EQ(refusal(cube + "static = 1"), "3: static must be true or false, not 1");
  EXPECT_EQ(refusal(cube + "spin = [1, 2]"), "3: spin must be a list of 3, not a list of 2");
  EXPECT_EQ(refusal(cube + "tag = -1"), "3: tag must be zero or more, not -1");
  EXPECT_EQ(refusal("[sea]\nspectrum = 'x'"),
            "2: spectrum must be \"jonswap\" or \"pierson-moskowitz\", not \"x\"");
  EXPECT_THAT(refusal("[body]"), AllOf(StartsWith("1: body must be a list"), HasSubstr("[[ ]]")));
  EXPECT_THAT(refusal("[material]\ndensity = 1"), StartsWith("2: a material needs a name"));
}

TEST_F(SceneFile, NumbersMustBeFinite) {
  EXPECT_EQ(refusal(cube + "position = [0,\nnan, 0]"), "4: position must be finite, not nan");
  EXPECT_EQ(refusal(cube + "mass = inf"), "3: mass must be finite, not inf");
  EXPECT_THAT(refusal(cube + "mass = 1e300"), StartsWith("3: mass must be within"));
}

TEST_F(SceneFile, TheLibrarysRefusalsGainTheLineOfTheirKey) {
  EXPECT_THAT(refusal(cube + "\nmass = 0"), StartsWith("4: mass must be"));
  EXPECT_THAT(refusal(cube + "rotation = [0, 0, 0, 0]"), StartsWith("3: rotation must not be"));
  EXPECT_THAT(refusal("[[body]]\nshape.box = [1, 0, 1]"), StartsWith("2: box size must be"));
  EXPECT_THAT(refusal(cube + "[body.water]\ndrag = -1"), StartsWith("4: drag must be"));
  EXPECT_THAT(refusal("[material.air]\ndensity = -1"), StartsWith("2: density must be"));
  EXPECT_THAT(refusal("[sea]\nwave_spread_deg = 170"), StartsWith("2: wave_spread must be"));
  EXPECT_THAT(refusal("[sea]\n[[weather]]\ntime = 9\nwave_height = -1"),
              StartsWith("4: wave_height must be"));
}

TEST_F(SceneFile, AMissingOrFlatMeshIsRefused) {
  folder.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  EXPECT_THAT(refusal("[[body]]\nshape.mesh = 'gone.obj'"),
              AllOf(StartsWith("2: "), HasSubstr("gone.obj"), HasSubstr("No such file")));
  EXPECT_THAT(refusal("[[body]]\nshape.mesh = 'flat.obj'"), StartsWith("2: mesh is flat"));
}

TEST_F(SceneFile, ABackslashInDoubleQuotesIsExplained) {
  for (const std::string path : {"ships\\sloop.obj", "ships\\tanker.obj"}) {
    EXPECT_THAT(refusal("[[body]]\nshape.mesh = \"" + path + "\""),
                AllOf(StartsWith("2: "), HasSubstr("single quotes")));
  }
}

TEST_F(SceneFile, NamesAreUniqueAndMustExist) {
  const std::string named = cube + "name = 'tug'\n";
  EXPECT_EQ(refusal(named + named), "6: the name \"tug\" is taken by the body on line 3");
  EXPECT_THAT(refusal(named + "grid = { count = [2, 1, 1], spacing = [5, 0, 0] }\n" + cube +
                      "name = 'tug-2'"),
              StartsWith("7: the name \"tug-2\" is taken"));
  EXPECT_EQ(refusal(named + "[[input]]\ntime = 0\nbody = 'tog'\nforce = [0, 0, 1]"),
            "6: unknown body \"tog\"; the nearest known body is \"tug\"");
  EXPECT_EQ(refusal(cube + "material = 'oak'"), "3: unknown material \"oak\"; none is defined");
}

TEST_F(SceneFile, KeysThatClashOrAreMissingAreRefused) {
  EXPECT_EQ(refusal("\n[[body]]"), "2: body needs the key \"shape\"");
  EXPECT_EQ(refusal("[[body]]\nshape = { sphere = 1, box = [1, 1, 1] }"),
            "2: give box or sphere, not both");
  EXPECT_EQ(refusal(cube + "rotation = [0, 0, 0, 1]\nrotation_deg = [0, 0, 0]"),
            "4: give rotation or rotation_deg, not both");
  EXPECT_EQ(refusal(cube + "static = true\nkinematic = true"),
            "4: give static or kinematic, not both");
  EXPECT_EQ(refusal("[[weather]]\ntime = 1"), "1: weather needs a [sea]");
  EXPECT_THAT(refusal("[sea]\n[[weather]]\ntime = 2\n[[weather]]\ntime = 1"),
              StartsWith("5: time must not be before"));
}

TEST_F(SceneFile, AnInputThatWouldDoNothingIsRefused) {
  const std::string input = "name = 'a'\n[[input]]\ntime = 0\nbody = 'a'\n";
  EXPECT_THAT(refusal(cube + input), StartsWith("4: input needs a force"));
  EXPECT_EQ(refusal(cube + input + "point = [0, 0, 1]"), "7: point needs an impulse");
  EXPECT_THAT(refusal(cube + "static = true\n" + input + "force = [0, 0, 1]"),
              StartsWith("7: a static or kinematic body"));
}

TEST_F(SceneFile, WhatIsBeyondALimitIsRefused) {
  EXPECT_THAT(refusal("[world]\nrate = 0"), StartsWith("2: rate must be from"));
  EXPECT_THAT(refusal("[world]\nseconds = 1e9"), StartsWith("2: seconds must be from"));
  EXPECT_EQ(refusal(cube + "grid = { count = [4294967296, 1, 4294967296], spacing = [1, 1, 1] }"),
            "1: a scene holds at most 1000000 bodies and parts");
  const auto huge = folder.write("huge.toml", "");
  std::filesystem::resize_file(huge, 65'000'000);
  EXPECT_THAT([&] { Scene(huge).step(); }, refuses("larger than 64 MB"));
}

TEST_F(SceneFile, AnUnreadableFileIsNamed) {
  EXPECT_THAT([&] { Scene(folder / "gone.toml").step(); }, refuses("gone.toml: No such file"));
  EXPECT_THAT(refusal("[world]\nrate = = 3"), StartsWith("2: "));
}

}  // namespace
}  // namespace keel
