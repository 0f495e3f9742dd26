#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/temp_folder.h"
#include "support/testing.h"
#include "support/tool.h"

namespace keel {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

class RunCommand : public testing::Test {
 protected:
  /// Runs a second of two falling stones, of which the first has this name.
  ToolResult run(std::vector<std::string> options, const std::string& name = "stone") const {
    const auto scene = folder.write("fall.toml", R"(
      world = { seconds = 1, rate = 10, gravity = [0, -10, 0] }
      body = [{ name = ''')" + name + R"(''', shape.sphere = 1, mass = 3, spin = [0.1, 0, 0] },
              { shape.sphere = 1, position = [9, 0, 0] }])");
    options.insert(options.begin(), {"run", scene});
    return run_tool(options);
  }

  TempFolder folder;
  std::string csv = folder / "out.csv", svg = folder / "out.svg";
};

TEST_F(RunCommand, JsonGivesTheFinalStateOfEveryBody) {
  const ToolResult result = run({"--json", "--seconds", "2", "--rate", "50"});
  ASSERT_EQ(result.status, 0) << result.err;
  const json report = json::parse(result.out), stone = report["bodies"][0];
  EXPECT_EQ(report["time"], 2);
  EXPECT_EQ(report["steps"], 100);
  EXPECT_TRUE(report["step_ms"].is_number());
  EXPECT_EQ(stone["name"], "stone");
  EXPECT_EQ(stone["mass"], 3);
  EXPECT_NEAR(stone["position"][1], -20, 1e-5);
  EXPECT_NEAR(stone["velocity"][1], -20, 1e-5);
  EXPECT_NEAR(stone["rotation"][0], std::sin(0.1), 1e-5);
  EXPECT_NEAR(stone["spin"][0], 0.1, 1e-6);
  EXPECT_TRUE(report["bodies"][1].at("name").is_null());
}

TEST_F(RunCommand, ZeroSecondsOnlyLoads) {
  const json report = json::parse(run({"--json", "--seconds", "0"}).out);
  EXPECT_EQ(report["steps"], 0);
  EXPECT_EQ(report["step_ms"], 0);
}

TEST_F(RunCommand, TheSummaryGivesTheSameHashOnAnyThreadsAndTarget) {
  const std::string hash = json::parse(run({"--json", "--threads", "1"}).out)["hash"];
  const std::string summary = run({"--threads", "2", "--simd", "scalar"}).out;
  EXPECT_THAT(summary, HasSubstr(hash));
  EXPECT_THAT(summary, HasSubstr("scalar, 2 threads"));
  EXPECT_THAT(summary, HasSubstr("1 s in 10 steps at 10 Hz"));
}

TEST_F(RunCommand, CsvHasARowForEachNamedBodyAndStepAtFullPrecision) {
  const json stone = json::parse(run({"--json", "--csv", csv}).out)["bodies"][0];
  const std::vector<std::string> rows = split(read_file(csv), '\n');
  ASSERT_EQ(rows.size(), 12);
  EXPECT_EQ(rows[0], "time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz");
  EXPECT_THAT(rows[1], StartsWith("0,stone,0,0,0,0,0,0,1,"));
  const std::vector<std::string> last = split(rows.back(), ',');
  std::size_t column = 2;
  for (const char* key : {"position", "rotation", "velocity", "spin"}) {
    for (const double number : stone[key]) EXPECT_EQ(std::stod(last.at(column++)), number) << key;
  }
}

TEST_F(RunCommand, NamesStayTextInEveryOutput) {
  const std::string name = R"(=1+1, "<Æ>")";
  const ToolResult result = run({"--json", "--csv", csv, "--plot", svg}, name);
  EXPECT_EQ(json::parse(result.out)["bodies"][0]["name"], name);
  EXPECT_THAT(read_file(csv), HasSubstr(R"(0,"'=1+1, ""<Æ>""",0)"));
  EXPECT_THAT(read_file(svg), HasSubstr(R"(>=1+1, "&lt;Æ&gt;"<)"));
}

TEST_F(RunCommand, ThePlotLeavesOutWhatStaysZero) {
  run({"--plot", svg});
  EXPECT_THAT(read_file(svg), HasSubstr("height (m)"));
  EXPECT_THAT(read_file(svg), testing::Not(HasSubstr("roll (deg)")));
}

TEST_F(RunCommand, BadInputLeavesExistingOutputsAsTheyWere) {
  folder.write("out.csv", "old");
  const ToolResult result = run({"--csv", csv}, "");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr("fall.toml:3: name must not be empty"));
  EXPECT_EQ(read_file(csv), "old");
}

TEST_F(RunCommand, BadOutputPathsAreRefusedBeforeTheRun) {
  const auto error = [&](const std::string& plot) {
    return run({"--seconds", "1e7", "--rate", "1e5", "--csv", csv, "--plot", plot}).err;
  };
  EXPECT_THAT(error(folder / "missing/out.svg"), StartsWith("error: cannot write"));
  EXPECT_THAT(error(csv), HasSubstr("is given twice"));
  EXPECT_THAT(error(folder / "fall.toml"), HasSubstr("is given twice"));
  EXPECT_FALSE(std::filesystem::exists(csv));
}

TEST_F(RunCommand, AnEmptyOutputNameIsBadUsage) {
  for (const std::string option : {"--csv", "--plot"}) {
    const ToolResult result = run({option, ""});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(option + ": needs the name of a file"));
  }
}

TEST_F(RunCommand, ItReportsHitsSleepJointsAndCharacters) {
  const auto scene = folder.write("yard.toml", R"(
    body = [{ name = "quay", shape.box = [20, 2, 20], position = [0, -1, 0], static = true },
            { name = "crate", shape.box = [1, 1, 1], position = [0, 2, 0] },
            { name = "lamp", shape.sphere = 0.2, position = [3, 3, 0], mass = 10 }]
    joint = [{ name = "sling", body = "crate", break_force = 1 }, { name = "hook", body = "lamp" }]
    character = [{ name = "mate", position = [-3, 0, 0] }])");
  const json report = json::parse(run_tool({"run", scene, "--json"}).out);
  EXPECT_EQ(report["hits"], 1);
  EXPECT_EQ(report["bodies"][1]["asleep"], true);
  EXPECT_EQ(report["broken_joints"], json::array({{{"name", "sling"}, {"time", 1.0 / 60}}}));
  EXPECT_NEAR(report["joints"][0]["force"][1], 98.1, 0.01);
  EXPECT_EQ(report["characters"][0]["ground"], "quay");
  const std::string summary = run_tool({"run", scene}).out;
  EXPECT_THAT(summary, HasSubstr("2, 1 broken: sling at 0.02 s"));
  EXPECT_THAT(summary, HasSubstr("standing on quay"));
}

TEST_F(RunCommand, BadOptionsAreBadUsage) {
  for (const std::string option :
       {"--rate=0", "--rate=nan", "--seconds=-1", "--seconds=soon", "--threads=-1", "--simd=mmx"}) {
    const ToolResult result = run({option});
    EXPECT_EQ(result.status, 2) << option;
    EXPECT_THAT(result.err, HasSubstr(split(option, '=')[0]));
  }
}

TEST_F(RunCommand, NoticesGoToStandardError) {
  const auto scene = folder.write("sink.toml", "[sea]\n[[body]]\nshape.sphere = 1\nmass = 9000");
  const ToolResult result = run_tool({"run", scene, "--json", "--seconds", "0"});
  EXPECT_TRUE(json::accept(result.out));
  EXPECT_THAT(result.err, HasSubstr("will sink"));
}

}  // namespace
}  // namespace keel
