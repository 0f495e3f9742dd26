#include <fstream>
#include <nlohmann/json.hpp>

#include "support/temp_folder.h"
#include "support/testing.h"
#include "support/tool.h"

namespace keel {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

const std::string fighter = source_file("scenes/maneuvers/1-sideways-to-forward.toml").string();

std::string text_of(const std::filesystem::path& file) {
  return (std::ostringstream() << std::ifstream(file).rdbuf()).str();
}

TEST(ManeuverCommand, TabulatesAndDrawsEveryMode) {
  const TempFolder folder;
  const ToolResult result =
      run_tool({"maneuver", fighter, "--from", "-60,40,10", "--to", "50,0,-190", "--json", "--plot",
                (folder / "modes.svg").string()});
  ASSERT_EQ(result.status, 0) << result.err;
  const Json modes = Json::parse(result.out)["modes"];
  EXPECT_EQ(modes[1]["mode"], "stable");
  EXPECT_NEAR(modes[1]["time"], 4.34, 0.01);
  EXPECT_NEAR(modes[1]["drift"], 148.4, 0.1);
  EXPECT_NEAR(modes[1]["top_speed"], std::hypot(50, 190), 0.01);
  EXPECT_NEAR(modes[1]["fuel"], 50'040 * (110 + 40 + 200) / 3000.0, 1);
  EXPECT_NEAR(modes[2]["drift"], 75.0, 0.1);
  for (const char* word : {"flight path", "velocity", "max-thrust", "least-drift"})
    EXPECT_THAT(text_of(folder / "modes.svg"), HasSubstr(word));
}

TEST(ManeuverCommand, FliesEachShippedSituation) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_file("scenes/maneuvers"))) {
    const ToolResult result =
        run_tool({"maneuver", file.path().string(), "--rate", "30", "--json"});
    const Json modes = Json::parse(result.out)["modes"];
    for (const Json& mode : modes) EXPECT_TRUE(mode["arrived"]) << file;
    EXPECT_LE(modes[3]["drift"].get<double>(), modes[2]["drift"].get<double>() + 0.01) << file;
    ++count;
  }
  EXPECT_EQ(count, 8);
}

TEST(ThrustersCommand, ReportsAuthorityAndWhatIsMissing) {
  const TempFolder folder;
  const std::string scene = folder
                                .write("pair.toml", R"([[body]]
    shape = { sphere = 1 }
    thruster = [{ position = [1, 0, 0], force = 1 }, { position = [-2, 0, 0], force = 1 }])")
                                .string();
  const Json json = Json::parse(run_tool({"thrusters", scene, "--json"}).out);
  EXPECT_EQ(json["force"], Json::parse(R"({"x": [0, 0], "y": [0, 0], "z": [0, 1.5]})"));
  EXPECT_EQ(json["torque"]["y"], Json::parse("[0, 0]"));
  EXPECT_EQ(json["cannot"].size(), 11);
  EXPECT_EQ(json["weak_points"][1], Json::parse(R"({"thruster": 1, "loses": ["force +z"]})"));
  const ToolResult text =
      run_tool({"thrusters", scene, "--plot", (folder / "envelope.svg").string()});
  EXPECT_THAT(text.out, HasSubstr("It cannot give these alone: force -x"));
  EXPECT_THAT(text_of(folder / "envelope.svg"), HasSubstr("torque with no force"));
}

TEST(FlightCommands, RunReportsWhatACraftDid) {
  const Json body = Json::parse(run_tool({"run", fighter, "--json"}).out)["bodies"][0];
  EXPECT_NEAR(body["position"][0], -600, 0.5);
  EXPECT_TRUE(body["flight"]["arrived"]);
  EXPECT_NEAR(body["flight"]["fuel_used"], 50'040 * 400 / 3000.0, 1);
}

TEST(FlightCommands, RefuseBadUse) {
  const ToolResult none = run_tool({"thrusters", source_file("scenes/stack.toml").string()});
  EXPECT_EQ(none.status, 1);
  EXPECT_THAT(none.err, HasSubstr("has no craft"));
  EXPECT_EQ(run_tool({"maneuver", fighter, "--to", "1,2"}).status, 2);
  EXPECT_EQ(run_tool({"maneuver", fighter, "--to", "1,2,nan"}).status, 2);
}

}  // namespace
}  // namespace keel
