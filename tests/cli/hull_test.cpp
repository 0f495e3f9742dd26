#include <nlohmann/json.hpp>

#include "support/temp_folder.h"
#include "support/test_meshes.h"
#include "support/tool.h"

namespace keel {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class HullCommand : public testing::Test {
 protected:
  ToolResult run(const Mesh& mesh, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "hull");
    arguments.push_back(folder.write("barge.obj", to_obj(mesh)).string());
    return run_tool(arguments);
  }

  TempFolder folder;
  /// Beam 10, depth 10 and length 40; 2,050 t at a draft of 5.
  const Mesh barge = box_mesh({-5, 0, -20}, {5, 10, 20});
};

TEST_F(HullCommand, GivesABoxsRightingArmsWhicheverAxisIsUp) {
  struct Case {
    const char *up, *center_of_mass;
    Mesh mesh;
    double waterline;
  };
  for (const auto& [up, center_of_mass, mesh, waterline] :
       {Case{"y", "0,3.5,0", barge, 5},
        Case{"z", "-20,5,4.5", box_mesh({-40, 0, 1}, {0, 10, 11}), 6},
        Case{"-z", "0,0,-3.5", box_mesh({-20, -5, -10}, {20, 5, 0}), -5}}) {
    const ToolResult result = run(mesh, {"--up", up, "--mass", "2050000", "--center-of-mass",
                                         center_of_mass, "--json", "--heel", "-10,20,30"});
    ASSERT_EQ(result.status, 0) << result.err;
    const json report = json::parse(result.out);
    EXPECT_NEAR(report["waterline"], waterline, 1e-9);
    EXPECT_NEAR(report["gm"], 2.0 / 3, 1e-9);
    EXPECT_EQ(report["gz"][1]["heel_deg"], 20);
    EXPECT_NEAR(report["gz"][0]["gz"], -0.12026, 1e-5);
    EXPECT_NEAR(report["gz"][1]["gz"], 0.26577, 1e-5);
    EXPECT_NEAR(report["gz"][2]["gz"], 0.47222, 1e-5);
  }
}

TEST_F(HullCommand, AnswersInTheFilesAxesAfterScaling) {
  const json report = json::parse(
      run(box_mesh({}, {4000, 1000, 500}),
          {"--up", "z", "--scale", "0.001", "--waterline", "0.25", "--density", "1000", "--json"})
          .out);
  EXPECT_NEAR(report["volume"], 1, 1e-9);
  EXPECT_NEAR(report["mass"], 1000, 1e-6);
  EXPECT_NEAR(report["wetted_area"], 6.5, 1e-9);
  EXPECT_NEAR(report["center_of_buoyancy"][0], 2, 1e-9);
  EXPECT_NEAR(report["center_of_buoyancy"][2], 0.125, 1e-9);
  EXPECT_EQ(report["gz"], json::array());
}

TEST_F(HullCommand, PrintsResultsAsTextAndRepairsAsNotices) {
  const ToolResult result = run(tray_mesh({-5, 0, -20}, {5, 10, 20}), {"--waterline", "5"});
  EXPECT_THAT(result.out, HasSubstr("displaced volume        2000.0 m³\n"));
  EXPECT_THAT(result.out, HasSubstr("centre of buoyancy      0.000, 2.500, 0.000 m\n"));
  EXPECT_EQ(result.err, "notice: Closed 1 opening.\n");
}

TEST_F(HullCommand, PlotsTheRightingArmOrElseTheHydrostaticCurves) {
  const std::string plot = (folder / "plot.svg").string();
  run(barge, {"--waterline", "5", "--plot", plot});
  EXPECT_THAT(read_file(plot), HasSubstr("displacement (t)"));
  run(barge, {"--mass", "2e6", "--center-of-mass", "0,3,0", "--heel", "60", "--plot", plot});
  EXPECT_THAT(read_file(plot), HasSubstr("GZ (m)"));
}

TEST_F(HullCommand, BadInputNamesItsCause) {
  const ToolResult sunk = run(barge, {"--mass", "5e6", "--json"});
  EXPECT_EQ(sunk.status, 1);
  EXPECT_EQ(sunk.out, "");
  EXPECT_THAT(sunk.err, HasSubstr("sinks"));
  EXPECT_THAT(run(barge, {"--mass", "1", "--plot", (folder / "barge.obj").string()}).err,
              HasSubstr("would overwrite the mesh"));
  const ToolResult flat = run(box_mesh({}, {1, 0, 1}), {"--mass", "1"});
  EXPECT_EQ(flat.status, 1);
  EXPECT_THAT(flat.err, HasSubstr("barge.obj: mesh is flat"));
}

TEST_F(HullCommand, OptionsThatDoNotGoTogetherAreBadUsage) {
  EXPECT_EQ(run(barge, {}).status, 2);
  EXPECT_EQ(run(barge, {"--mass", "1", "--waterline", "1"}).status, 2);
  EXPECT_EQ(run(barge, {"--mass", "1", "--heel", "10"}).status, 2);
  EXPECT_EQ(run(barge, {"--mass", "1", "--up", "x"}).status, 2);
  EXPECT_EQ(run(barge, {"--mass", "1", "--center-of-mass", "1,2", "--json"}).status, 2);
}

}  // namespace
}  // namespace keel
