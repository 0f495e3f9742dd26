#include "support/testing.h"
#include "support/tool.h"

namespace keel {
namespace {

using testing::HasSubstr;

TEST(Tool, PrintsItsVersion) {
  const ToolResult result = run_tool({"--version"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, testing::StartsWith("keel 0."));
}

TEST(Tool, WithoutACommandShowsHelpAsBadUsage) {
  const ToolResult result = run_tool({});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr("--help"));
}

TEST(Tool, NamesAnUnknownCommand) {
  const ToolResult result = run_tool({"sail"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("sail"));
}

}  // namespace
}  // namespace keel
