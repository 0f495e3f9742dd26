#include <nlohmann/json.hpp>

#include "support/temp_folder.h"
#include "support/testing.h"
#include "support/tool.h"

namespace keel {
namespace {

using testing::HasSubstr;

struct Keeping : testing::Test {
  TempFolder folder;

  std::string file(const char* name) const { return (folder / name).string(); }

  static nlohmann::json json(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const ToolResult result = run_tool(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return nlohmann::json::parse(result.out);
  }

  std::string kicked(const char* name, const std::string& impulse) const {
    return folder
        .write(name,
               "[[body]]\nshape = { sphere = 1 }\n"
               "[[body]]\nname = 'buoy'\nshape = { sphere = 1 }\nmass = 2\nposition = [5, 0, 0]\n"
               "[[input]]\ntime = 0.5\nbody = 'buoy'\nimpulse = [" +
                   impulse + ", 0, 0]\n")
        .string();
  }
};

TEST_F(Keeping, ARunInTwoHalvesAndItsReplayEndOnTheHashOfTheWholeRun) {
  for (const char* name : {"scenes/docking.toml", "scenes/pixel/quarry.toml"}) {
    const std::string scene = source_file(name).string();
    const auto whole = json({"run", scene, "--seconds", "1.5", "--record", file("all.keel")});
    const auto half = json({"run", scene, "--seconds", "0.5", "--save", file("save.keel")});
    const auto rest = json(
        {"run", scene, "--seconds", "1", "--load", file("save.keel"), "--save", file("save.keel")});
    EXPECT_EQ(rest["hash"], whole["hash"]) << name;
    EXPECT_EQ(rest["time"], 1.5);
    EXPECT_EQ(json({"replay", file("all.keel"), "--save", file("end.keel")})["hash"],
              whole["hash"]);
    EXPECT_EQ(json({"replay", file("all.keel"), "--seconds", "0.5"})["hash"], half["hash"]);
    EXPECT_EQ(json({"diff", file("save.keel"), file("end.keel")})["same"], true);
  }
}

TEST_F(Keeping, DiffNamesTheStepTheBodyAndTheField) {
  json({"run", kicked("a.toml", "1"), "--seconds", "1", "--record", file("a.keel")});
  json({"run", kicked("b.toml", "3"), "--seconds", "1", "--record", file("b.keel")});
  const std::string out = run_tool({"diff", file("a.keel"), file("b.keel")}).out;
  EXPECT_THAT(out, HasSubstr("part in step 31, which had different inputs"));
  EXPECT_THAT(out, HasSubstr("body   1, buoy\nfield  motions[1].velocity.x\n       0.5 in "));
}

TEST_F(Keeping, AWrongSaveIsRefusedAndNoOutputIsTouched) {
  const std::string scene = kicked("a.toml", "1"), old = folder.write("old.keel", "old").string();
  json({"run", source_file("scenes/stack.toml").string(), "--seconds", "0", "--save",
        file("s.keel")});
  folder.write("cut.keel", read_file(file("s.keel")).substr(0, 100));
  for (const auto& [save, cause] : {std::pair("s.keel", "it has other bodies"),
                                    std::pair("cut.keel", "cut.keel: it is cut short")}) {
    const ToolResult result = run_tool({"run", scene, "--load", file(save), "--save", old});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
  EXPECT_EQ(read_file(old), "old");
  EXPECT_THAT(run_tool({"replay", file("s.keel")}).err,
              HasSubstr("is a saved world, and not a replay"));
  EXPECT_THAT(run_tool({"run", scene, "--save", scene}).err, HasSubstr("given twice"));
}

TEST_F(Keeping, ABakedShapeServesASceneAsItsMeshDid) {
  const auto mesh = folder.write("dinghy.obj", read_file(source_file("scenes/ships/dinghy.obj")));
  ASSERT_EQ(run_tool({"bake", mesh.string()}).status, 0);
  const auto hash_with = [&](const std::string& shape) {
    const auto scene = folder.write("s.toml", "[sea]\nwave_height = 1\n[[body]]\nshape = " + shape);
    return json({"run", scene.string(), "--seconds", "1"})["hash"];
  };
  const auto from_mesh = hash_with("{ mesh = 'dinghy.obj' }");
  std::filesystem::remove(mesh);
  EXPECT_EQ(hash_with("{ baked = 'dinghy.keel' }"), from_mesh);
}

}  // namespace
}  // namespace keel
