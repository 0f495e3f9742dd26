#include "support/tool.h"

#include <sys/wait.h>

#include <cstdlib>

#include "support/temp_folder.h"

namespace keel {
namespace {

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace

ToolResult run_program(const std::string& program, const std::vector<std::string>& arguments) {
  const TempFolder folder;
  std::string command = shell_word(program);
  for (const std::string& argument : arguments) command += " " + shell_word(argument);
  command += " >" + shell_word(folder / "out") + " 2>" + shell_word(folder / "err");
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder / "out"),
          read_file(folder / "err")};
}

ToolResult run_tool(const std::vector<std::string>& arguments) {
  return run_program(KEEL_TOOL, arguments);
}

std::filesystem::path source_file(const std::filesystem::path& name) {
  return KEEL_SOURCE_DIR / name;
}

}  // namespace keel
