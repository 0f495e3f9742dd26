// Runs the built programs as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace keel {

struct ToolResult {
  int status = 0;
  std::string out{};
  std::string err{};
};

/// Each argument arrives as it is, whatever a shell would make of it.
ToolResult run_program(const std::string& program, const std::vector<std::string>& arguments);

/// Runs `keel`.
ToolResult run_tool(const std::vector<std::string>& arguments);

/// A file of the checkout, such as "scenes/armada.toml".
std::filesystem::path source_file(const std::filesystem::path& name);

}  // namespace keel
